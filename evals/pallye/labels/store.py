"""An answer as a rater saw it, their label on it, and golden/labels/, which has one append-only file a rater."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime

from pallye.suite.case import Split
from pallye_agent.contracts.base import Name, Text
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.evidence import ROOM_EVIDENCE
from pallye_agent.contracts.facts import Binding
from pallye_agent.judge.input import JudgeInput
from pallye_agent.workspace.files import (
    DataFile,
    append_lines,
    digest,
    private_folder,
    read_json,
    read_lines,
    read_text,
    until_changed,
    write_json,
)
from pallye_agent.workspace.rubric import Rubric
from pallye_agent.workspace.world import WorldState

Origin = Literal["run", "live", "scripted"]
Kind = Literal["human", "model"]
Draw = Literal["random", "targeted"]
Use = Literal["use", "fix", "reject", "unsure"]


class Item(DataFile):
    # A golden case or a conversation. Answers that share one count once.
    case: Text
    origin: Origin
    agent: str = ""
    split: Split | None = None
    campaign: str = ""
    goal: str = ""
    # For a live answer: the world that it was given in.
    stamp: WorldState | None = None
    dimensions: list[Name]
    passed_code: bool = True
    # What the judge of its run gave it.
    graded: dict[Name, int] = {}
    exhibit: JudgeInput
    # Each figure of the answer.
    figures: list[Binding] = []
    # For a precedent under review: why an earlier answer could not be used. The judge is not shown this.
    objection: str = ""
    # What the marketer said before, beyond the exhibit's history.
    earlier: list[str] = []

    @property
    def id(self) -> str:
        return self.exhibit.digest

    @property
    def memory(self) -> list[str]:
        """What the agent remembered from other conversations."""
        texts = (each.text for each in self.exhibit.evidence if ROOM_EVIDENCE.get(each.id) == "memory")
        lines = (line for text in texts for line in text.splitlines()[1:] if not line.startswith("#"))
        return [line.removeprefix("- ") for line in lines]


class Label(DataFile):
    item: Name
    case: Text
    origin: Origin
    rater: Name
    kind: Kind
    draw: Draw
    at: AwareDatetime
    use: Use | None = None
    # None is "cannot tell".
    scores: dict[Name, Literal[1, 2, 3, 4, 5] | None] = {}
    # Those of the None scores that are "does not apply".
    inapplicable: list[Name] = []
    # The hash of the anchors that each score was given on.
    anchors: dict[Name, str] = {}
    reasons: list[Text] = []
    note: str = ""
    # Whether it was given on the labeling page, which a spreadsheet's holder may not know of.
    on_page: bool = False

    @property
    def reason(self) -> str:
        return ", ".join(filter(None, [*self.reasons, self.note]))

    def is_on(self, rubric: Rubric) -> bool:
        """Whether the score was given on the rubric's current scale. Other edits to the rubric do not affect it."""
        return self.anchors.get(rubric.name) in scale_of(rubric)

    def score_on(self, rubric: Rubric) -> int | None:
        return score if (score := self.scores.get(rubric.name)) and self.is_on(rubric) else None


class PrivateNote(DataFile):
    """What a rater typed about a live answer. It may quote real figures, so it is kept apart from its label."""

    item: Name
    at: AwareDatetime
    note: str


def anchors_of(rubric: Rubric) -> str:
    return _hash_of(*rubric.anchors.items())


@lru_cache(maxsize=256)
def _hash_of(*anchors: tuple[int, str]) -> str:
    return digest("\n".join(text for _, text in sorted(anchors)))


def scale_of(rubric: Rubric) -> list[str]:
    """The hashes of every wording of today's scale. A statement about earlier wordings lapses at the next edit."""
    return rubric.same_scale if (today := anchors_of(rubric)) in rubric.same_scale else [today]


@until_changed
def _read_labels(path: Path) -> list[Label]:
    return read_lines(Label, path)


@until_changed
def _read_item(path: Path) -> Item:
    if (found := read_json(Item, path)).id != path.stem:
        raise InputError(f"{path}: this is no longer the answer that was labelled; restore it")
    return found


