"""Serving a page to the people who hold its links."""

import socket
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, PlainTextResponse
from starlette.types import ASGIApp, Lifespan

from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.settings import is_loopback


class PageError(Exception):
    """A request that cannot be carried out. The message is Korean, and the page shows it."""


def page_app(script: Path, lifespan: Lifespan[FastAPI] | None = None) -> FastAPI:
    app = FastAPI(openapi_url=None, lifespan=lifespan)

    @app.get("/page.js")
    def page_script() -> FileResponse:
        return FileResponse(script, media_type="text/javascript")

    @app.get("/shell.js")
    def shell_script() -> FileResponse:
        return FileResponse(Path(__file__).parent / "shell.js", media_type="text/javascript")

    def failure(request: Request, error: Exception) -> PlainTextResponse:
        if isinstance(error, PageError):
            return PlainTextResponse(str(error), 409)
        if isinstance(error, InputError) and error.korean:
            return PlainTextResponse(error.korean, 409)
        if isinstance(error, RequestValidationError):
            return PlainTextResponse("입력이 너무 길거나 형식에 맞지 않습니다.", 422)
        return PlainTextResponse(f"파일을 읽거나 쓰지 못했습니다. 담당자에게 알려 주세요. {error}", 500)

    for kind in (PageError, RequestValidationError, InputError, OSError):
        app.add_exception_handler(kind, failure)
    return app


@dataclass(frozen=True)
class Listener:
    socket: socket.socket
    # The names by which it may be asked for. Links use the first.
    names: list[str]

    @classmethod
    def open(cls, host: str, port: int, aliases: Collection[str] = ()) -> "Listener":
        try:
            bound = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as error:
            raise InputError(f"cannot listen on {host}, port {port}: {error.strerror}; try another --port") from error
        own = socket.gethostname()
        return cls(bound, [*aliases, *([own, f"{own}.local"] if host in ("0.0.0.0", "::") else [host])])

    @property
    def is_local(self) -> bool:
        return is_loopback(self.socket.getsockname()[0])

    def link(self, token: str) -> str:
        name = f"[{self.names[0]}]" if ":" in self.names[0] else self.names[0]
        return f"http://{name}:{self.socket.getsockname()[1]}/{token}/"

    def serve(self, app: ASGIApp) -> None:
        # An access log would hold the tokens.
        config = uvicorn.Config(
            app, log_level="warning", access_log=False, proxy_headers=False, ws="none", timeout_graceful_shutdown=5
        )
        uvicorn.Server(config).run([self.socket])


@dataclass(frozen=True)
class Site:
    """A page that is ready to be served."""

    listener: Listener
    app: ASGIApp
    # By person.
    links: dict[str, str]
