"""Writing a merge into a workspace, so that a workspace which opened before opens afterwards."""

from collections.abc import Mapping
from pathlib import Path

import yaml

from pallye.promotion.retirement import Retired, Retirement, read_retired
from pallye.suite.suite import load_suite
from pallye.upgrade.merge import MergePlan
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import read_text, write_bytes, write_text, write_yaml
from pallye_agent.workspace.layout import CONFLICT, Workspace


def case_versions(root: Path) -> dict[str, str]:
    """Each case's version. Raises InputError if the suite or the agent's files do not load."""
    # Importing Inspect takes over a second, which a workspace that is up to date need not pay.
    from pallye_agent.core.agent import Agent

    Agent.load(workspace := Workspace(root))
    return {case.id: case.version for case in load_suite(workspace).cases}


def _put(path: Path, content: bytes | None) -> None:
    if content is None:
        path.unlink(missing_ok=True)
    else:
        write_bytes(path, content)


def _apply_changes(root: Path, plan: MergePlan, kept: Mapping[str, bytes | None]) -> dict[str, str]:
    for name, text in plan.changes.items():
        ends = "\r\n" if b"\r\n" in (kept[name] or b"") else "\n"
        _put(root / name, None if text is None else text.replace("\n", ends).encode())
    while True:
        try:
            return case_versions(root)
        except InputError as error:
            if not (name := next((name for name in plan.changes if str(root / name) in str(error)), "")):
                raise InputError(f"the upgrade was undone, because the workspace would not open: {error}") from error
            _put(root / name, kept[name])
            plan.conflicts[name] = f"# This does not load: {error}\n{plan.changes.pop(name) or ''}".replace(
                f"{root}/", ""
            )


def apply(root: Path, plan: MergePlan) -> dict[str, str]:
    """Write the plan, and return each case's version. A merged file that does not load becomes a conflict.

    Raises InputError, with every file as it was, if the workspace does not load and no merged file is named for it.
    """
    kept = {name: (root / name).read_bytes() if (root / name).exists() else None for name in plan.changes}
    try:
        versions = _apply_changes(root, plan, kept)
    except BaseException:
        for name, content in kept.items():
            _put(root / name, content)
        raise
    for name, text in plan.conflicts.items():
        write_text(root / (name + CONFLICT), text)
    return versions


def retire(workspace: Workspace, before: Mapping[str, str], after: Mapping[str, str], reason: str) -> bool:
    """Retire the earlier versions of the changed cases, if any run is on record. Returns whether it did."""
    known = read_retired(workspace)
    new = [
        Retirement(case=name, version=version, reason=reason)
        for name, version in before.items()
        if after.get(name) != version and not known.reason(name, version, rewritten=name in after)
    ]
    if not new or not (workspace.promoted.exists() or workspace.history.exists()):
        return False
    text = read_text(workspace.retired) if workspace.retired.exists() else ""
    last = document.value[-1][1] if (document := yaml.compose(text)) else None
    if isinstance(last, yaml.SequenceNode) and not last.flow_style:
        # As text, which keeps the team's comments.
        lines = (f"{' ' * last.start_mark.column}- {each.model_dump_json()}\n" for each in new)
        write_text(workspace.retired, f"{text.rstrip()}\n{''.join(lines)}")
    else:
        write_yaml(workspace.retired, Retired(format=1, retired=[*known.retired, *new]))
    return True
