"""The page's routes for a conversation: asking, watching the relay, and answering an answer."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Sequence

from fastapi import FastAPI
from fastapi.responses import StreamingResponse

from pallye_agent.chat import keeping, view
from pallye_agent.chat.forms import Question, Rejection
from pallye_agent.chat.office import Office
from pallye_agent.chat.visitor import User, answered, own
from pallye_agent.conversations.store import Turn
from pallye_agent.pages.render import render_page
from pallye_agent.pages.server import Refused

# Takes a conversation up to the answer that was rejected, the user, the chips and the note.
OnReject = Callable[[Sequence[Turn], str, list[str], str], None]


def conversation_routes(app: FastAPI, office: Office, on_reject: OnReject, wake: asyncio.Event) -> None:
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
                    json.dumps(render_page(view.TEMPLATES, "relay.html", lanes=view.lanes(watched.steps), live=True))
                    + "\n"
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
