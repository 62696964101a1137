"""The outbox's database. A message is a snapshot and an append-only event log, whose last event gives its state."""

import sqlite3
from collections.abc import Collection
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, ValidationError

from pallye_agent.app.outbox.snapshot import DeliveryReceipt, Snapshot, hash_of
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import transaction

State = Literal["awaiting", "queued", "sending", "sent", "uncertain", "failed", "refused", "withdrawn"]
STATES: dict[State, str] = {
    "awaiting": "승인 대기",
    "queued": "발송 대기",
    "sending": "보내는 중",
    "sent": "보냄",
    "uncertain": "보내졌는지 불확실",
    "failed": "발송 실패",
    "refused": "승인한 내용과 달라 거부됨",
    "withdrawn": "철회됨",
}
_SCHEMA = """
CREATE TABLE IF NOT EXISTS snapshots (
    id TEXT PRIMARY KEY, campaign TEXT NOT NULL, state TEXT NOT NULL, content TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS events (number INTEGER PRIMARY KEY, snapshot TEXT NOT NULL, body TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS events_by_snapshot ON events (snapshot);
CREATE INDEX IF NOT EXISTS snapshots_by_state ON snapshots (state, campaign, id);
"""


class MessageApproval(Strict):
    snapshot: str
    policy_version: str
    # The criteria for a person that the approver confirmed.
    confirmed: list[str] = []


class MessageEvent(Strict):
    at: AwareDatetime
    state: State
    by: str
    detail: str = ""
    approval: MessageApproval | None = None
    receipt: DeliveryReceipt | None = None

    @classmethod
    def now(
        cls, state: State, by: str, detail: str = "", **more: MessageApproval | DeliveryReceipt | None
    ) -> "MessageEvent":
        return cls.model_validate({"at": datetime.now(UTC), "state": state, "by": by, "detail": detail} | more)


class Message(Strict):
    id: str
    state: State
    # None if what is stored no longer has this hash.
    snapshot: Snapshot | None
    story: list[MessageEvent]

    @property
    def approved(self) -> MessageEvent | None:
        return next((e for e in reversed(self.story) if e.approval and e.approval.snapshot == self.id), None)

    @property
    def receipt(self) -> DeliveryReceipt | None:
        """The receipt of the latest delivery attempt, if any."""
        return next((event.receipt for event in reversed(self.story) if event.receipt), None)


@dataclass(frozen=True)
class Outbox:
    folder: Path

    def _transaction(self) -> AbstractContextManager[sqlite3.Connection]:
        return transaction(self.folder / "outbox.db", _SCHEMA)

    def add(self, snapshot: Snapshot, by: str) -> str:
        """Store a snapshot once and return its ID. An edit withdraws the message it replaces, or raises InputError."""
        name = hash_of(content := snapshot.model_dump_json(exclude_defaults=True))
        with self._transaction() as database:
            if database.execute(
                "INSERT OR IGNORE INTO snapshots VALUES (?, ?, 'awaiting', ?)", (name, snapshot.campaign, content)
            ).rowcount:
                _move(database, name, ["awaiting"], MessageEvent.now("awaiting", by))
                replaced = MessageEvent.now("withdrawn", by, f"replaced by {name[:12]}")
                if snapshot.replaces and not _move(
                    database, snapshot.replaces, ["awaiting", "queued", "failed", "withdrawn"], replaced
                ):
                    raise InputError(
                        "that message has been sent, or may have been", "이미 보냈거나 보내는 중이라 고칠 수 없습니다."
                    )
        return name

    def move(self, name: str, expected: Collection[State], event: MessageEvent) -> bool:
        """Append `event` and take its state. Returns False, with nothing changed, unless the state is in `expected`."""
        with self._transaction() as database:
            return _move(database, name, expected, event)

    def names(self, *states: State, campaign: str | None = None) -> list[str]:
        if not (self.folder / "outbox.db").exists():
            return []
        with self._transaction() as database:
            rows = database.execute(
                "SELECT rowid, state, campaign, id FROM snapshots INDEXED BY snapshots_by_state"
            ).fetchall()
        return [
            name
            for _, state, of, name in sorted(map(tuple, rows))
            if state in (states or STATES) and campaign in (None, of)
        ]

    def find(self, start: str) -> Message:
        found = [name for name in self.names() if start and name.startswith(start)]
        if len(found) != 1:
            raise InputError(
                f"{len(found) or 'no'} messages have an ID that starts with {start!r}", "없는 메시지입니다."
            )
        return self.get(found[0])

    def get(self, name: str) -> Message:
        with self._transaction() as database:
            state, content = database.execute("SELECT state, content FROM snapshots WHERE id = ?", (name,)).fetchone()
            story = database.execute("SELECT body FROM events WHERE snapshot = ? ORDER BY number", (name,)).fetchall()
        try:
            snapshot = Snapshot.model_validate_json(content) if hash_of(content) == name else None
        except ValidationError:
            snapshot = None
        return Message(
            id=name, state=state, snapshot=snapshot, story=[MessageEvent.model_validate_json(body) for (body,) in story]
        )


def _move(database: sqlite3.Connection, name: str, expected: Collection[State], event: MessageEvent) -> bool:
    change = f"UPDATE snapshots SET state = ? WHERE id = ? AND state IN ({', '.join('?' * len(expected))})"
    if moved := bool(database.execute(change, (event.state, name, *expected)).rowcount):
        database.execute(
            "INSERT INTO events (snapshot, body) VALUES (?, ?)", (name, event.model_dump_json(exclude_defaults=True))
        )
    return moved
