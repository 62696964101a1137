"""The consultant's page: its one screen, and its routes put together."""

import asyncio
from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager
from functools import partial

from fastapi import FastAPI
from fastapi.responses import HTMLResponse

from pallye_agent.chat import keeping, sending, view
from pallye_agent.chat.office import Office
from pallye_agent.chat.rooms import room_routes
from pallye_agent.chat.talking import OnReject, conversation_routes
from pallye_agent.chat.uploads import LARGEST_UPLOAD
from pallye_agent.chat.visitor import User
from pallye_agent.contracts.printing import LABELS
from pallye_agent.conversations.store import Turn
from pallye_agent.errors import InputError
from pallye_agent.memory.files import memory_files
from pallye_agent.memory.layer import CAP
from pallye_agent.outbox import approval
from pallye_agent.outbox.store import STATES, Outbox
from pallye_agent.outbox.worker import settle as settle_outbox
from pallye_agent.pages.access import LARGEST_BODY, Access
from pallye_agent.pages.render import render_page
from pallye_agent.pages.server import page_app
from pallye_agent.tools.cards import reckon
from pallye_agent.turn.delivery import plain_deliverable, show_deliverable, show_hypothesis
from pallye_agent.workspace.files import digest, read_text
from pallye_agent.world.campaign import campaigns_in
from pallye_agent.world.world import World

_SHOWN_TURNS = 100
_SHOWN_MESSAGES = 20


def _screen(office: Office, user: str, room: str, conversation: str, banner: str) -> str:
    rooms, store, world, trouble = campaigns_in(office.workspace.campaigns), office.conversations, None, ""
    if room in rooms and rooms[room].imports:
        try:
            world = office.world(user, room)
        except InputError as error:
            trouble = str(error)
    conversations = store.of(user, room) if world else []
    current = next((each for each in conversations if each.id == conversation), None)
    # Asked before the turns are read: one that ends in between would look abandoned.
    answering = conversation in office.relays
    turns = store.turns(conversation, _SHOWN_TURNS) if current else []

    settle_outbox(outbox := Outbox(office.workspace.outbox))

    def approved(turn: Turn, number: int, seen: World) -> bool:
        return keeping.proposal(turn, number, user, seen).id in seen.cards

    return render_page(
        view.TEMPLATES,
        "page.html",
        user=user,
        banner=banner,
        trouble=trouble,
        rooms=rooms,
        room=room if room in rooms else "",
        world=world,
        figures=world and view.figures(world),
        conversations=conversations,
        current=current,
        turns=turns,
        running=answering and bool(turns) and not turns[-1].record.answer,
        waiting=store.waiting(user, room) if world else {},
        memory=memory_files(office.workspace.root, user, room) if world else {},
        reasons=office.workspace.settings.labeling.reasons,
        cap=CAP,
        messages=[outbox.get(name) for name in outbox.names(campaign=room)[-_SHOWN_MESSAGES:]],
        states=STATES,
        questions=partial(approval.questions, office.workspace),
        metrics=LABELS,
        approved=approved,
        lanes=view.lanes,
        reckon=reckon,
        digest=digest,
        read_text=read_text,
        show_hypothesis=show_hypothesis,
        show_deliverable=show_deliverable,
        plain_deliverable=plain_deliverable,
        editable=sending.editable,
    )


def chat_page(
    office: Office, users: Mapping[str, str], hosts: Collection[str], banner: str, on_reject: OnReject
) -> Access:
    """`users` maps tokens to names. `banner` is shown on every screen."""
    wake, dispatch = asyncio.Event(), asyncio.Event()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        jobs = [asyncio.create_task(sending.keep_sending(office, dispatch))]
        jobs += [asyncio.create_task(keeping.keep_memories(office, wake))] if office.agent.models else []
        yield
        for job in jobs:
            job.cancel()
        office.observer.close()

    app = page_app(view.TEMPLATES / "page.js", lifespan)

    @app.get("/")
    def page(user: User, room: str | None = None, conversation: str = "") -> HTMLResponse:
        # The marketer's own campaigns come before the sample.
        first = min(campaigns_in(office.workspace.campaigns), key=lambda name: name == "sample", default="")
        return HTMLResponse(_screen(office, user, first if room is None else room, conversation, banner))

    conversation_routes(app, office, on_reject, wake)
    room_routes(app, office)
    sending.sending_routes(app, office, dispatch)
    return Access(app, users, hosts, lambda path: LARGEST_UPLOAD if path == "upload" else LARGEST_BODY)
