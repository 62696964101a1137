"""Sending. A worker holds a message's lock while it has it, and the system frees the lock if the worker dies."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime

from filelock import FileLock, Timeout

from pallye_agent.app.outbox.snapshot import DeliveryReceipt, Snapshot, compose, policy_version
from pallye_agent.app.outbox.store import Message, MessageEvent, Outbox
from pallye_agent.app.outbox.transport import NotSent, Transport
from pallye_agent.workspace.files import append_lines, read_lines
from pallye_agent.workspace.layout import Workspace


@contextmanager
def _claim(outbox: Outbox, name: str) -> Iterator[bool]:
    lock = FileLock(outbox.folder / "locks" / name[:16], blocking=False)
    try:
        lock.acquire()
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        lock.release()


def _log_receipts(outbox: Outbox) -> None:
    """Whatever the database calls sent, and the log lacks."""
    path = outbox.folder / "receipts.jsonl"
    with FileLock(outbox.folder / "locks" / "log"):
        logged = (
            {receipt.approved_snapshot_id for receipt in read_lines(DeliveryReceipt, path)} if path.exists() else set()
        )
        receipts = (outbox.get(name).receipt for name in outbox.names("sent") if name not in logged)
        if lines := [receipt.model_dump_json() for receipt in receipts if receipt]:
            append_lines(path, lines)


def recover(outbox: Outbox) -> None:
    """Account for workers that died. What one may have sent is left for a person to decide."""
    for name in outbox.names("sending"):
        with _claim(outbox, name) as abandoned:
            if abandoned:
                outbox.move(
                    name, ["sending"], MessageEvent.now("uncertain", "outbox", "the worker stopped while sending")
                )
    if outbox.names("sent"):
        _log_receipts(outbox)


@dataclass(frozen=True)
class Worker:
    workspace: Workspace
    transport: Transport
    name: str = field(default_factory=lambda: f"{socket.gethostname()}:{os.getpid()}")

    @property
    def _outbox(self) -> Outbox:
        return Outbox(self.workspace.outbox)

    def _attempt(self, name: str, snapshot: Snapshot, receipt: DeliveryReceipt) -> None:
        outbox, handing_over = self._outbox, False
        try:
            with self.transport(name, snapshot) as hand_over:
                message = compose(snapshot, receipt, datetime.now(UTC))
                # It may have been withdrawn meanwhile.
                if handing_over := outbox.move(
                    name, ["queued"], MessageEvent.now("sending", self.name, receipt=receipt)
                ):
                    hand_over(message)
            ending = MessageEvent.now(
                "sent", self.name, receipt=receipt.model_copy(update={"sent_at": datetime.now(UTC)})
            )
        except NotSent as error:
            ending = MessageEvent.now("failed" if error.lasting else "queued", self.name, str(error), receipt=receipt)
        except OSError as error:
            ending = MessageEvent.now(
                "uncertain" if handing_over else "queued", self.name, str(error)[:300], receipt=receipt
            )
        if handing_over or ending.state != "sent":
            outbox.move(name, ["sending" if handing_over else "queued"], ending)

    def _deliver(self, message: Message) -> None:
        approved, version = message.approved, policy_version(self.workspace)
        if message.snapshot is None or approved is None or approved.approval is None:
            self._outbox.move(
                message.id, ["queued"], MessageEvent.now("refused", self.name, "it is not a snapshot that was approved")
            )
        elif approved.approval.policy_version != version:
            self._outbox.move(
                message.id, ["queued"], MessageEvent.now("awaiting", self.name, "the policy has changed since approval")
            )
        else:
            receipt = DeliveryReceipt(
                run_id=message.snapshot.run_id,
                draft_hash=message.snapshot.draft_hash,
                approved_snapshot_id=message.id,
                approved_at=approved.at,
                policy_version=version,
                worker=self.name,
                delivery_attempt=1 + (message.receipt.delivery_attempt if message.receipt else 0),
            )
            self._attempt(message.id, message.snapshot, receipt)

    def send_queued(self) -> list[str]:
        """One attempt at each queued message that no other worker has. Returns those that it took up."""
        outbox, taken = self._outbox, []
        recover(outbox)
        for name in outbox.names("queued"):
            with _claim(outbox, name) as mine:
                if mine and (message := outbox.get(name)).state == "queued":
                    self._deliver(message)
                    taken.append(name)
        recover(outbox)
        return taken
