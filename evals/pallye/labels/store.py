"""golden/labels/: one append-only file a rater, and the answers that they saw."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pallye.labels.label import Item, Label
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import (
    append_lines,
    private_folder,
    read_json,
    read_lines,
    read_text,
    write_json,
)

_SHOWN = "shown.txt"
_PRECEDENTS = "precedents.txt"


@dataclass(frozen=True)
class LabelStore:
    folder: Path

    def history(self, rater: str = "*") -> list[Label]:
        """Every label ever given, oldest first. A merge may have put lines in any order."""
        labels = [label for path in sorted(self.folder.glob(f"{rater}.jsonl")) for label in read_lines(Label, path)]
        return sorted(labels, key=lambda label: label.at)

    def current(self) -> dict[str, list[Label]]:
        """Each rater's latest label, by item, with items in the order in which labelling began."""
        latest: dict[str, dict[str, Label]] = {}
        for label in self.history():
            latest.setdefault(label.item, {})[label.rater] = label
        return {item: list(raters.values()) for item, raters in latest.items()}

    def record(self, labelled: Sequence[tuple[Item, Label]]) -> None:
        """The answer goes first, so that no label is ever without it."""
        for item, _ in labelled:
            # A live answer holds campaign data.
            folder = private_folder(self.folder / "private") if item.origin == "live" else self.folder / "answers"
            if not (folder / f"{item.id}.json").exists():
                write_json(folder / f"{item.id}.json", item)
        for rater in dict.fromkeys(label.rater for _, label in labelled):
            lines = (label.model_dump_json(exclude_defaults=True) for _, label in labelled if label.rater == rater)
            append_lines(self.folder / f"{rater}.jsonl", lines)

    def item(self, item_id: str) -> Item | None:
        """None for a private answer that was labelled on another machine."""
        for path in (self.folder / place / f"{item_id}.json" for place in ("answers", "private")):
            if path.exists():
                if (found := read_json(Item, path)).id != item_id:
                    raise InputError(f"{path}: this is no longer the answer that was labelled; restore it")
                return found
        return None

    def shown(self) -> set[str]:
        """Items that were shown as disagreements, and so may have been used to tune a judge."""
        return self._listed(_SHOWN)

    def mark_shown(self, items: Iterable[str]) -> None:
        if fresh := sorted(set(items) - self.shown()):
            append_lines(self.folder / _SHOWN, fresh)

    def made_precedents(self) -> set[str]:
        return self._listed(_PRECEDENTS)

    def mark_made_precedent(self, item: str) -> None:
        append_lines(self.folder / _PRECEDENTS, [item])

    def _listed(self, name: str) -> set[str]:
        return set(read_text(self.folder / name).split()) if (self.folder / name).exists() else set()
