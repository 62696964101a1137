"""The immutable snapshot of a message that a person approves, and the email that is built from it."""

import base64
import hashlib
import re
from datetime import datetime
from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime
from typing import Annotated

from pydantic import AfterValidator, AwareDatetime, Field

from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.deliverables import Deliverable, Product
from pallye_agent.workspace.files import digest, read_text, yaml_files
from pallye_agent.workspace.layout import Workspace

_ADDRESS = re.compile(r"[A-Za-z0-9_%+'-]+(?:\.[A-Za-z0-9_%+'-]+)*@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*")


def _one_line(text: str) -> str:
    # An encoded word could hide a line break.
    if not text.strip() or not text.isprintable() or "=?" in text:
        raise ValueError("제목은 한 줄의 글이어야 합니다")
    return text


def _address(text: str) -> str:
    if not _ADDRESS.fullmatch(text):
        raise ValueError(f"{text[:60]!r}: 메일 주소가 아닙니다")
    return text


Address = Annotated[str, Field(max_length=254), AfterValidator(_address)]


class Attachment(Strict):
    name: Annotated[str, Field(pattern=r"^[\w.-]+\.png$")]
    base64: str


class Snapshot(Strict):
    sender: Address
    recipients: list[Address] = Field(min_length=1, max_length=50)
    subject: Annotated[str, Field(max_length=200), AfterValidator(_one_line)]
    body: str
    attachments: list[Attachment] = []
    campaign: str
    # The turn that wrote it.
    run_id: str
    draft: Deliverable
    product: Product
    # The snapshot that this is an edit of.
    replaces: str | None = None

    @property
    def domain(self) -> str:
        return self.sender.partition("@")[2]

    @property
    def draft_hash(self) -> str:
        return hash_of(self.draft.model_dump_json(exclude_defaults=True))


class DeliveryReceipt(Strict):
    run_id: str
    draft_hash: str
    approved_snapshot_id: str
    approved_at: AwareDatetime
    policy_version: str
    worker: str
    delivery_attempt: int
    sent_at: AwareDatetime | None = None


def hash_of(stored: str) -> str:
    return hashlib.sha256(stored.encode()).hexdigest()


def policy_version(workspace: Workspace) -> str:
    """Return a hash of the advertising rules and the rubrics, as they are on disk now."""
    files = [*yaml_files(workspace.policies), *yaml_files(workspace.rubrics)]
    return digest("".join(f"{path.name}\n{read_text(path)}" for path in files))


def _set_text(message: EmailMessage, name: str, text: str) -> None:
    # EmailMessage's own folding can add or lose a space between encoded words. A line that has one may be 76 long
    # (RFC 2047); others stay longer, since a hash folded onto its own line is read back with a space before it.
    charset, width = ("us-ascii", 300) if text.isascii() else ("utf-8", 76)
    message.set_raw(name, Header(text, charset, width, name).encode())


def compose(snapshot: Snapshot, receipt: DeliveryReceipt, now: datetime) -> bytes:
    """Build the email for a snapshot. Only its headers differ from one delivery attempt to the next."""
    name, message = receipt.approved_snapshot_id, EmailMessage(SMTP.clone(max_line_length=76, refold_source="none"))
    _set_text(message, "From", snapshot.sender)
    _set_text(message, "To", ", ".join(snapshot.recipients))
    _set_text(message, "Subject", snapshot.subject)
    message["Date"], message["Message-ID"] = format_datetime(now), f"<{name[:32]}@{snapshot.domain}>"
    for key, value in receipt.model_dump(mode="json", exclude_none=True).items():
        _set_text(message, f"X-Pallye-{key.replace('_', '-').title()}", str(value))
    message.set_content(snapshot.body, cte="base64")
    for each in snapshot.attachments:
        message.add_attachment(base64.b64decode(each.base64), "image", "png", filename=each.name)
    if snapshot.attachments:
        message.set_boundary(f"pallye-{name[:32]}")
    return message.as_bytes()
