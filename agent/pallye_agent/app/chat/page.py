"""The consultant's page: its one screen, and its routes put together."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Mapping
from contextlib import asynccontextmanager
from functools import partial

from fastapi import FastAPI
from fastapi.responses import HTMLResponse

from pallye_agent.app.chat import deliverables, memories, view
from pallye_agent.app.chat.messages import OnReject, User, conversation_routes
from pallye_agent.app.chat.rooms import LARGEST_UPLOAD, room_routes
from pallye_agent.app.chat.service import ChatService
from pallye_agent.app.conversations import StoredTurn
from pallye_agent.app.outbox import approval
from pallye_agent.app.outbox.store import STATES, Outbox
from pallye_agent.app.outbox.worker import recover
from pallye_agent.app.pages.render import render_page
from pallye_agent.app.pages.server import LARGEST_BODY, Access, page_app
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.memory import CAP
from pallye_agent.contracts.printing import LABELS
from pallye_agent.core.delivery import plain_deliverable, show_deliverable, show_hypothesis
from pallye_agent.tools.forecast import review_card
from pallye_agent.workspace.campaign import campaigns_in
from pallye_agent.workspace.files import digest, read_text
from pallye_agent.workspace.world import World, memory_files

_SHOWN_TURNS = 100
_SHOWN_MESSAGES = 20


def _screen(service: ChatService, user: str, room: str, conversation: str, banner: str) -> str:
    rooms, store, world, trouble = campaigns_in(service.workspace.campaigns), service.conversations, None, ""
    if room in rooms and rooms[room].imports:
        try:
            world = service.world(user, room)
        except InputError as error:
            trouble = str(error)
    conversations = store.of(user, room) if world else []
    current = next((each for each in conversations if each.id == conversation), None)
    # Asked before the turns are read: one that ends in between would look abandoned.
    answering = conversation in service.in_progress
    turns = store.turns(conversation, _SHOWN_TURNS) if current else []

    recover(outbox := Outbox(service.workspace.outbox))

    def approved(turn: StoredTurn, number: int, seen: World) -> bool:
        return memories.proposal(turn, number, user, seen).id in seen.cards

    return render_page(
        view.TEMPLATES,
        "page.html",
        user=user,
        banner=banner,
        trouble=trouble,
        rooms=rooms,
        room=room if room in rooms else "",
        world=world,
        figures=world and view.overview(world),
        conversations=conversations,
        current=current,
        turns=turns,
        running=answering and bool(turns) and not turns[-1].record.answer,
        waiting=store.waiting(user, room) if world else {},
        memory=memory_files(service.workspace.root, user, room) if world else {},
        reasons=service.workspace.settings.labeling.reasons,
        cap=CAP,
        messages=[outbox.get(name) for name in outbox.names(campaign=room)[-_SHOWN_MESSAGES:]],
        states=STATES,
        zone=service.workspace.settings.zone,
        questions=partial(approval.questions, service.workspace),
        metrics=LABELS,
        approved=approved,
        lanes=partial(view.lanes, agent=service.agent),
        review_card=review_card,
        digest=digest,
        read_text=read_text,
        show_hypothesis=show_hypothesis,
        show_deliverable=show_deliverable,
        plain_deliverable=plain_deliverable,
        editable=deliverables.editable,
    )


def chat_page(
    service: ChatService,
    users: Mapping[str, str],
    hosts: Collection[str],
    banner: Callable[[], str],
    on_reject: OnReject,
) -> Access:
    """Build the chat page's app. `users` maps tokens to names, and `banner` gives a notice for every screen."""
    wake, dispatch = asyncio.Event(), asyncio.Event()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        jobs = [asyncio.create_task(deliverables.outbox_job(service, dispatch))]
        jobs += [asyncio.create_task(memories.memory_job(service, wake))] if service.agent.models else []
        yield
        for job in jobs:
            job.cancel()
        service.tracer.close()

    app = page_app(view.TEMPLATES / "page.js", lifespan)

    @app.get("/")
    def page(user: User, room: str | None = None, conversation: str = "") -> HTMLResponse:
        # The marketer's own campaigns come before the sample.
        first = min(campaigns_in(service.workspace.campaigns), key=lambda name: name == "sample", default="")
        return HTMLResponse(_screen(service, user, first if room is None else room, conversation, banner()))

    conversation_routes(app, service, on_reject, wake)
    room_routes(app, service)
    deliverables.deliverable_routes(app, service, dispatch)
    return Access(app, users, hosts, lambda path: LARGEST_UPLOAD if path == "upload" else LARGEST_BODY)
