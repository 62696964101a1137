"""Bringing a workspace up to the installed version."""

from packaging.version import Version

from pallye.suite.starter import packed_shipped, shipped, starter
from pallye.upgrade.apply import apply, case_versions, retire
from pallye.upgrade.merge import conflicts_in, plan_merge, shipped_before
from pallye.upgrade.pin import pin
from pallye_agent.app.conversations import Conversations
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import write_bytes
from pallye_agent.workspace.layout import Workspace


class Upgraded(Strict):
    version: str
    # Paths within the workspace.
    changed: list[str]
    # Files that were left as they are, each with a FILE.conflict beside it. They are listed until that is removed.
    conflicts: list[str]


def upgrade() -> Upgraded:
    workspace = Workspace.open()
    if (root := workspace.root) == starter().root:
        raise InputError("this workspace is pallye's own checkout; bring it up to date with git")
    before, now = shipped_before(workspace), shipped()
    if Version(before.version) > Version(now.version):
        raise InputError(f"this workspace is of pallye {before.version}, which is later than {now.version}")
    plan, changed = plan_merge(root, before.files, now.files), []
    if unsettled := sorted({*plan.changes, *plan.conflicts} & set(conflicts_in(root, before.files))):
        raise InputError(f"{unsettled[0]} has a conflict from the last upgrade; settle that first")
    if plan.changes or plan.conflicts:
        versions = case_versions(root)
        after = apply(root, plan)
        changed += [root / name for name in plan.changes]
        if retire(workspace, versions, after, f"Changed by the upgrade to pallye {now.version}."):
            changed.append(workspace.retired)
    # A database is migrated as it is opened.
    Conversations(workspace.conversations).get("")
    changed += pin(workspace)
    if before != now or not workspace.shipped.exists():
        write_bytes(workspace.shipped, packed_shipped())
        changed.append(workspace.shipped)
    return Upgraded(
        version=now.version,
        changed=[path.relative_to(root).as_posix() for path in changed],
        conflicts=conflicts_in(root, now.files),
    )
