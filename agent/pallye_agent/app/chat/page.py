"""The consultant's page: its routes and background jobs, put together."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Mapping
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import FastAPI, Query
from fastapi.responses import HTMLResponse

from pallye_agent.app.chat import SCRIPTS
from pallye_agent.app.chat.brand import brand_routes
from pallye_agent.app.chat.cards import card_routes
from pallye_agent.app.chat.deliverables import deliverable_routes
from pallye_agent.app.chat.forms import User
from pallye_agent.app.chat.heuristics import heuristic_routes
from pallye_agent.app.chat.mail import mail_routes, outbox_job
from pallye_agent.app.chat.memories import memory_job, memory_routes
from pallye_agent.app.chat.messages import OnReject, conversation_routes
from pallye_agent.app.chat.profile import profile_routes
from pallye_agent.app.chat.screens import Place, screen
from pallye_agent.app.chat.service import ChatService
from pallye_agent.app.chat.uploads import LARGEST_UPLOAD, upload_routes
from pallye_agent.app.pages.server import LARGEST_BODY, Access, page_app

_ROUTES = (
    upload_routes,
    profile_routes,
    brand_routes,
    card_routes,
    deliverable_routes,
    memory_routes,
    heuristic_routes,
)


def _largest_body(path: str) -> int:
    return LARGEST_UPLOAD if path == "upload" or path.endswith(("/brand/photo", "/brand/logo")) else LARGEST_BODY


def chat_page(
    service: ChatService,
    users: Mapping[str, str] | Callable[[], Mapping[str, str]],
    hosts: Collection[str],
    banner: Callable[[], str],
    on_reject: OnReject,
    url: str | None = None,
) -> Access:
    """Build the chat page's app. `users` maps tokens to names, and `banner` gives a notice for every screen."""
    wake, dispatch = asyncio.Event(), asyncio.Event()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        jobs = [asyncio.create_task(outbox_job(service, dispatch))]
        jobs += [asyncio.create_task(memory_job(service, wake))] if service.agent.models else []
        with service.conversations.kept_open():
            yield
        for job in jobs:
            job.cancel()
        service.tracer.close()

    app = page_app(SCRIPTS / "page.js", lifespan)

    @app.get("/")
    def page(user: User, place: Annotated[Place, Query()]) -> HTMLResponse:
        return HTMLResponse(screen(service, user, place, banner()))

    conversation_routes(app, service, on_reject, wake)
    mail_routes(app, service, dispatch)
    for add_routes in _ROUTES:
        add_routes(app, service)
    return Access(app, users, hosts, _largest_body, url)
