"""A person's decisions on a message: approving it, withdrawing it, and resolving an uncertain or failed send."""

from collections.abc import Collection

from pallye_agent.app.conversations import Conversations
from pallye_agent.app.edit_store import EditStore, version_of
from pallye_agent.app.outbox.recheck import recheck
from pallye_agent.app.outbox.snapshot import Snapshot, policy_version
from pallye_agent.app.outbox.store import UNSENT, Message, MessageApproval, MessageEvent, Outbox
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.layout import Workspace


def questions(workspace: Workspace, snapshot: Snapshot) -> list[str]:
    """Return the rubric criteria that a person has to confirm before approving this snapshot."""
    rubrics = [rubric for rubric in workspace.read_rubrics().values() if snapshot.draft.kind in rubric.inline]
    return [criterion.text for rubric in rubrics for criterion in rubric.criteria if criterion.by == "human"]


def is_outdated(workspace: Workspace, snapshot: Snapshot) -> bool:
    """Whether the author has edited the deliverable since this snapshot was taken."""
    if snapshot.work is None:
        return False
    return snapshot.edits != version_of(EditStore(workspace.conversations).get(snapshot.run_id, snapshot.work))


def may_approve(workspace: Workspace, message: Message, person: str) -> bool:
    """Where several people have a link, an author needs somebody else, unless the workspace says otherwise."""
    if person not in message.authors or workspace.settings.delivery.self_approval:
        return True
    return len(Conversations(workspace.conversations).tokens()) < 2


def approve(workspace: Workspace, message: Message, person: str, confirmed: Collection[str]) -> None:
    """Queue a message or raise InputError. The code checks rerun, as the policy or the product may have changed."""
    if (snapshot := message.snapshot) is None:
        raise InputError("this snapshot has been altered", "저장된 내용이 바뀌어 승인할 수 없습니다.")
    version, asked = policy_version(workspace), questions(workspace, snapshot)
    if not may_approve(workspace, message, person):
        raise InputError(
            f"{person} wrote this message, so another user has to approve it; or set delivery.self_approval",
            "내가 쓴 메일은 다른 팀원이 승인해야 합니다.",
        )
    if findings := recheck(workspace, snapshot):
        raise InputError(
            f"it fails today's checks: {findings[0].message}",
            f"지금의 규정과 제품 정보로는 보낼 수 없습니다. {findings[0].message}",
        )
    if unanswered := [text for text in asked if text not in confirmed]:
        raise InputError(f"give --confirm if this is true: {unanswered[0]}", f"확인이 필요합니다: {unanswered[0]}")
    approval = MessageApproval(snapshot=message.id, policy_version=version, confirmed=asked)
    if not Outbox(workspace.outbox).move(
        message.id, ["awaiting"], MessageEvent.now("queued", person, "approved", approval=approval)
    ):
        raise InputError("this message is not awaiting approval", "승인을 기다리는 메시지가 아닙니다.")


def withdraw(workspace: Workspace, message: Message, person: str) -> None:
    if not Outbox(workspace.outbox).move(message.id, UNSENT, MessageEvent.now("withdrawn", person)):
        raise InputError("this message can no longer be withdrawn", "이미 보냈거나 보내는 중이라 철회할 수 없습니다.")


def resolve(workspace: Workspace, message: Message, person: str, arrived: bool) -> None:
    """Mark an uncertain message as sent if it `arrived`. Otherwise requeue an uncertain or failed one."""
    event = (
        MessageEvent.now("sent", person, "said to have arrived", receipt=message.receipt)
        if arrived
        else MessageEvent.now("queued", person, "to be sent again")
    )
    if not Outbox(workspace.outbox).move(message.id, ["uncertain"] if arrived else ["uncertain", "failed"], event):
        raise InputError("there is nothing to decide about this message", "결정할 것이 없는 메시지입니다.")
