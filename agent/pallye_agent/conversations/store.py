"""Conversations, in one SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from secrets import token_hex

from pydantic import AwareDatetime

from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.errors import InputError
from pallye_agent.workspace.files import private_folder
from pallye_agent.world.world import Stamp

_FORMAT = 1
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS conversations (id TEXT PRIMARY KEY, campaign TEXT NOT NULL, title TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS turns (
    number INTEGER PRIMARY KEY, id TEXT UNIQUE NOT NULL,
    conversation TEXT NOT NULL REFERENCES conversations, body TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS turns_by_conversation ON turns (conversation);
PRAGMA user_version = {_FORMAT};
"""


class Turn(Strict):
    id: str
    conversation: str
    at: AwareDatetime
    # The models that answered.
    agent: str
    stamp: Stamp
    record: TurnRecord


@dataclass(frozen=True)
class Conversations:
    folder: Path

    @property
    def path(self) -> Path:
        return self.folder / "conversations.db"

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        private_folder(self.folder)
        try:
            with closing(sqlite3.connect(self.path, timeout=30)) as database, database:
                version = database.execute("PRAGMA user_version").fetchone()[0]
                if version > _FORMAT:
                    raise InputError(f"{self.path}: written by a later version of pallye")
                if not version:
                    database.executescript(_SCHEMA)
                yield database
        except sqlite3.DatabaseError as error:
            raise OSError(f"{self.path}: {error}") from error

    def start(self, campaign: str, title: str) -> str:
        name = token_hex(6)
        with self._transaction() as database:
            database.execute("INSERT INTO conversations VALUES (?, ?, ?)", (name, campaign, title))
        return name

    def add(self, conversation: str, agent: str, stamp: Stamp, record: TurnRecord) -> Turn:
        turn = Turn(
            id=token_hex(6), conversation=conversation, at=datetime.now(UTC), agent=agent, stamp=stamp, record=record
        )
        with self._transaction() as database:
            row = (turn.id, conversation, turn.model_dump_json(exclude_defaults=True))
            database.execute("INSERT INTO turns (id, conversation, body) VALUES (?, ?, ?)", row)
        return turn

    def turns(self, conversation: str) -> list[Turn]:
        with self._transaction() as database:
            rows = database.execute("SELECT body FROM turns WHERE conversation = ? ORDER BY number", (conversation,))
            return [Turn.model_validate_json(body) for (body,) in rows]

    def latest(self, most: int) -> list[str]:
        """The conversations that were spoken in last."""
        if not self.path.exists():
            return []
        with self._transaction() as database:
            query = "SELECT conversation FROM turns GROUP BY conversation ORDER BY max(number) DESC LIMIT ?"
            return [name for (name,) in database.execute(query, (most,))]
