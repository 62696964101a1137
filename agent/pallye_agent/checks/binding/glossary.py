"""The word lists that binding uses: the shipped glossary, and a workspace's additions."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import PositiveInt

from pallye_agent.contracts.base import Strict, Text
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.text import squeezed
from pallye_agent.workspace.files import DataFile, read_yaml

_SHIPPED = Path(__file__).with_name("glossary.yaml")
# These are looked for beside a figure or a direction, and nowhere else.
_BESIDE = (
    "about",
    "over",
    "just_over",
    "under",
    "near",
    "exceeds",
    "meets",
    "falls_short",
    "first",
    "counted",
    "superlative",
    "certain",
    "common",
    "things",
    "denied",
    "doubted",
    "with_vat",
    "less_vat",
    "supposed",
    "all_clicks",
    "watched",
)


class MetricEntry(Strict):
    names: list[Text] = []
    # Words that name it straight after a figure, as in 300만 원을 썼다.
    verbs: list[Text] = []
    # Whether the subjects' values, and the days', add up to the whole.
    adds: bool = False
    # Whether people set it, so that a figure for a future period is no forecast.
    setting: bool = False
    ratio: tuple[Text, Text] | None = None
    # Whether a ratio is written as a count, as a frequency is: 3.2회.
    counted: bool = False
    per: PositiveInt = 1
    better: Literal["higher", "lower"] | None = None


_UNKNOWN = MetricEntry()


class GlossaryFile(DataFile):
    metrics: dict[Text, MetricEntry] = {}
    subjects: dict[Text, list[Text]] = {}
    words: dict[str, list[Text]] = {}


def any_of(words: Iterable[str]) -> str:
    """Return a regex for the longest of these words, spaced or not. It is a trie, so more words do not slow it."""
    branches: dict[str, list[str]] = {}
    spelled = {squeezed(word) for word in words}
    for word in sorted(spelled - {""}):
        branches.setdefault(word[0], []).append(word[1:])
    options = [
        re.escape(first) + (f"(?: ?{any_of(rests)}){'?' if '' in rests else ''}" if any(rests) else "")
        for first, rests in branches.items()
    ]
    return f"(?:{'|'.join(options) or '(?!)'})"


class Glossary:
    def __init__(self, files: Iterable[GlossaryFile]) -> None:
        self.metrics: dict[str, MetricEntry] = {}
        self.subjects: dict[str, list[str]] = {}
        self.words: dict[str, list[str]] = {}
        for file in files:
            for key, entry in file.metrics.items():
                old = self.metrics.get(key, MetricEntry(names=[key]))
                joined = {"names": old.names + entry.names, "verbs": old.verbs + entry.verbs}
                self.metrics[key] = old.model_copy(update=entry.model_dump(exclude_unset=True) | joined)
            for name, aliases in file.subjects.items():
                self.subjects.setdefault(squeezed(name), []).extend(aliases)
            for role, words in file.words.items():
                self.words.setdefault(role, []).extend(words)
        self.ratios = {key: entry.ratio for key, entry in self.metrics.items() if entry.ratio}
        self.named = _inverted((key, entry.names) for key, entry in self.metrics.items())
        self.verbs = _inverted((key, entry.verbs) for key, entry in self.metrics.items())
        self.roles = _inverted((role, words) for role, words in self.words.items() if role not in _BESIDE)

    def pattern(self, role: str) -> str:
        return any_of(self.words[role])

    def key_of(self, metric: str) -> str:
        """The glossary's key for a metric as another agent names it."""
        keys = () if metric in self.metrics else self.named.get(squeezed(metric), ())
        return next(iter(keys)) if len(keys) == 1 else metric

    def unit_of(self, metric: str, unit: str) -> str:
        return "count" if self.entry(metric).counted else unit

    def entry(self, metric: str) -> MetricEntry:
        return self.metrics.get(metric) or _UNKNOWN


def _inverted(lists: Iterable[tuple[str, list[str]]]) -> dict[str, frozenset[str]]:
    keys: dict[str, frozenset[str]] = {}
    for key, words in lists:
        for word in map(squeezed, words):
            keys[word] = keys.get(word, frozenset()) | {key}
    return keys


@cache
def _shipped_file() -> GlossaryFile:
    return read_yaml(GlossaryFile, _SHIPPED)


@cache
def shipped_glossary() -> Glossary:
    return Glossary([_shipped_file()])


@cache
def _extended(additions: str) -> Glossary:
    return Glossary([_shipped_file(), GlossaryFile.model_validate_json(additions)])


def read_glossary(path: Path) -> Glossary:
    """The shipped glossary with this file's additions, if the file exists."""
    if not path.exists():
        return shipped_glossary()
    added, roles = read_yaml(GlossaryFile, path), _shipped_file().words
    if unknown := sorted(added.words.keys() - roles.keys()):
        raise InputError(f"{path}: words.{unknown[0]}: unknown key; there is: {', '.join(roles)}")
    if not (added.metrics or added.subjects or added.words):
        return shipped_glossary()
    return _extended(added.model_dump_json(exclude_unset=True))
