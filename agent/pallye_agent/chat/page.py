"""The routes of the consultant's page."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Collection, Mapping, Sequence
from contextlib import asynccontextmanager
from datetime import date
from functools import partial
from pathlib import Path
from typing import Annotated

from fastapi import FastAPI, Query, Request
from fastapi.responses import HTMLResponse, StreamingResponse

from pallye_agent.chat import keeping, sending, view
from pallye_agent.chat.forms import CardForm, MemoryEdit, Note, ProfileEdit, Question, Rejection
from pallye_agent.chat.office import Office
from pallye_agent.chat.uploads import LARGEST_UPLOAD, Upload, take_upload
from pallye_agent.chat.visitor import User, answered, own
from pallye_agent.contracts.memory import LayerName
from pallye_agent.conversations.store import Turn
from pallye_agent.errors import InputError, SearchUnavailable
from pallye_agent.exports.store import undo
from pallye_agent.memory.files import memory_files
from pallye_agent.memory.layer import CAP, Entry, Layer
from pallye_agent.outbox import approval
from pallye_agent.outbox.store import STATES, Outbox
from pallye_agent.outbox.worker import settle as settle_outbox
from pallye_agent.pages.access import LARGEST_BODY, Access
from pallye_agent.pages.render import render_page
from pallye_agent.pages.server import Refused, page_app
from pallye_agent.search.index import reindex
from pallye_agent.tools.cards import reckon
from pallye_agent.tools.wording import LABELS
from pallye_agent.turn.delivery import plain_deliverable, show_deliverable, show_hypothesis
from pallye_agent.workspace.files import digest, read_text, write_yaml
from pallye_agent.world.campaign import PROFILE, campaigns_in
from pallye_agent.world.knowledge import new_card, save_card
from pallye_agent.world.world import World

_TEMPLATES = Path(__file__).parent / "templates"
_SHOWN_TURNS = 100
_SHOWN_MESSAGES = 20
# Takes a conversation up to the answer that was rejected, the user, the chips and the note.
OnReject = Callable[[Sequence[Turn], str, list[str], str], None]


def _conversation_routes(app: FastAPI, office: Office, on_reject: OnReject, wake: asyncio.Event) -> None:
    @app.post("/rooms/{room}/ask")
    async def ask(user: User, room: str, question: Question) -> dict[str, str]:
        world, store = await asyncio.to_thread(office.world, user, room), office.conversations
        conversation = (
            own(office, user, room, question.conversation)
            if question.conversation
            else store.start(user, room, question.text)
        )
        office.ask(conversation, world, question.text)
        return {"room": room, "conversation": conversation}

    @app.get("/rooms/{room}/conversations/{conversation}/relay")
    async def relay(user: User, room: str, conversation: str) -> StreamingResponse:
        watched = office.relays.get(own(office, user, room, conversation))

        async def frames() -> AsyncIterator[str]:
            while watched and not watched.done:
                changed = watched.changed
                yield (
                    json.dumps(render_page(_TEMPLATES, "relay.html", lanes=view.lanes(watched.steps), live=True)) + "\n"
                )
                await changed.wait()

        return StreamingResponse(frames(), media_type="application/x-ndjson")

    @app.post("/rooms/{room}/conversations/{conversation}/end")
    async def end(user: User, room: str, conversation: str) -> dict[str, str]:
        office.conversations.end(own(office, user, room, conversation))
        wake.set()
        return {"room": room}

    @app.post("/rooms/{room}/conversations/{conversation}/turns/{turn}/reject")
    def reject(user: User, room: str, conversation: str, turn: str, why: Rejection) -> None:
        reasons = [reason for reason in office.workspace.settings.labeling.reasons if reason in why.reasons]
        if not reasons and not why.note.strip():
            raise Refused("이유를 하나 고르거나 한 줄 적어 주세요.")
        on_reject(answered(office, user, room, conversation, turn), user, reasons, why.note.strip())
        office.conversations.amend(turn, rejected=True)

    @app.post("/rooms/{room}/conversations/{conversation}/turns/{turn}/approve/{number}")
    def approve(user: User, room: str, conversation: str, turn: str, number: int) -> None:
        given = answered(office, user, room, conversation, turn)[-1]
        if not 0 <= number < len(given.record.hypotheses):
            raise Refused("없는 가설입니다.")
        keeping.approve(given, number, user, office.world(user, room))


def _room_routes(app: FastAPI, office: Office) -> None:
    @app.post("/upload")
    async def upload(request: Request, about: Annotated[Upload, Query()]) -> dict[str, str]:
        room, said = await asyncio.to_thread(take_upload, office.workspace, about, await request.body())
        return {"room": room, "said": said}

    @app.post("/heuristics")
    def add_heuristic(user: User, form: CardForm) -> dict[str, str]:
        fields = form.model_dump(exclude={"metric", "low", "high"}) | {
            "source": user,
            "written": office.today or date.today(),
        }
        if (form.metric, form.low, form.high) != (None, None, None):
            if not form.metric or form.low is None or form.high is None or not -100 < form.low <= form.high:
                raise Refused("효과를 적으려면 지표, 하한, 상한을 모두 적어 주세요. 하한이 상한보다 클 수는 없습니다.")
            fields["effect"] = {"metric": form.metric, "low": form.low / 100, "high": form.high / 100}
        save_card(office.workspace.knowledge, new_card(fields))
        try:
            reindex(office.workspace)
        except SearchUnavailable:
            return {"said": "저장했습니다. 검색 서버에 연결하지 못해 아직 검색되지는 않습니다."}
        return {"said": "경험칙을 저장했습니다."}

    @app.post("/rooms/{room}/undo")
    def undo_upload(room: str) -> dict[str, str]:
        entry = undo(office.workspace.campaigns, room)
        return {"room": room, "said": f"{entry.start}~{entry.end} 파일을 올리기 전으로 되돌렸습니다."}

    @app.post("/rooms/{room}/profile")
    def edit_profile(user: User, room: str, edit: ProfileEdit) -> None:
        campaign = office.world(user, room).campaign
        if campaign.profile.sample:
            raise Refused("예시 캠페인은 고칠 수 없습니다.")
        product = campaign.profile.product.model_copy(update=edit.model_dump(exclude={"goal", "tone"}))
        profile = campaign.profile.model_copy(update={"goal": edit.goal, "tone": edit.tone, "product": product})
        write_yaml(campaign.folder / PROFILE, profile, exclude={"sample"})

    @app.post("/rooms/{room}/cards/{card}/result")
    async def record_result(user: User, room: str, card: str, said: Note) -> None:
        world = office.world(user, room)
        if card not in world.cards:
            raise Refused("없는 카드입니다.")
        await office.spawn(lambda: keeping.record_result(office, user, world, world.cards[card], said.note.strip()))

    @app.post("/rooms/{room}/waiting/{name}/{decision}")
    async def settle(user: User, room: str, name: str, decision: str) -> None:
        if (waiting := office.conversations.waiting(user, room).get(name)) is None:
            return
        said = waiting.remembrance
        entry = Entry(said.section, said.text, said.kind, [waiting.turn])
        if decision == "keep" and not await office.spawn(
            lambda: keeping.remember(office, user, room, said.layer, entry)
        ):
            raise Refused(keeping.FULL)
        office.conversations.settle(name)

    @app.post("/rooms/{room}/memory/{layer}")
    def edit_memory(user: User, room: str, layer: LayerName, edit: MemoryEdit) -> None:
        file = memory_files(office.workspace.root, user, office.world(user, room).campaign.id)[layer]
        if edit.version is not None and edit.version not in file.versions:
            raise Refused("없는 판입니다.")
        text = edit.text if edit.version is None else read_text(file.versions[edit.version])
        if edit.version is None and len(text) > CAP:
            raise Refused(f"{CAP:,}자까지 쓸 수 있습니다. 지금은 {len(text):,}자입니다.")
        if digest((before := file.read()).markdown) != edit.base or not file.replace(before, Layer(text)):
            raise Refused("그 사이에 기억이 바뀌었습니다. 고친 글을 복사해 두고 새로 고침해 주세요.")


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
        _TEMPLATES,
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
        **{
            each.__name__: each
            for each in (
                view.lanes,
                reckon,
                digest,
                read_text,
                show_hypothesis,
                show_deliverable,
                plain_deliverable,
                sending.editable,
            )
        },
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

    app = page_app(_TEMPLATES / "page.js", lifespan)

    @app.get("/")
    def page(user: User, room: str | None = None, conversation: str = "") -> HTMLResponse:
        # The marketer's own campaigns come before the sample.
        first = min(campaigns_in(office.workspace.campaigns), key=lambda name: name == "sample", default="")
        return HTMLResponse(_screen(office, user, first if room is None else room, conversation, banner))

    _conversation_routes(app, office, on_reject, wake)
    _room_routes(app, office)
    sending.sending_routes(app, office, dispatch)
    return Access(app, users, hosts, lambda path: LARGEST_UPLOAD if path == "upload" else LARGEST_BODY)
