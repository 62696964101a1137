"""Changing some keys of a rubric file, and leaving its comments and layout as the author has them."""

from collections.abc import Mapping
from dataclasses import dataclass
from difflib import unified_diff
from itertools import pairwise
from pathlib import Path

import yaml

from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import read_text, validate, yaml_files
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import Rubric


def _dumped(data: Mapping[str, object]) -> str:
    return yaml.safe_dump(dict(data), allow_unicode=True, sort_keys=False, width=1000)


def _with_keys(text: str, changes: Mapping[str, object]) -> str:
    lines, document = text.rstrip("\n").split("\n"), yaml.compose(text, yaml.SafeLoader)
    keys = [key for key, _ in document.value] if document else []
    spans = zip(keys, pairwise([*(key.start_mark.line for key in keys), len(lines)]), strict=True)
    for key, (start, end) in reversed([span for span in spans if span[0].value in changes]):
        # A comment just above the next key belongs to that key.
        while end > start + 1 and lines[end - 1].strip()[:1] in ("", "#"):
            end -= 1
        lines[start:end] = [_dumped({key.value: changes[key.value]}).rstrip("\n")]
    present = {key.value for key in keys}
    return "\n".join(lines) + "\n" + "".join(_dumped({k: v}) for k, v in changes.items() if k not in present)


def _reads_as(text: str, data: object) -> bool:
    try:
        return bool(yaml.safe_load(text) == data)
    except yaml.YAMLError:
        return False


@dataclass(frozen=True)
class RubricEdit:
    path: Path
    before: str
    after: str
    rubric: Rubric

    @classmethod
    def of(cls, workspace: Workspace, name: str, changes: Mapping[str, object]) -> "RubricEdit":
        path = next(path for path in yaml_files(workspace.rubrics) if path.stem == name)
        before = read_text(path)
        data = yaml.safe_load(before) | dict(changes)
        after = _with_keys(before.replace("\r\n", "\n"), changes)
        # A file that is not laid out a key to a line is written afresh.
        after = after if _reads_as(after, data) else _dumped(data)
        after = after.replace("\n", "\r\n") if "\r\n" in before else after
        return cls(path, before, after, validate(Rubric, data | {"name": name}, path))

    def diff(self, root: Path) -> str:
        name = self.path.relative_to(root).as_posix()
        lines = unified_diff(self.before.splitlines(), self.after.splitlines(), f"a/{name}", f"b/{name}", lineterm="")
        return "\n".join(lines)


def rubric_named(rubrics: Mapping[str, Rubric], name: str) -> Rubric:
    if name not in rubrics:
        raise InputError(f"no rubric named {name}; there is: {', '.join(rubrics)}")
    return rubrics[name]
