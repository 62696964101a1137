"""The outbox's database. A message is a snapshot and an append-only event log, whose last event gives its state."""

import sqlite3
from collections.abc import Collection
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import takewhile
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
UNSENT: tuple[State, ...] = ("awaiting", "queued", "failed", "refused")
# Stored events are matched against these words, so they must not change.
SAVED_NOT_MAILED = "written to outbox/sent/ and not mailed, since delivery.smtp is not set"
_SCHEMA = """
CREATE TABLE IF NOT EXISTS snapshots (
    id TEXT PRIMARY KEY, campaign TEXT NOT NULL, state TEXT NOT NULL, content TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS events (number INTEGER PRIMARY KEY, snapshot TEXT NOT NULL, body TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS events_by_snapshot ON events (snapshot);
CREATE INDEX IF NOT EXISTS snapshots_by_state ON snapshots (state, campaign, id);
"""


class AlreadySent(InputError):
    """An earlier version of a message has gone, or may have."""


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
        """Its latest approval, unless it was withdrawn after that."""
        since = takewhile(lambda event: event.state != "withdrawn", reversed(self.story))
        return next((event for event in since if event.approval and event.approval.snapshot == self.id), None)

    @property
    def is_saved_not_mailed(self) -> bool:
        return any(event.detail == SAVED_NOT_MAILED for event in self.story)

    @property
    def authors(self) -> set[str]:
        return {event.by for event in self.story if event.state == "awaiting"}

    @property
    def receipt(self) -> DeliveryReceipt | None:
        """The receipt of the latest delivery attempt, if any."""
        return next((event.receipt for event in reversed(self.story) if event.receipt), None)


@dataclass(frozen=True)
class Outbox:
    folder: Path

    def _transaction(self) -> AbstractContextManager[sqlite3.Connection]:
        return transaction(self.folder / "outbox.db", _SCHEMA)

    def add(self, snapshot: Snapshot, by: str, despite_sent: bool = False) -> str:
        """Store a snapshot once and return its ID, withdrawing its earlier versions.

        Those are the message that it `replaces`, and any of the same deliverable to one of the same recipients.
        Raises AlreadySent if it is too late for one of them, unless the new one is to go `despite_sent`.
        """
        name = hash_of(content := snapshot.model_dump_json(exclude_defaults=True))
        with self._transaction() as database:
            database.execute("BEGIN IMMEDIATE")
            database.execute(
                "INSERT OR IGNORE INTO snapshots VALUES (?, ?, 'withdrawn', ?)", (name, snapshot.campaign, content)
            )
            # One that was withdrawn can be offered again, for a new approval.
            if not _move(database, name, ["withdrawn"], MessageEvent.now("awaiting", by)):
                return name
            earlier = [_get(database, snapshot.replaces)] if snapshot.replaces else []
            if snapshot.work is not None:
                of_turn = _of_turns(database, snapshot.campaign, [snapshot.run_id])
                earlier += (each for each in of_turn if each.snapshot and snapshot.corrects(each.snapshot))
            for each in (each for each in earlier if each.id != name):
                if each.state not in (*UNSENT, "withdrawn") and not despite_sent:
                    gone = "이미 나가서" if each.state == "sent" else "이미 나갔을 수 있어서"
                    raise AlreadySent(
                        "that message has been sent, or may have been", f"앞의 메일은 {gone} 거둘 수 없습니다."
                    )
                _move(database, each.id, UNSENT, MessageEvent.now("withdrawn", by, f"replaced by {name[:12]}"))
        return name

    def of_turns(self, campaign: str, turns: Collection[str]) -> list[Message]:
        """The messages that were made of these turns' deliverables, the oldest first."""
        with self._transaction() as database:
            return _of_turns(database, campaign, turns)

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
            return _get(database, name)


def _get(database: sqlite3.Connection, name: str) -> Message:
    state, content = database.execute("SELECT state, content FROM snapshots WHERE id = ?", (name,)).fetchone()
    story = database.execute("SELECT body FROM events WHERE snapshot = ? ORDER BY number", (name,)).fetchall()
    try:
        snapshot = Snapshot.model_validate_json(content) if hash_of(content) == name else None
    except ValidationError:
        snapshot = None
    return Message(
        id=name, state=state, snapshot=snapshot, story=[MessageEvent.model_validate_json(body) for (body,) in story]
    )


def _of_turns(database: sqlite3.Connection, campaign: str, turns: Collection[str]) -> list[Message]:
    query = f"""
        SELECT id FROM snapshots WHERE campaign = ? AND iif(json_valid(content), json_extract(content, '$.run_id'), '')
        IN ({", ".join("?" * len(turns))}) ORDER BY rowid
    """
    return [_get(database, name) for (name,) in database.execute(query, (campaign, *turns)).fetchall()]


def _move(database: sqlite3.Connection, name: str, expected: Collection[State], event: MessageEvent) -> bool:
    change = f"UPDATE snapshots SET state = ? WHERE id = ? AND state IN ({', '.join('?' * len(expected))})"
    if moved := bool(database.execute(change, (event.state, name, *expected)).rowcount):
        database.execute(
            "INSERT INTO events (snapshot, body) VALUES (?, ?)", (name, event.model_dump_json(exclude_defaults=True))
        )
    return moved
