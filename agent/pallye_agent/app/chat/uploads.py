"""A room's exports: uploading one, listing them with their totals, and removing or restoring any."""

import asyncio
import re
import tempfile
import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, count
from pathlib import Path
from threading import Lock
from typing import Annotated, Literal

from fastapi import FastAPI, Query, Request
from pydantic import Field

from pallye_agent.app.chat.forms import User
from pallye_agent.app.chat.profile import LONGEST_ROOM_TITLE, check_title_is_free
from pallye_agent.app.chat.service import ChatService
from pallye_agent.app.chat.wording import source_name
from pallye_agent.app.pages.server import NeedsConfirming, PageError
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.facts import Span
from pallye_agent.contracts.printing import label, show
from pallye_agent.data.exports import ReadOptions, read_export
from pallye_agent.data.imports import SpendInDoubt, set_removed, store
from pallye_agent.data.measures import KNOWN
from pallye_agent.data.metrics import Period, total
from pallye_agent.data.query import DataQuery, run_query
from pallye_agent.data.repeats import Repeats
from pallye_agent.workspace.campaign import Campaign
from pallye_agent.workspace.imports.data import CampaignData
from pallye_agent.workspace.imports.report import read_report
from pallye_agent.workspace.imports.stored import ImportStep, Origin, Overlap
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.tables.values import DateOrder
from pallye_agent.workspace.world import find_campaign

LARGEST_UPLOAD = 50 * 2**20
_MOST_LISTED = 30
# Held from finding a new room's name free until the room exists.
_naming = Lock()


class Upload(Strict):
    # A room's ID or, with `new`, the title of a room to make.
    room: str
    name: str = Field(max_length=300)
    new: bool = False
    currency: str | None = None
    vat: Literal["included", "excluded"] | None = None
    date_order: DateOrder | None = None
    overlap: Overlap | None = None
    repeats: Repeats | None = None


class Insistence(Strict):
    anyway: bool = False


def _totals(data: CampaignData) -> dict[str, str]:
    """The sums to check against the ad manager, under the export's own names."""
    sums = [name for name in data.measures if name in KNOWN and name != "reach"]
    totals = run_query(data, DataQuery(Period(*data.period), measures=sums)).total.now
    headers = {name: header for entry in data.entries for name, header in entry.headers.items() if header != name}
    return {
        headers.get(name, label(name)): f"{value:,.2f}".removesuffix(".00")
        for name in sums
        if (value := totals.number(name)) is not None
    }


def _room_id(campaigns: Path, title: str, is_new: bool) -> str:
    """An ID made from the title. A room that has been renamed keeps its own, so a new one may need a number."""
    stem = re.sub(r"[^\w-]+", "-", title).strip("-")[: 60 if is_new else 64] or "campaign"
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(name for name in names if not (is_new and (campaigns / name).exists()))


def take_upload(workspace: Workspace, user: str, upload: Upload, content: bytes) -> tuple[str, str]:
    """Import an uploaded export. Returns the room's ID and a message for the user, or raises PageError."""
    name, title = (unicodedata.normalize("NFC", text).strip() for text in (upload.name, upload.room))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / ("export" + re.sub(r"[^.\w]", "", Path(name).suffix)[:6])
        path.write_bytes(content)
        try:
            given = upload.model_dump(include={"currency", "vat", "date_order", "repeats"})
            export = replace(read_export(path, ReadOptions(workspace.platforms, **given)), path=Path(name))
            with _naming:
                new_title = (title[:LONGEST_ROOM_TITLE] or "새 캠페인") if upload.new else None
                if new_title:
                    check_title_is_free(workspace.campaigns, new_title)
                room = _room_id(workspace.campaigns, title, upload.new)
                stored = store([export], workspace.campaigns, room, new_title, upload.overlap, by=user)
        except InputError as error:
            cause = error.korean or f"파일을 읽지 못했습니다. {str(error).replace(str(path), name)}"
            raise PageError(f"{cause} 이 파일은 저장하지 않았습니다.") from error
    if stored.unchanged:
        return room, "이미 올린 파일이라 바뀐 것이 없습니다."
    figures = ", ".join(f"{header} {value}" for header, value in _totals(stored.read).items())
    said = f"{export.rows:,}행을 읽었습니다. 광고 관리자의 합계와 맞춰 보세요: {figures}."
    return room, said + (f" 같은 날짜의 예전 {stored.replaced:,}행을 대신합니다." if stored.replaced else "")


@dataclass(frozen=True)
class ListedUpload:
    number: int
    is_removed: bool
    origin: Origin | None
    sources: str
    period: Span
    overlap: str | None
    # Empty if its rows cannot be read.
    totals: dict[str, str]


@lru_cache(maxsize=4096)
def _step_totals(step: ImportStep, *digests: str) -> dict[str, str]:
    return _totals(CampaignData([read_report(path, entry) for path, entry in step.reports.items()]))


def list_uploads(campaign: Campaign, before: int | None) -> tuple[list[ListedUpload], bool]:
    """The latest steps before this number, however they were imported, and whether there are earlier ones."""
    steps, listed = [step for step in campaign.steps if before is None or step.number < before], []
    for step in reversed(steps[-_MOST_LISTED:]):
        entries = list(step.reports.values())
        try:
            totals = _step_totals(step, *(entry.digest for entry in entries))
        except InputError:
            totals = {}
        sources = ", ".join(dict.fromkeys(source_name(entry.source) for entry in entries))
        period = Span(min(entry.start for entry in entries), max(entry.end for entry in entries))
        overlap = None if entries[0].is_shop else entries[0].overlap
        listed.append(ListedUpload(step.number, step.is_removed, step.origin, sources, period, overlap, totals))
    return listed, len(steps) > len(listed)


def _spend_now(campaigns: Path, room: str) -> str:
    if not (campaign := find_campaign(campaigns, room)).imports:
        return "이제 남은 보고서가 없습니다."
    return f"이제 광고비 합계는 {show('spend', total(campaign.rows, 'spend'), campaign.currency)}입니다."


def upload_routes(app: FastAPI, service: ChatService) -> None:
    @app.post("/upload")
    async def upload(user: User, request: Request, about: Annotated[Upload, Query()]) -> dict[str, str]:
        room, said = await asyncio.to_thread(take_upload, service.workspace, user, about, await request.body())
        return {"room": room, "said": said}

    @app.post("/rooms/{room}/uploads/{number}/{action}")
    def change(room: str, number: int, action: Literal["remove", "restore"], form: Insistence) -> dict[str, str]:
        campaigns, removed = service.workspace.campaigns, action == "remove"
        try:
            set_removed(campaigns, room, number, removed, form.anyway)
        except SpendInDoubt as doubt:
            raise NeedsConfirming(
                f"이렇게 하면 다른 보고서와 어긋나, 광고비가 두 번 잡히거나 달라질 수 있습니다. {doubt.korean} "
                f"그래도 {'뺄까요' if removed else '되살릴까요'}?"
            ) from doubt
        return {"said": f"보고서를 {'뺐습니다' if removed else '되살렸습니다'}. {_spend_now(campaigns, room)}"}
