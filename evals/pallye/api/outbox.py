"""The outbox's messages, and what people decide about them."""

from pallye_agent.app.outbox import approval
from pallye_agent.app.outbox.store import Message, Outbox
from pallye_agent.app.outbox.worker import Worker, recover, transport_of
from pallye_agent.contracts.errors import InputError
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


def cautions(message: Message) -> list[str]:
    """What the page tells an approver beside the message."""
    if not (snapshot := message.snapshot):
        return []
    found = []
    if snapshot.own_figures:
        found.append(f"Its author typed figures that no data backs: {', '.join(snapshot.own_figures)}.")
    if approval.is_outdated(Workspace.open(), snapshot):
        found.append("Its author has since edited the text, and this is the earlier version.")
    return found


def send() -> list[Message]:
    """Try each queued message once. Returns those, and any that may or may not have been sent."""
    workspace, outbox = _open()
    taken = Worker(workspace, transport_of(workspace)).send_queued()
    return [outbox.get(name) for name in dict.fromkeys([*taken, *outbox.names("uncertain")])]


def approve(name: str, by: str, confirm: bool) -> Message:
    workspace, outbox = _open()
    message = outbox.find(name)
    if not confirm and message.state == "awaiting" and (found := cautions(message)):
        raise InputError(" ".join(["give --confirm to approve it all the same.", *found]))
    confirmed = approval.questions(workspace, message.snapshot) if confirm and message.snapshot else []
    approval.approve(workspace, message, person(by), confirmed)
    return outbox.get(message.id)


def resolve(name: str, by: str, arrived: bool) -> Message:
    workspace, outbox = _open()
    approval.resolve(workspace, message := outbox.find(name), person(by), arrived)
    return outbox.get(message.id)
