"""A user's edits to a deliverable. They are kept beside the turn, whose record stays as the model wrote it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pallye_agent.workspace.files import digest, transaction

_SCHEMA = """
CREATE TABLE IF NOT EXISTS edits (turn TEXT, work INTEGER, body TEXT NOT NULL, PRIMARY KEY (turn, work));
"""
# The new value of each changed field, by its path, such as `card_news.slides.0.text`.
Edits = Mapping[str, str]


@dataclass(frozen=True)
class EditStore:
    folder: Path

    def get(self, turn: str, work: int) -> dict[str, str]:
        if not (path := self.folder / "edits.db").exists():
            return {}
        with transaction(path, _SCHEMA) as database:
            row = database.execute("SELECT body FROM edits WHERE turn = ? AND work = ?", (turn, work)).fetchone()
        return dict(json.loads(row[0])) if row else {}

    def save(self, turn: str, work: int, edits: Edits) -> None:
        with transaction(self.folder / "edits.db", _SCHEMA) as database:
            database.execute("REPLACE INTO edits VALUES (?, ?, ?)", (turn, work, json.dumps(edits)))


def version_of(edits: Edits) -> str:
    return digest(json.dumps(sorted(edits.items()))) if edits else ""
