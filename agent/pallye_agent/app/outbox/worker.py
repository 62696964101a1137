"""Sending to a folder or by SMTP. A worker holds a message's lock, which the system frees if the worker dies."""

import os
import smtplib
import socket
import ssl
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock, Timeout

from pallye_agent.app.outbox.recheck import recheck
from pallye_agent.app.outbox.snapshot import DeliveryReceipt, Snapshot, compose, policy_version
from pallye_agent.app.outbox.store import SAVED_NOT_MAILED, Message, MessageEvent, Outbox
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import append_lines, read_lines, write_bytes
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.settings import is_loopback

_SECONDS = 60
# Entering it gets everything ready and delivers nothing. What it yields hands the message over.
Transport = Callable[[str, Snapshot], AbstractContextManager[Callable[[bytes], None]]]


class NotSent(Exception):
    """The message certainly did not go. Any other error while it is handed over leaves that unknown."""

    def __init__(self, cause: str, lasting: bool) -> None:
        super().__init__(cause)
        self.lasting = lasting


@contextmanager
def _to_folder(folder: Path, name: str, snapshot: Snapshot) -> Iterator[Callable[[bytes], None]]:
    def hand_over(message: bytes) -> None:
        try:
            write_bytes(folder / f"{name[:12]}.eml", message)
        except OSError as error:
            raise NotSent(str(error), lasting=False) from error

    yield hand_over


def _accepted(reply: tuple[int, bytes]) -> None:
    if not 200 <= reply[0] < 300:
        raise NotSent(f"{reply[0]} {reply[1].decode(errors='replace')}"[:300], lasting=reply[0] >= 500)


@contextmanager
def _by_smtp(url: str, name: str, snapshot: Snapshot) -> Iterator[Callable[[bytes], None]]:
    def hand_over(message: bytes) -> None:
        try:
            reply = server.data(message)
        except smtplib.SMTPDataError as error:
            raise NotSent(str(error), lasting=error.smtp_code >= 500) from error
        if reply[0] < 0:
            raise OSError("the server's reply was unreadable")
        _accepted(reply)

    address, verified = urlsplit(url), ssl.create_default_context()
    host, secure = address.hostname or "", address.scheme == "smtps"
    connect = partial(smtplib.SMTP_SSL, context=verified) if secure else smtplib.SMTP
    # Without a name for EHLO, smtplib asks DNS for one, which can take seconds.
    server = connect(host, address.port or (465 if secure else 587), local_hostname=snapshot.domain, timeout=_SECONDS)
    try:
        if not secure and not is_loopback(host):
            server.starttls(context=verified)
        server.ehlo_or_helo_if_needed()
        if user := os.environ.get("PALLYE_SMTP_USER"):
            server.login(user, os.environ.get("PALLYE_SMTP_PASSWORD", ""))
        _accepted(server.mail(snapshot.sender))
        # To all of the approved recipients, or to none.
        for recipient in snapshot.recipients:
            _accepted(server.rcpt(recipient))
        yield hand_over
    finally:
        server.close()


def transport_of(workspace: Workspace) -> Transport:
    url = workspace.settings.delivery.smtp
    return partial(_by_smtp, url) if url else partial(_to_folder, workspace.outbox / "sent")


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
    """Append to receipts.jsonl the receipt of each sent message that the file lacks."""
    path = outbox.folder / "receipts.jsonl"
    with FileLock(outbox.folder / "locks" / "log"):
        logged = (
            {receipt.approved_snapshot_id for receipt in read_lines(DeliveryReceipt, path)} if path.exists() else set()
        )
        receipts = (outbox.get(name).receipt for name in outbox.names("sent") if name not in logged)
        if lines := [receipt.model_dump_json() for receipt in receipts if receipt]:
            append_lines(path, lines)


def recover(outbox: Outbox) -> None:
    """Mark messages whose worker died while sending as uncertain, for a person to decide, and log missing receipts."""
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
                message = compose(snapshot, receipt, datetime.now(self.workspace.settings.zone))
                # It may have been withdrawn meanwhile.
                if handing_over := outbox.move(
                    name, ["queued"], MessageEvent.now("sending", self.name, receipt=receipt)
                ):
                    hand_over(message)
            detail = "" if self.workspace.settings.delivery.smtp else SAVED_NOT_MAILED
            ending = MessageEvent.now(
                "sent", self.name, detail, receipt=receipt.model_copy(update={"sent_at": datetime.now(UTC)})
            )
        except NotSent as error:
            ending = MessageEvent.now("failed" if error.lasting else "queued", self.name, str(error), receipt=receipt)
        except OSError as error:
            ending = MessageEvent.now(
                "uncertain" if handing_over else "queued", self.name, str(error)[:300], receipt=receipt
            )
        if handing_over or ending.state != "sent":
            outbox.move(name, ["sending" if handing_over else "queued"], ending)

    def _problem(self, snapshot: Snapshot) -> str:
        try:
            return next((finding.message for finding in recheck(self.workspace, snapshot)), "")
        except InputError as error:
            return error.korean or str(error)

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
        elif problem := self._problem(message.snapshot):
            held = MessageEvent.now("awaiting", self.name, f"it no longer passes the checks: {problem}")
            self._outbox.move(message.id, ["queued"], held)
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
        """Try once to send each queued message that no other worker holds, and return the IDs of those tried."""
        outbox, taken = self._outbox, []
        recover(outbox)
        for name in outbox.names("queued"):
            with _claim(outbox, name) as mine:
                if mine and (message := outbox.get(name)).state == "queued":
                    self._deliver(message)
                    taken.append(name)
        recover(outbox)
        return taken
