"""The chat page's routes for a deliverable: its slides, its download, and its approval and sending."""

import asyncio
import base64
import io
import json
import logging
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from fastapi import FastAPI, Response
from pydantic import ValidationError

from pallye_agent.app.chat.forms import Confirmation, MailForm, User
from pallye_agent.app.chat.messages import answered
from pallye_agent.app.chat.service import ChatService, pause
from pallye_agent.app.conversations import StoredTurn
from pallye_agent.app.outbox import approval
from pallye_agent.app.outbox.snapshot import Attachment, Snapshot
from pallye_agent.app.outbox.store import Message, Outbox
from pallye_agent.app.outbox.worker import Worker, transport_of
from pallye_agent.app.pages.server import PageError
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.checks.decks.deck import Deck, draw_slide
from pallye_agent.checks.deliverables import check_deliverable, check_outgoing
from pallye_agent.contracts.deliverables import Deliverable, Product
from pallye_agent.contracts.errors import InputError
from pallye_agent.core.delivery import plain_deliverable, show_deliverable
from pallye_agent.judge.input import JudgeInput
from pallye_agent.judge.reply import judge_errors, shortfalls
from pallye_agent.workspace.rubric import for_deliverable

_RETRY_SECONDS = 60
_FIELDS = {
    "title": "제목", "change": "바꿀 것", "period": "기간", "success": "성공 기준", "stop": "중단 기준",
    "audience": "대상", "message": "핵심 메시지", "must": "꼭 할 것", "avoid": "하지 말 것",
    "text": "장", "body": "설명", "ad_copy": "문구",
}  # fmt: skip
_log = logging.getLogger("pallye")


def _texts(node: Any, path: str = "", field: str = "") -> Iterator[tuple[str, str, Any, Any]]:
    """Yield (path, label, container, key) for each piece of text that a person may edit."""
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        name = key if isinstance(key, str) else field
        if isinstance(value, dict | list):
            yield from _texts(value, f"{path}{key}.", name)
        elif name in _FIELDS and value:
            yield f"{path}{key}", _FIELDS[name], node, key


def editable(work: Deliverable) -> list[tuple[str, str, str]]:
    return [(path, label, holder[key]) for path, label, holder, key in _texts(work.model_dump())]


def _edited(work: Deliverable, texts: dict[str, str]) -> Deliverable:
    fields = work.model_dump()
    for path, _, holder, key in list(_texts(fields)):
        holder[key] = texts.get(path, holder[key]).replace("\r\n", "\n")
    return Deliverable.model_validate(fields)


def _slides(work: Deliverable) -> dict[str, bytes]:
    slides = Deck.of(work.card_news).slides if work.card_news else []
    return {f"{number:02}.png": draw_slide(slide) for number, slide in enumerate(slides, 1)}


async def _verify(
    service: ChatService, turns: list[StoredTurn], work: Deliverable, subject: str, product: Product
) -> None:
    """Run the code checks and then the judge, ahead of a person's approval. Raises PageError unless both pass."""
    agent, records = service.agent, [turn.record for turn in turns]
    said = [record.question for record in records]
    findings = check_deliverable(
        work, CheckContext(records[-1].evidence, said, agent.glossary, turns[-1].stamp.today, checks=agent.checks)
    )
    if findings := findings + check_outgoing(work, product, agent.policies, agent.rubrics, subject):
        raise PageError(" ".join(finding.message for finding in findings[:3]))
    if agent.judge is None:
        raise PageError("심사 모델이 없어 보낼 수 없습니다. 복사하거나 내려받을 수는 있습니다.")
    rubrics = for_deliverable(agent.rubrics, work.kind)
    judge_input = JudgeInput.of(records, turns[-1].stamp.today).model_copy(
        update={"answer": f"메일 제목: {subject}\n\n{show_deliverable(work)}"}
    )
    judgements = await agent.judge.grade_all(rubrics, judge_input)
    if judge_errors(judgements):
        raise PageError("심사를 받지 못했습니다. 잠시 뒤 다시 눌러 주세요.")
    for name, found in shortfalls(judgements, rubrics).items():
        raise PageError(f"{rubrics[name].title} 기준에 못 미칩니다. {found.reason}")


async def outbox_job(service: ChatService, wake: asyncio.Event) -> None:
    worker = Worker(service.workspace, transport_of(service.workspace))
    while True:
        wake.clear()
        try:
            await asyncio.to_thread(worker.send_queued)
        except (InputError, OSError) as error:
            _log.warning("the outbox is held up: %s", error)
        await pause(wake, _RETRY_SECONDS)


