"""The immutable snapshot of a message that a person approves, and the email that is built from it."""

import base64
import hashlib
from datetime import datetime
from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime
from typing import Annotated

from pydantic import AwareDatetime, Field

from pallye_agent.app.outbox.addresses import Address, HeaderText, as_header, as_typed
from pallye_agent.checks.decks.design import Design
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.deliverables import Brand, Deliverable, Product
from pallye_agent.workspace.files import digest, read_text, yaml_files
from pallye_agent.workspace.layout import Workspace


class Attachment(Strict):
    name: Annotated[str, Field(pattern=r"^[\w.-]+\.(png|jpg)$")]
    base64: str

    @property
    def subtype(self) -> str:
        return "png" if self.name.endswith(".png") else "jpeg"


class Snapshot(Strict):
    sender: Address
    recipients: list[Address] = Field(min_length=1, max_length=50)
    subject: HeaderText
    body: str
    attachments: list[Attachment] = []
    campaign: str
    # The turn that wrote it.
    run_id: str
    draft: Deliverable
    product: Product
    # The snapshot that this is an edit of.
    replaces: str | None = None
    # The first snapshots had none of the rest. A default is not stored, so their hashes hold.
    html: str | None = None
    reply_to: Address | None = None
    # The name that goes with an address.
    names: dict[str, HeaderText] = {}
    # Which of the turn's deliverables it is.
    work: int | None = None
    # A hash of its author's edits, which shows whether they have made more since.
    edits: str = ""
    # How its slides were drawn.
    design: Design | None = None
    brand: Brand | None = None
    # The figures that its author typed, which no evidence backs.
    own_figures: list[str] = []

    def corrects(self, other: "Snapshot") -> bool:
        """Whether one of `other`'s recipients would get the same deliverable, or a rewrite under the same subject."""
        is_same = other.work in (None, self.work) if other.run_id == self.run_id else other.subject == self.subject
        shared = {*map(str.casefold, self.recipients)} & {*map(str.casefold, other.recipients)}
        return is_same and other.draft.kind == self.draft.kind and bool(shared)

    def typed(self, address: str) -> str:
        return as_typed(address, self.names.get(address, ""))

    @property
    def typed_recipients(self) -> str:
        return ", ".join(map(self.typed, self.recipients))

    @property
    def typed_reply_to(self) -> str:
        return self.typed(self.reply_to) if self.reply_to else ""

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
    for header, people in (("From", [snapshot.sender]), ("To", snapshot.recipients), ("Reply-To", [snapshot.reply_to])):
        if written := [as_header(address, snapshot.names.get(address, "")) for address in people if address]:
            message.set_raw(header, ",\n ".join(written))
    _set_text(message, "Subject", snapshot.subject)
    message["Date"], message["Message-ID"] = format_datetime(now), f"<{name[:32]}@{snapshot.domain}>"
    for key, value in receipt.model_dump(mode="json", exclude_none=True).items():
        _set_text(message, f"X-Pallye-{key.replace('_', '-').title()}", str(value))
    message.set_content(snapshot.body, cte="base64")
    if snapshot.html:
        message.add_alternative(snapshot.html, subtype="html", cte="base64")
        message.set_boundary(f"pallye-text-{name[:32]}")
    for each in snapshot.attachments:
        message.add_attachment(base64.b64decode(each.base64), "image", each.subtype, filename=each.name)
    if snapshot.attachments:
        message.set_boundary(f"pallye-{name[:32]}")
    return message.as_bytes()