_TUNED = "tuned.txt"
_SHOWN = "shown.txt"
_PRECEDENTS = "precedents.txt"


@dataclass(frozen=True)
class LabelStore:
    folder: Path

    def history(self, rater: str = "*") -> list[Label]:
        """Every label ever given, oldest first. A merge may have put lines in any order."""
        labels = [label for path in sorted(self.folder.glob(f"{rater}.jsonl")) for label in self._read(path)]
        return sorted(labels, key=lambda label: label.at)

    def _notes_of(self, rater: str) -> Path:
        return self.folder / "private" / "notes" / f"{rater}.jsonl"

    def _read(self, path: Path) -> list[Label]:
        """One rater's labels, with the private notes that this machine has."""
        labels, private = _read_labels(path), self._notes_of(path.stem)
        notes = (
            {(each.item, each.at): each.note for each in read_lines(PrivateNote, private)} if private.exists() else {}
        )
        return [
            label.model_copy(update={"note": note}) if (note := notes.get((label.item, label.at))) else label
            for label in labels
        ]

    def current(self) -> dict[str, list[Label]]:
        """Each rater's latest label, by item, with items in the order in which labelling began."""
        latest: dict[str, dict[str, Label]] = {}
        for label in self.history():
            latest.setdefault(label.item, {})[label.rater] = label
        return {item: list(raters.values()) for item, raters in latest.items()}

    def record(self, labelled: Sequence[tuple[Item, Label]]) -> None:
        """Store each item and then its label, in that order, so that no label is ever without its answer.

        A live answer, and a note on one, go to the folder that git ignores.
        """
        for item, _ in labelled:
            folder = private_folder(self.folder / "private") if item.origin == "live" else self.folder / "answers"
            if not (folder / f"{item.id}.json").exists():
                write_json(folder / f"{item.id}.json", item)
        for rater in dict.fromkeys(label.rater for _, label in labelled):
            self._append(rater, [label for _, label in labelled if label.rater == rater])

    def _append(self, rater: str, labels: Sequence[Label]) -> None:
        if private := [label for label in labels if label.origin == "live" and label.note]:
            private_folder(self.folder / "private")
            notes = (PrivateNote(format=1, item=label.item, at=label.at, note=label.note) for label in private)
            append_lines(self._notes_of(rater), (note.model_dump_json() for note in notes))
        lines = (
            label.model_dump_json(exclude_defaults=True, exclude={"note"} if label.origin == "live" else None)
            for label in labels
        )
        append_lines(self.folder / f"{rater}.jsonl", lines)

    def item(self, item_id: str) -> Item | None:
        """Read a labelled item, or return None for a private answer that was labelled on another machine."""
        for place in ("answers", "private"):
            with suppress(FileNotFoundError):
                return _read_item(self.folder.joinpath(place, f"{item_id}.json"))
        return None

    def shown(self) -> set[str]:
        """Items that were shown as disagreements, and so may have been used to tune a judge."""
        return self._listed(_SHOWN)

    def mark_shown(self, items: Iterable[str]) -> None:
        if fresh := sorted(set(items) - self.shown()):
            append_lines(self.folder / _SHOWN, fresh)

    def tuned_on(self, dimension: str) -> set[str]:
        """The cases whose labels were used to tune this rubric."""
        return {case for name, _, case in (each.partition("/") for each in self._listed(_TUNED)) if name == dimension}

    def mark_tuned_on(self, dimension: str, cases: Iterable[str]) -> None:
        if fresh := sorted(set(cases) - self.tuned_on(dimension)):
            append_lines(self.folder / _TUNED, (f"{dimension}/{case}" for case in fresh))

    def made_precedents(self) -> set[str]:
        return self._listed(_PRECEDENTS)

    def mark_made_precedent(self, item: str) -> None:
        append_lines(self.folder / _PRECEDENTS, [item])

    def _listed(self, name: str) -> set[str]:
        return set(read_text(self.folder / name).split()) if (self.folder / name).exists() else set()
