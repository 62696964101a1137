"""The two ways out: a folder, and SMTP."""

import os
import smtplib
import ssl
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from pallye_agent.app.outbox.snapshot import Snapshot
from pallye_agent.workspace.files import write_bytes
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
    server = connect(host, address.port or (465 if secure else 587), local_hostname="localhost", timeout=_SECONDS)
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
