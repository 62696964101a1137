"""Serving a page only to requests whose URL holds a known token."""

import hmac
import socket
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, PlainTextResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Lifespan, Message, Receive, Scope, Send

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


_HEADERS = {
    "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; connect-src 'self'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "cache-control": "no-store",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
LARGEST_BODY = 256 * 2**10


def _hostname(header: str) -> str:
    try:
        return urlsplit(f"//{header}").hostname or ""
    except ValueError:
        return ""


class Access:
    """ASGI middleware that checks the token in the path, strips it, and puts its holder in `request.state.holder`."""

    def __init__(
        self,
        app: ASGIApp,
        holders: Mapping[str, object],
        hosts: Collection[str] = (),
        largest_body: Callable[[str], int] = lambda path: LARGEST_BODY,
    ) -> None:
        self._app, self._holders, self._largest_body = app, holders, largest_body
        self._hosts = {host.lower() for host in hosts}

    def _refusal(self, scope: Scope, path: str) -> tuple[int, str] | None:
        headers, reading = Headers(scope=scope), scope["method"] in ("GET", "HEAD")
        host = _hostname(headers.get("host", ""))
        # A stranger's name that points here is how a web page reads a local server.
        if not (is_loopback(host) or host in self._hosts or host == (scope.get("server") or [None])[0]):
            return 403, "이 주소로는 열 수 없습니다. 받은 링크를 그대로 여세요."
        own_origin = headers.get("origin", f"//{headers['host']}").partition("//")[2] == headers["host"]
        own_site = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        # The link itself arrives from a chat or a mailbox.
        followed = reading and headers.get("sec-fetch-dest") == "document"
        if not own_origin or not (own_site or followed):
            return 403, "다른 사이트에서 보낸 요청은 받지 않습니다."
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > self._largest_body(path):
            return 413, f"{self._largest_body(path) / 2**20:g}MB까지 보낼 수 있습니다."
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send) if scope["type"] == "lifespan" else None

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        token, _, path = scope["path"].removeprefix("/").partition("/")
        holders = [
            holder for known, holder in self._holders.items() if hmac.compare_digest(known.encode(), token.encode())
        ]
        refusal = (
            self._refusal(scope, path) if holders else (403, "링크가 올바르지 않습니다. 받은 링크를 그대로 여세요.")
        )
        if refusal:
            return await PlainTextResponse(refusal[1], refusal[0])(scope, receive, send_guarded)
        state = {**scope.get("state", {}), "holder": holders[0]}
        return await self._app({**scope, "root_path": f"/{token}", "state": state}, receive, send_guarded)
