"""The page's routes for a conversation: asking, following or stopping a turn, and reacting to an answer."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Sequence

from fastapi import FastAPI
from fastapi.responses import StreamingResponse

from pallye_agent.app.chat import TEMPLATES
from pallye_agent.app.chat.forms import Question, Rejection, Title, User
from pallye_agent.app.chat.progress import lanes
from pallye_agent.app.chat.service import ChatService, pause
from pallye_agent.app.conversations import StoredTurn
from pallye_agent.app.pages.render import render_page
from pallye_agent.app.pages.server import PageError

# A proxy closes a stream that is silent for long, and the page takes silence for a lost connection.
_HEARTBEAT_SECONDS = 10


def own(service: ChatService, user: str, room: str, conversation: str) -> str:
    found = service.conversations.get(conversation)
    if not found or (found.user, found.campaign) != (user, room):
        raise PageError("없는 대화입니다.")
    return conversation


def answered(service: ChatService, user: str, room: str, conversation: str, turn: str) -> list[StoredTurn]:
    """Return the conversation's answered turns up to and including `turn`. Raises PageError if it is not one."""
    turns = [each for each in service.conversations.turns(own(service, user, room, conversation)) if each.record.answer]
    if turn not in (names := [each.id for each in turns]):
        raise PageError("없는 답변입니다.")
    return turns[: names.index(turn) + 1]


# Takes a conversation up to the answer that was rejected, the user, the chips and the note.
OnReject = Callable[[Sequence[StoredTurn], str, list[str], str], None]


def conversation_routes(app: FastAPI, service: ChatService, on_reject: OnReject, wake: asyncio.Event) -> None:
    @app.post("/rooms/{room}/ask")
    async def ask(user: User, room: str, question: Question) -> dict[str, str]:
        world, store = await asyncio.to_thread(service.world, user, room), service.conversations
        conversation = (
            own(service, user, room, question.conversation)
            if question.conversation
            else store.start(user, room, question.text)
        )
        service.ask(conversation, world, question.text)
        progress = service.in_progress[conversation]
        # The first step goes with the reply, so that it shows before the whole screen has been fetched.
        await pause(progress.changed, _HEARTBEAT_SECONDS)
        place = {"room": room, "conversation": conversation}
        about = {"question": question.text, "turn_id": progress.turn, "lanes": lanes(progress.steps, service.agent)}
        pending = render_page(TEMPLATES, "pending.html", **place, **about)
        return place | {"turn": progress.turn, "pending": pending}

    @app.get("/rooms/{room}/conversations/{conversation}/relay")
    async def follow(user: User, room: str, conversation: str) -> StreamingResponse:
        watched = service.in_progress.get(own(service, user, room, conversation))

        async def frames() -> AsyncIterator[str]:
            while watched and not watched.done:
                changed = watched.changed
                shown = lanes(watched.steps, service.agent)
                yield json.dumps(render_page(TEMPLATES, "relay.html", lanes=shown, live=True)) + "\n"
                await pause(changed, _HEARTBEAT_SECONDS)

        return StreamingResponse(frames(), headers={"x-accel-buffering": "no"}, media_type="application/x-ndjson")

    @app.post("/rooms/{room}/conversations/{conversation}/stop")
    async def stop(user: User, room: str, conversation: str) -> None:
        service.stop(own(service, user, room, conversation))

    @app.post("/rooms/{room}/conversations/{conversation}/title")
    def rename(user: User, room: str, conversation: str, form: Title) -> None:
        service.conversations.rename(own(service, user, room, conversation), form.title)

    @app.post("/rooms/{room}/conversations/{conversation}/end")
    async def end(user: User, room: str, conversation: str) -> dict[str, str]:
        service.conversations.end(own(service, user, room, conversation))
        wake.set()
        return {"room": room}

    @app.post("/rooms/{room}/conversations/{conversation}/turns/{turn}/reject")
    def reject(user: User, room: str, conversation: str, turn: str, why: Rejection) -> None:
        reasons = [reason for reason in service.workspace.settings.labeling.reasons if reason in why.reasons]
        if not reasons and not why.note.strip():
            raise PageError("이유를 하나 고르거나 한 줄 적어 주세요.")
        on_reject(answered(service, user, room, conversation, turn), user, reasons, why.note.strip())
        service.conversations.amend(turn, rejected=True)
