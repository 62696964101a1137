"""Conversations, users' tokens and the memories that await confirmation, in one SQLite file."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from secrets import token_hex, token_urlsafe
from typing import Any

from pydantic import AwareDatetime

from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.memory import MemoryProposal
from pallye_agent.contracts.record import Finding, TurnRecord
from pallye_agent.workspace.files import transaction
from pallye_agent.workspace.world import WorldState

# How many earlier exchanges a turn is shown.
HISTORY = 10
LONGEST_TITLE = 60
_LATEST_CONVERSATIONS = 500
_TEXT = "json_extract(body, '$.record.question') || ' ' || coalesce(json_extract(body, '$.record.answer'), '')"
_SCHEMA = """
CREATE TABLE IF NOT EXISTS users (name TEXT PRIMARY KEY, token TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS conversations (
    id TEXT PRIMARY KEY, user TEXT NOT NULL, campaign TEXT NOT NULL, title TEXT NOT NULL, spoken TEXT NOT NULL,
    turns INTEGER NOT NULL DEFAULT 0, recollected INTEGER NOT NULL DEFAULT 0, ended INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS turns (
    number INTEGER PRIMARY KEY, id TEXT UNIQUE NOT NULL, conversation TEXT NOT NULL, body TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS waiting (
    id TEXT PRIMARY KEY, user TEXT NOT NULL, campaign TEXT NOT NULL, body TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS turns_by_conversation ON turns (conversation);
"""


class Conversation(Strict):
    id: str
    user: str
    campaign: str
    title: str
    spoken: AwareDatetime
    turns: int
    # How many of its turns the memory role has read.
    recollected: int
    ended: bool


class StoredTurn(Strict):
    id: str
    conversation: str
    at: AwareDatetime
    # The models that answered.
    agent: str
    stamp: WorldState
    # It holds the question alone until the turn has finished.
    record: TurnRecord
    rejected: bool = False
    # Whether the user stopped it before it had an answer.
    stopped: bool = False
    # What the save gate refused after this turn.
    memory_findings: list[Finding] = []


# A conversation up to one answer.
LiveAnswer = Sequence[StoredTurn]


def _up_to(turns: Sequence[StoredTurn], number: int) -> LiveAnswer:
    return turns[max(0, number - HISTORY) : number + 1]


class SearchHit(Strict):
    conversation: Conversation
    # The latest turn that has every word, and its text. Empty if only the title has them.
    turn: str = ""
    text: str = ""


class PendingMemory(Strict):
    id: str
    turn: str
    remembrance: MemoryProposal


@dataclass(frozen=True)
class Conversations:
    folder: Path

    @property
    def path(self) -> Path:
        return self.folder / "conversations.db"

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with transaction(self.path, _SCHEMA) as database:
            # With a write-ahead log, a power cut can lose the last commits but cannot damage the file.
            if database.execute("PRAGMA journal_mode").fetchone()[0] == "wal":
                database.execute("PRAGMA synchronous = NORMAL")
            yield database

    @contextmanager
    def kept_open(self) -> Iterator[None]:
        """Write ahead to a log, so that no question waits for the disk. The last connection to close merges it."""
        with self._transaction() as database:
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("SELECT count(*) FROM users").fetchall()
            yield

    def _run(self, statement: str, *values: object) -> list[Any]:
        with self._transaction() as database:
            return database.execute(statement, values).fetchall()

    def _found(self, query: str, *values: object) -> list[Any]:
        """The same, without creating the file."""
        return self._run(query, *values) if self.path.exists() else []

    def _conversations(self, where: str, *values: object) -> list[Conversation]:
        return [Conversation(**row) for row in self._found(f"SELECT * FROM conversations WHERE {where}", *values)]

    def token_of(self, user: str) -> str:
        self._run("INSERT OR IGNORE INTO users VALUES (?, ?)", user, token_urlsafe(18))
        return str(self._run("SELECT token FROM users WHERE name = ?", user)[0][0])

    def tokens(self) -> dict[str, str]:
        """Each user's token, by name."""
        return dict(self._found("SELECT name, token FROM users ORDER BY name"))

    def revoke(self, user: str) -> None:
        self._run("DELETE FROM users WHERE name = ?", user)

    def start(self, user: str, campaign: str, title: str) -> str:
        row = (token_hex(6), user, campaign, " ".join(title.split())[:LONGEST_TITLE], datetime.now(UTC).isoformat())
        self._run("INSERT INTO conversations (id, user, campaign, title, spoken) VALUES (?, ?, ?, ?, ?)", *row)
        return row[0]

    def get(self, conversation: str) -> Conversation | None:
        return next(iter(self._conversations("id = ?", conversation)), None)

    def of(self, user: str, campaign: str) -> list[Conversation]:
        return self._conversations("user = ? AND campaign = ? ORDER BY spoken DESC", user, campaign)

    def rename(self, conversation: str, title: str) -> None:
        self._run("UPDATE conversations SET title = ? WHERE id = ?", title, conversation)

    def search(self, user: str, campaign: str | None, words: Sequence[str], most: int) -> list[SearchHit]:
        """The user's conversations, the latest first, with every word in the title or in one turn. Case is ignored."""
        in_a_turn = f"""
            SELECT id, text FROM (SELECT number, id, {_TEXT} AS text FROM turns WHERE conversation = ?)
            WHERE {" AND ".join(["instr(lower(text), lower(?))"] * len(words)) or "0"} ORDER BY number DESC LIMIT 1
        """
        hits: list[SearchHit] = []
        for each in self.of(user, campaign) if campaign else self._conversations("user = ? ORDER BY spoken DESC", user):
            if rows := self._run(in_a_turn, each.id, *words):
                hits.append(SearchHit(conversation=each, turn=rows[0]["id"], text=rows[0]["text"]))
            elif all(word.casefold() in each.title.casefold() for word in words):
                hits.append(SearchHit(conversation=each))
            if len(hits) == most:
                break
        return hits

    def unread_by_memory(self, idle_since: datetime) -> list[Conversation]:
        return self._conversations("recollected < turns AND (ended OR spoken < ?)", idle_since.isoformat())

    def end(self, conversation: str) -> None:
        self._run("UPDATE conversations SET ended = 1 WHERE id = ?", conversation)

    def mark_read_by_memory(self, conversation: str, turns: int) -> None:
        self._run("UPDATE conversations SET recollected = ? WHERE id = ?", turns, conversation)

    def add(self, conversation: str, agent: str, stamp: WorldState, record: TurnRecord) -> StoredTurn:
        turn = StoredTurn(
            id=token_hex(4), conversation=conversation, at=datetime.now(UTC), agent=agent, stamp=stamp, record=record
        )
        with self._transaction() as database:
            while database.execute("SELECT 1 FROM turns WHERE id = ?", (turn.id,)).fetchone():
                turn.id = token_hex(4)
            row = (turn.id, conversation, turn.model_dump_json(exclude_defaults=True))
            database.execute("INSERT INTO turns (id, conversation, body) VALUES (?, ?, ?)", row)
            spoken = (turn.at.isoformat(), conversation)
            database.execute("UPDATE conversations SET spoken = ?, turns = turns + 1, ended = 0 WHERE id = ?", spoken)
        return turn

    def amend(self, turn_id: str, **changes: object) -> None:
        with self._transaction() as database:
            database.execute("BEGIN IMMEDIATE")
            [body] = database.execute("SELECT body FROM turns WHERE id = ?", (turn_id,)).fetchone()
            amended = StoredTurn.model_validate_json(body).model_copy(update=changes)
            database.execute(
                "UPDATE turns SET body = ? WHERE id = ?", (amended.model_dump_json(exclude_defaults=True), turn_id)
            )

    def turns(self, conversation: str, last: int = -1) -> list[StoredTurn]:
        rows = self._run(
            "SELECT body FROM turns WHERE conversation = ? ORDER BY number DESC LIMIT ?", conversation, last
        )
        return [StoredTurn.model_validate_json(body) for (body,) in reversed(rows)]

    def last_answered(self, most: int) -> list[StoredTurn]:
        """The latest turns that have an answer, the latest first."""
        latest = "SELECT body FROM turns WHERE json_extract(body, '$.record.answer') != '' ORDER BY number DESC LIMIT ?"
        return [StoredTurn.model_validate_json(body) for (body,) in self._found(latest, most)]

    def answer(self, turn_id: str) -> LiveAnswer:
        """The conversation up to this turn, or nothing unless there is such a turn with an answer."""
        rows = self._found("SELECT conversation FROM turns WHERE id = ?", turn_id)
        turns = [turn for (conversation,) in rows for turn in self.turns(conversation) if turn.record.answer]
        return next((_up_to(turns, number) for number, turn in enumerate(turns) if turn.id == turn_id), [])

    def latest_answers(self, since: datetime | None = None) -> list[LiveAnswer]:
        answers: list[LiveAnswer] = []
        for conversation in self._conversations("turns > 0 ORDER BY spoken DESC LIMIT ?", _LATEST_CONVERSATIONS):
            turns = [turn for turn in self.turns(conversation.id) if turn.record.answer]
            recent = (number for number, turn in enumerate(turns) if since is None or turn.at >= since)
            answers += [_up_to(turns, number) for number in recent]
        return answers

    def add_waiting(self, user: str, campaign: str, waiting: PendingMemory) -> None:
        self._run(
            "INSERT OR IGNORE INTO waiting VALUES (?, ?, ?, ?)", waiting.id, user, campaign, waiting.model_dump_json()
        )

    def waiting(self, user: str, campaign: str) -> dict[str, PendingMemory]:
        rows = self._run("SELECT id, body FROM waiting WHERE user = ? AND campaign = ? ORDER BY rowid", user, campaign)
        return {name: PendingMemory.model_validate_json(body) for name, body in rows}

    def settle(self, waiting_id: str) -> None:
        self._run("DELETE FROM waiting WHERE id = ?", waiting_id)