def deliverable_routes(app: FastAPI, service: ChatService, wake: asyncio.Event) -> None:
    workspace, outbox = service.workspace, Outbox(service.workspace.outbox)
    at_work = "/rooms/{room}/conversations/{conversation}/turns/{turn}/works/{number}"

    def work_of(
        user: str, room: str, conversation: str, turn: str, number: int
    ) -> tuple[list[StoredTurn], Deliverable]:
        turns = answered(service, user, room, conversation, turn)
        if not 0 <= number < len(turns[-1].record.deliverables):
            raise PageError("없는 산출물입니다.")
        return turns, turns[-1].record.deliverables[number]

    def message_in(room: str, name: str) -> Message:
        if name not in outbox.names(campaign=room):
            raise PageError("없는 메시지입니다.")
        return outbox.get(name)

    @app.get(at_work + "/slides/{slide}")
    def slide(user: User, room: str, conversation: str, turn: str, number: int, slide: int) -> Response:
        work = work_of(user, room, conversation, turn, number)[1]
        if not work.card_news or not 0 <= slide < len(work.slides):
            raise PageError("없는 장입니다.")
        return Response(draw_slide(Deck.of(work.card_news).slides[slide]), media_type="image/png")

    @app.get(at_work + "/download")
    def download(user: User, room: str, conversation: str, turn: str, number: int) -> Response:
        work, packed = work_of(user, room, conversation, turn, number)[1], io.BytesIO()
        text = plain_deliverable(work).encode("utf-8-sig")
        if work.card_news:
            deck = json.dumps(
                Deck.of(work.card_news).model_dump(mode="json", exclude_none=True), ensure_ascii=False, indent=1
            )
            with zipfile.ZipFile(packed, "w") as archive:
                for name, content in (_slides(work) | {"text.txt": text, "deck.json": deck.encode()}).items():
                    archive.writestr(name, content)
        saved_as = f'attachment; filename="{work.kind}.{"zip" if work.card_news else "txt"}"'
        return Response(
            packed.getvalue() or text, media_type="application/octet-stream", headers={"content-disposition": saved_as}
        )

    @app.post(at_work + "/snapshot")
    async def take_snapshot(
        user: User, room: str, conversation: str, turn: str, number: int, form: MailForm
    ) -> dict[str, str]:
        turns, work = work_of(user, room, conversation, turn, number)
        earlier = message_in(room, form.replaces).snapshot if form.replaces else None
        product = service.world(user, room).campaign.profile.product
        try:
            work = _edited(earlier.draft if earlier else work, form.texts).model_copy(update={"notes": []})
            about = {
                "campaign": room,
                "run_id": turn,
                "draft": work,
                "product": product,
                "replaces": form.replaces or None,
            }
            to = {
                "sender": workspace.settings.delivery.sender,
                "recipients": list(dict.fromkeys(re.split(r" *[,;] *", form.to.strip(" ,;")))),
            }
            snapshot = Snapshot.model_validate(about | to | {"subject": form.subject, "body": plain_deliverable(work)})
        except ValidationError as error:
            causes = (str(each["ctx"]["error"]) for each in error.errors() if each["type"] == "value_error")
            raise PageError(f"입력을 확인해 주세요. {next(causes, '비어 있거나 너무 긴 칸이 있습니다')}.") from error
        await service.spawn(lambda: _verify(service, turns, work, form.subject, product))
        drawn = await asyncio.to_thread(_slides, work)
        snapshot.attachments = [
            Attachment(name=name, base64=base64.b64encode(png).decode()) for name, png in drawn.items()
        ]
        state = outbox.get(outbox.add(snapshot, user)).state
        return {
            "said": "검사를 통과했습니다. 내용을 보고 승인해 주세요."
            if state == "awaiting"
            else "똑같은 메시지가 이미 있습니다."
        }

    @app.get("/rooms/{room}/outbox/{name}/attachments/{number}")
    def attachment(room: str, name: str, number: int) -> Response:
        snapshot = message_in(room, name).snapshot
        if not snapshot or not 0 <= number < len(snapshot.attachments):
            raise PageError("없는 첨부입니다.")
        return Response(base64.b64decode(snapshot.attachments[number].base64), media_type="image/png")

    @app.post("/rooms/{room}/outbox/{name}/{decision}")
    async def decide(user: User, room: str, name: str, decision: str, form: Confirmation) -> dict[str, str]:
        message = message_in(room, name)
        if decision == "approve":
            await asyncio.to_thread(approval.approve, workspace, message, user, form.reasons)
        elif decision == "withdraw":
            approval.withdraw(workspace, message, user)
        elif decision in ("arrived", "resend"):
            approval.resolve(workspace, message, user, arrived=decision == "arrived")
        else:
            raise PageError("없는 요청입니다.")
        wake.set()
        return {}
