"""Bringing a workspace up to the installed version."""

from pathlib import Path

from packaging.version import Version

from pallye.suite.starter import Shipped, packed_shipped, shipped, starter
from pallye.upgrade.apply import apply, case_versions, retire
from pallye.upgrade.merge import conflicts_in, plan_merge, shipped_before
from pallye.upgrade.pin import pin
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import DataFile, read_json, write_bytes, write_json
from pallye_agent.workspace.layout import Workspace


class Upgraded(Strict):
    version: str
    # Paths within the workspace.
    changed: list[str]
    removed: list[str]
    # Files that were left as they are, each with a FILE.conflict beside it. They are listed until that is removed.
    conflicts: list[str]


class _Unfinished(DataFile):
    """The cases' versions before an upgrade, kept until it is over so that an interrupted one can be finished."""

    versions: dict[str, str]


def _merge(workspace: Workspace, before: Shipped, now: Shipped) -> list[Path]:
    root, unfinished = workspace.root, workspace.shipped.with_name("unfinished.json")
    plan = plan_merge(root, before.files, now.files)
    if not unfinished.exists():
        if unsettled := sorted({*plan.changes, *plan.conflicts} & set(conflicts_in(root, before.files))):
            raise InputError(f"{unsettled[0]} has a conflict from the last upgrade; settle that first")
        write_json(unfinished, _Unfinished(format=1, versions=case_versions(root)))
    versions, reason = read_json(_Unfinished, unfinished).versions, f"Changed by the upgrade to pallye {now.version}."
    has_retired = retire(workspace, versions, apply(root, plan), reason)
    write_bytes(workspace.shipped, packed_shipped())
    unfinished.unlink()
    return [*(root / name for name in plan.changes), *([workspace.retired] if has_retired else []), workspace.shipped]


def upgrade() -> Upgraded:
    workspace = Workspace.open()
    if (root := workspace.root) == starter().root:
        raise InputError("this workspace is pallye's own checkout; bring it up to date with git")
    before, now = shipped_before(workspace), shipped()
    if Version(before.version) > Version(now.version):
        raise InputError(f"this workspace is of pallye {before.version}, which is later than {now.version}")
    changed = _merge(workspace, before, now) if before != now or not workspace.shipped.exists() else []
    changed += pin(workspace)
    return Upgraded(
        version=now.version,
        changed=[path.relative_to(root).as_posix() for path in changed if path.exists()],
        removed=[path.relative_to(root).as_posix() for path in changed if not path.exists()],
        conflicts=conflicts_in(root, now.files),
    )
