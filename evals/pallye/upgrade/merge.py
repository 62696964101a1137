"""Merging the shipped files into a workspace three ways: as they were, as the team has them, and as they are now."""

import subprocess
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from pallye.suite.starter import Shipped
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import read_bytes, read_packed
from pallye_agent.workspace.layout import CONFLICT, Workspace

# A workspace of release 0.1.0 has no record of the files that it began with.
_FIRST_RELEASE = Path(__file__).with_name("0.1.0.json.xz")
_MOST_CONFLICTS = 127


@dataclass
class MergePlan:
    # By file: its new text, or None to remove it.
    changes: dict[str, str | None] = field(default_factory=dict)
    # By file: the text that is left beside it for a person to settle.
    conflicts: dict[str, str] = field(default_factory=dict)


def shipped_before(workspace: Workspace) -> Shipped:
    if workspace.requirements.exists() and not workspace.shipped.exists():
        raise InputError(f"{workspace.shipped} is missing; restore it from version control")
    return read_packed(Shipped, workspace.shipped if workspace.shipped.exists() else _FIRST_RELEASE)


def conflicts_in(root: Path, names: Iterable[str]) -> list[str]:
    return [name for name in names if (root / (name + CONFLICT)).exists()]


def _text(path: Path) -> str | None:
    return read_bytes(path).decode("utf-8-sig", errors="replace").replace("\r\n", "\n") if path.is_file() else None


def _merged(ours: str, base: str, theirs: str) -> tuple[str, bool]:
    """The merged text, with git's markers where both changed a line, and whether it has none."""
    with tempfile.TemporaryDirectory() as folder:
        texts = {"yours": ours, "before": base, "pallye": theirs}
        for name, text in texts.items():
            Path(folder, name).write_bytes(text.encode())
        try:
            done = subprocess.run(["git", "merge-file", "--stdout", *texts], cwd=folder, capture_output=True)
        except FileNotFoundError:
            return theirs, False
    return (done.stdout.decode(), not done.returncode) if 0 <= done.returncode <= _MOST_CONFLICTS else (theirs, False)


def _is_in_removed_folder(name: str, root: Path, before: Mapping[str, str]) -> bool:
    """Whether the team has removed all that was shipped in the nearest folder above a new file."""
    for folder in PurePosixPath(name).parents[:-1]:
        if earlier := [each for each in before if each.startswith(f"{folder}/")]:
            return not any((root / each).exists() for each in earlier)
    return False


def plan_merge(root: Path, before: Mapping[str, str], now: Mapping[str, str]) -> MergePlan:
    plan = MergePlan()
    for name in sorted({*before, *now}):
        base, ours, theirs = before.get(name), _text(root / name), now.get(name)
        if theirs in (base, ours) or (ours is None and (base is not None or _is_in_removed_folder(name, root, before))):
            continue
        if ours == base:
            plan.changes[name] = theirs
        # A file that pallye has dropped and the team has edited is the team's.
        elif ours is not None and theirs is not None:
            text, is_clean = _merged(ours, base or "", theirs)
            if not is_clean or "\ufffd" in ours:
                plan.conflicts[name] = text
            elif text != ours:
                plan.changes[name] = text
    return plan
