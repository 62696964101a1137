"""The outbox's messages, and what people decide about them."""

from pallye_agent.app.outbox import approval
from pallye_agent.app.outbox.store import Message, Outbox
from pallye_agent.app.outbox.worker import Worker, recover, transport_of
from pallye_agent.workspace.files import person
from pallye_agent.workspace.layout import Workspace


def _open() -> tuple[Workspace, Outbox]:
    workspace = Workspace.open()
    recover(outbox := Outbox(workspace.outbox))
    return workspace, outbox


def messages() -> list[Message]:
    outbox = _open()[1]
    return [outbox.get(name) for name in outbox.names()]


def find(name: str) -> Message:
    return _open()[1].find(name)


def send() -> list[Message]:
    """Try each queued message once. Returns those, and any that may or may not have been sent."""
    workspace, outbox = _open()
    taken = Worker(workspace, transport_of(workspace)).send_queued()
    return [outbox.get(name) for name in dict.fromkeys([*taken, *outbox.names("uncertain")])]


def approve(name: str, by: str, confirm: bool) -> Message:
    workspace, outbox = _open()
    message = outbox.find(name)
    confirmed = approval.questions(workspace, message.snapshot) if confirm and message.snapshot else []
    approval.approve(workspace, message, person(by), confirmed)
    return outbox.get(message.id)


def resolve(name: str, by: str, arrived: bool) -> Message:
    workspace, outbox = _open()
    approval.resolve(workspace, message := outbox.find(name), person(by), arrived)
    return outbox.get(message.id)
