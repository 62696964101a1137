"""Serving a page only to requests whose URL holds a known token."""

import gc
import hmac
import re
import socket
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, PlainTextResponse, RedirectResponse, Response
from filelock import BaseFileLock
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Lifespan, Message, Receive, Scope, Send

from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.settings import is_loopback

_URL = re.compile(r"https?://[A-Za-z0-9.:\[\]-]+(/[\w./-]*)?")


def _origin(url: str) -> str:
    """A URL's origin as a browser writes it, or nothing if it has no valid one."""
    try:
        parts = urlsplit(url.lower())
        is_default = parts.port == {"http": 80, "https": 443}.get(parts.scheme)
    except ValueError:
        return ""
    return f"{parts.scheme}://{parts.netloc.rpartition(':')[0] if is_default else parts.netloc}"


class PageError(Exception):
    """A request that cannot be carried out. The message is Korean, and the page shows it."""

    status = 409


class EditConflict(PageError):
    """Someone else has changed what the user was editing."""

    status = 412


class NeedsConfirming(PageError):
    """The request is carried out only if it comes again with `anyway`."""

    status = 428


def page_app(script: Path, lifespan: Lifespan[FastAPI] | None = None) -> FastAPI:
    """An app that serves `script`, the modules beside it and the shell's, and explains errors in Korean."""
    # A redirect would name the scheme that this server sees, and not the proxy's.
    app = FastAPI(openapi_url=None, lifespan=lifespan, redirect_slashes=False)
    modules = {path.stem: path for folder in (Path(__file__).parent, script.parent) for path in folder.glob("*.js")}

    @app.get("/{name}.js")
    async def module(name: str) -> Response:
        return FileResponse(modules[name], media_type="text/javascript") if name in modules else Response(None, 404)

    def failure(request: Request, error: Exception) -> PlainTextResponse:
        if isinstance(error, PageError):
            return PlainTextResponse(str(error), error.status)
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
    # Where people reach it, if that is through a proxy.
    url: str | None = None

    @classmethod
    def open(cls, host: str, port: int, aliases: Collection[str] = (), url: str | None = None) -> "Listener":
        if url is not None and not (_URL.fullmatch(url) and _origin(url)):
            raise InputError(
                f"--url {url}: give the address that people open, such as https://HOST or https://HOST/PATH"
            )
        try:
            bound = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as error:
            raise InputError(f"cannot listen on {host}, port {port}: {error.strerror}; try another --port") from error
        own = socket.gethostname()
        return cls(bound, [*aliases, *([own, f"{own}.local"] if host in ("0.0.0.0", "::") else [host])], url)

    @property
    def is_local(self) -> bool:
        return is_loopback(self.socket.getsockname()[0])

    @property
    def address(self) -> str:
        name = f"[{self.names[0]}]" if ":" in self.names[0] else self.names[0]
        return self.url.rstrip("/") if self.url else f"http://{name}:{self.socket.getsockname()[1]}"

    def link(self, token: str) -> str:
        return f"{self.address}/{token}/"

    def serve(self, app: ASGIApp) -> None:
        # Python's default. The command line collects rarely, which lets a server's memory grow.
        gc.set_threshold(700)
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
    # The lock that marks the server as running, for as long as it is kept.
    lock: BaseFileLock | None = None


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
    """ASGI middleware that checks the token in the path, strips it, and puts its holder in `request.state.holder`.

    `holders` maps tokens to holders. As a function it is asked on every request, so that a token can be revoked.
    `url` is the page's address at a proxy.
    """

    def __init__(
        self,
        app: ASGIApp,
        holders: Mapping[str, object] | Callable[[], Mapping[str, object]],
        hosts: Collection[str] = (),
        largest_body: Callable[[str], int] = lambda path: LARGEST_BODY,
        url: str | None = None,
    ) -> None:
        self._app, self._largest_body = app, largest_body
        self._holders = holders if callable(holders) else lambda: holders
        self._hosts = {host.lower() for host in (*hosts, url and urlsplit(url).hostname) if host}
        self._origin = url and _origin(url)

    def _refusal(self, scope: Scope, path: str) -> tuple[int, str] | None:
        headers, reading = Headers(scope=scope), scope["method"] in ("GET", "HEAD")
        host = _hostname(headers.get("host", ""))
        # A stranger's name that points here is how a web page reads a local server.
        if not (is_loopback(host) or host in self._hosts or host == (scope.get("server") or [None])[0]):
            return 403, "이 주소로는 열 수 없습니다. 받은 링크를 그대로 여세요."
        origin = headers.get("origin", f"//{headers['host']}")
        own_origin = origin == self._origin or origin.partition("//")[2] == headers["host"]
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

        token, slash, path = scope["path"].removeprefix("/").partition("/")
        try:
            tokens = self._holders()
        except (InputError, OSError):
            tokens = None
        holders = [
            each for known, each in (tokens or {}).items() if hmac.compare_digest(known.encode(), token.encode())
        ]
        app = self._app
        if scope["path"] == "/healthz":
            app = JSONResponse({"status": "failing"}, 503) if tokens is None else JSONResponse({"status": "ok"})
        elif tokens is None:
            app = PlainTextResponse("서버가 저장소를 읽지 못했습니다. 담당자에게 알려 주세요.", 503)
        elif not holders:
            app = PlainTextResponse("링크가 올바르지 않거나 더는 쓸 수 없습니다. 담당자에게 링크를 받아 주세요.", 403)
        elif refusal := self._refusal(scope, path):
            app = PlainTextResponse(refusal[1], refusal[0])
        elif not slash:
            app = RedirectResponse(f"./{token}/")
        else:
            scope = {**scope, "root_path": f"/{token}", "state": {**scope.get("state", {}), "holder": holders[0]}}
        return await app(scope, receive, send_guarded)
