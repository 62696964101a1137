"""The chat page's routes for mail: making a snapshot of a deliverable, and deciding about it."""

import asyncio
import base64
import logging
from typing import Annotated

from fastapi import Depends, FastAPI, Response
from pydantic import ValidationError

from pallye_agent.app.chat.deliverables import AT_WORK, work_finder
from pallye_agent.app.chat.forms import Confirmation, MailForm, User
from pallye_agent.app.chat.mail_check import check_for_mail, own_figures
from pallye_agent.app.chat.messages import answered
from pallye_agent.app.chat.service import ChatService, pause
from pallye_agent.app.chat.works import Work
from pallye_agent.app.edit_store import version_of
from pallye_agent.app.outbox import approval
from pallye_agent.app.outbox.addresses import read_addresses
from pallye_agent.app.outbox.letter import letter_html
from pallye_agent.app.outbox.snapshot import Attachment, Snapshot
from pallye_agent.app.outbox.store import STATES, UNSENT, AlreadySent, Message, Outbox
from pallye_agent.app.outbox.worker import Worker, transport_of
from pallye_agent.app.pages.server import NeedsConfirming, PageError
from pallye_agent.contracts.errors import InputError

_RETRY_SECONDS = 60
_log = logging.getLogger("pallye")


async def outbox_job(service: ChatService, wake: asyncio.Event) -> None:
    worker = Worker(service.workspace, transport_of(service.workspace))
    while True:
        wake.clear()
        try:
            await asyncio.to_thread(worker.send_queued)
        except (InputError, OSError) as error:
            _log.warning("the outbox is held up: %s", error)
        await pause(wake, _RETRY_SECONDS)


def _snapshot(work: Work, form: MailForm) -> Snapshot:
    """The message, as yet without its attachments."""
    delivery, profile = work.service.workspace.settings.delivery, work.campaign.profile
    sender, recipients = read_addresses(delivery.sender), read_addresses(form.to)
    reply_to = read_addresses(form.reply_to or delivery.reply_to or "") or sender
    if len(reply_to) > 1:
        raise PageError("답장받을 주소는 하나만 적어 주세요.")
    fields = {
        "sender": next(iter(sender), ""),
        "recipients": list(recipients),
        "reply_to": next(iter(reply_to), ""),
        "names": {address: name for each in (recipients, reply_to, sender) for address, name in each.items() if name},
        "subject": form.subject,
        "body": work.text,
        "html": letter_html(work.draft),
        "campaign": work.campaign.id,
        "run_id": work.turn.id,
        "work": work.number,
        "draft": work.draft.model_copy(update={"notes": []}),
        "product": profile.product,
        "own_figures": own_figures(work, form.subject),
        "edits": version_of(work.edits),
        "replaces": form.replaces or None,
    }
    try:
        return Snapshot.model_validate(fields | ({"design": work.design, "brand": profile.brand} if work.deck else {}))
    except ValidationError as error:
        causes = (str(each["ctx"]["error"]) for each in error.errors() if each["type"] == "value_error")
        raise PageError(f"입력을 확인해 주세요. {next(causes, '비어 있거나 너무 긴 칸이 있습니다')}.") from error


def _store(outbox: Outbox, work: Work, snapshot: Snapshot, turns: list[str], user: str, anyway: bool) -> str:
    """Add the message, and return what the user is told of it and of its earlier versions."""
    snapshot.attachments = [
        Attachment(name=name, base64=base64.b64encode(image).decode())
        for name, image in work.images(small=True).items()
    ]
    unsent, asked_for = [], snapshot.replaces
    for each in outbox.of_turns(snapshot.campaign, turns):
        if (other := each.snapshot) and other.draft.kind == snapshot.draft.kind and each.state != "withdrawn":
            unsent += [each.id] if each.state in UNSENT else []
            # The user may have asked the consultant for the correction, which makes it another turn's work.
            if other.run_id != snapshot.run_id and snapshot.corrects(other):
                snapshot.replaces = asked_for or each.id
    try:
        message = outbox.get(outbox.add(snapshot, user, despite_sent=anyway))
    except AlreadySent as error:
        raise NeedsConfirming(f"{error.korean} 고친 내용을 새 메일로 한 번 더 보낼까요?") from error
    if message.state != "awaiting":
        return f"똑같은 메일이 이미 있습니다({STATES[message.state]})."
    earlier = {outbox.get(name).state == "withdrawn" for name in unsent if name != message.id}
    said = ["검사를 통과했습니다. 승인하면 아래 내용 그대로 나갑니다."]
    if True in earlier:
        said.append("앞의 메일은 철회했습니다.")
    if False in earlier:
        said.append("받는 사람이나 제목이 다른 앞의 메일은 그대로 두었으니, 필요 없으면 철회해 주세요.")
    return " ".join(said)


def mail_routes(app: FastAPI, service: ChatService, wake: asyncio.Event) -> None:
    workspace, outbox = service.workspace, Outbox(service.workspace.outbox)

    def message_in(room: str, name: str) -> Message:
        if name not in outbox.names(campaign=room):
            raise PageError("없는 메시지입니다.")
        return outbox.get(name)

    @app.post(AT_WORK + "/snapshot")
    async def take_snapshot(
        user: User, room: str, saved: Annotated[Work, Depends(work_finder(service))], form: MailForm
    ) -> dict[str, str]:
        work = Work.of(service, saved.campaign, saved.turn, saved.number, form.texts)
        if form.replaces:
            message_in(room, form.replaces)
        turns = answered(service, user, room, work.turn.conversation, work.turn.id)
        snapshot, world = _snapshot(work, form), await asyncio.to_thread(service.world, user, room)
        await service.spawn(lambda: check_for_mail(work, form.subject, turns, world))
        said = await asyncio.to_thread(_store, outbox, work, snapshot, [each.id for each in turns], user, form.anyway)
        if form.texts:
            # Over the edits as they are now, since the user may have gone on typing during the checks.
            Work.of(service, work.campaign, work.turn, work.number, form.texts).save()
        return {"said": said}

    @app.get("/rooms/{room}/outbox/{name}/attachments/{number}")
    def attachment(room: str, name: str, number: int) -> Response:
        snapshot = message_in(room, name).snapshot
        if not snapshot or not 0 <= number < len(snapshot.attachments):
            raise PageError("없는 첨부입니다.")
        file = snapshot.attachments[number]
        return Response(base64.b64decode(file.base64), media_type=f"image/{file.subtype}")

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
