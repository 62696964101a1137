"""The page's routes for a room: its exports, profile, cards and memory."""

import asyncio
import re
import tempfile
import unicodedata
from pathlib import Path
from typing import Annotated, Literal

from fastapi import FastAPI, Query, Request

from pallye_agent.app.chat import memories
from pallye_agent.app.chat.forms import CardForm, MemoryEdit, Note, ProfileEdit
from pallye_agent.app.chat.messages import User
from pallye_agent.app.chat.service import ChatService
from pallye_agent.app.pages.server import PageError
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError, SearchUnavailable
from pallye_agent.contracts.memory import CAP, LayerName, MemoryEntry, MemoryLayer
from pallye_agent.data.exports import ReadOptions, read_export
from pallye_agent.data.imports import Stored, store, undo
from pallye_agent.data.measures import KNOWN
from pallye_agent.data.metrics import Period
from pallye_agent.data.query import DataQuery, run_query
from pallye_agent.data.repeats import Repeats
from pallye_agent.knowledge.index import reindex
from pallye_agent.workspace.campaign import PROFILE
from pallye_agent.workspace.files import digest, read_text, write_yaml
from pallye_agent.workspace.imports.stored import Overlap
from pallye_agent.workspace.knowledge import new_card, save_card
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.tables.values import DateOrder
from pallye_agent.workspace.world import memory_files

LARGEST_UPLOAD = 50 * 2**20


class Upload(Strict):
    room: str
    name: str
    new: bool = False
    currency: str | None = None
    vat: Literal["included", "excluded"] | None = None
    date_order: DateOrder | None = None
    overlap: Overlap | None = None
    repeats: Repeats | None = None


def _receipt(stored: Stored, rows: int) -> str:
    """What was read, with the totals to check against the ad manager."""
    data = stored.read
    sums = [name for name in data.measures if name in KNOWN and name != "reach"]
    totals, headers = (
        run_query(data, DataQuery(Period(*data.period), measures=sums)).total.now,
        data.entries[-1].headers,
    )
    figures = (
        f"{headers.get(name, name)} {value:,.2f}".removesuffix(".00")
        for name in sums
        if (value := totals.number(name)) is not None
    )
    said = f"{data.period.start}~{data.period.end}의 {rows:,}행을 읽었습니다. "
    said += f"광고 관리자의 합계와 맞춰 보세요: {', '.join(figures)}."
    return said + (f" 같은 날짜의 예전 {stored.replaced:,}행을 대신합니다." if stored.replaced else "")


def take_upload(workspace: Workspace, upload: Upload, content: bytes) -> tuple[str, str]:
    """Import an uploaded export. Returns the room's ID and a message for the user, or raises PageError."""
    title = unicodedata.normalize("NFC", upload.room).strip()[:100]
    room = re.sub(r"[^\w-]+", "-", title).strip("-")[:64]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / ("export" + re.sub(r"[^.\w]", "", Path(upload.name).suffix)[:6])
        path.write_bytes(content)
        try:
            given = upload.model_dump(include={"currency", "vat", "date_order", "repeats"})
            export = read_export(path, ReadOptions(workspace.platforms, **given))
            stored = store([export], workspace.campaigns, room, title if upload.new else None, upload.overlap)
        except InputError as error:
            cause = error.korean or f"파일을 읽지 못했습니다. {str(error).replace(str(path), upload.name)}"
            raise PageError(f"{cause} 저장된 것은 없습니다.") from error
    if stored.unchanged:
        return room, "이미 올린 파일이라 바뀐 것이 없습니다."
    return room, _receipt(stored, export.rows)


def room_routes(app: FastAPI, service: ChatService) -> None:
    @app.post("/upload")
    async def upload(request: Request, about: Annotated[Upload, Query()]) -> dict[str, str]:
        room, said = await asyncio.to_thread(take_upload, service.workspace, about, await request.body())
        return {"room": room, "said": said}

    @app.post("/heuristics")
    def add_heuristic(user: User, form: CardForm) -> dict[str, str]:
        fields = form.model_dump(exclude={"metric", "low", "high"}) | {
            "source": user,
            "written": service.today or service.workspace.settings.today(),
        }
        if (form.metric, form.low, form.high) != (None, None, None):
            if not form.metric or form.low is None or form.high is None or not -100 < form.low <= form.high:
                raise PageError(
                    "효과를 적으려면 지표, 하한, 상한을 모두 적어 주세요. 하한이 상한보다 클 수는 없습니다."
                )
            fields["effect"] = {"metric": form.metric, "low": form.low / 100, "high": form.high / 100}
        save_card(service.workspace.knowledge, new_card(fields))
        try:
            reindex(service.workspace)
        except SearchUnavailable:
            return {"said": "저장했습니다. 검색 서버에 연결하지 못해 아직 검색되지는 않습니다."}
        return {"said": "경험칙을 저장했습니다."}

    @app.post("/rooms/{room}/undo")
    def undo_upload(room: str) -> dict[str, str]:
        entry = undo(service.workspace.campaigns, room)
        return {"room": room, "said": f"{entry.start}~{entry.end} 파일을 올리기 전으로 되돌렸습니다."}

    @app.post("/rooms/{room}/profile")
    def edit_profile(user: User, room: str, edit: ProfileEdit) -> None:
        campaign = service.world(user, room).campaign
        if campaign.profile.sample:
            raise PageError("예시 캠페인은 고칠 수 없습니다.")
        product = campaign.profile.product.model_copy(update=edit.model_dump(exclude={"goal", "tone"}))
        profile = campaign.profile.model_copy(update={"goal": edit.goal, "tone": edit.tone, "product": product})
        write_yaml(campaign.folder / PROFILE, profile, exclude={"sample"})

    @app.post("/rooms/{room}/cards/{card}/result")
    async def record_result(user: User, room: str, card: str, said: Note) -> None:
        world = service.world(user, room)
        if card not in world.cards:
            raise PageError("없는 카드입니다.")
        await service.spawn(lambda: memories.record_result(service, user, world, world.cards[card], said.note.strip()))

    @app.post("/rooms/{room}/waiting/{name}/{decision}")
    async def settle(user: User, room: str, name: str, decision: str) -> None:
        if (waiting := service.conversations.waiting(user, room).get(name)) is None:
            return
        said = waiting.remembrance
        entry = MemoryEntry(said.section, said.text, said.kind, [waiting.turn])
        if decision == "keep" and not await service.spawn(
            lambda: memories.remember(service, user, room, said.layer, entry)
        ):
            raise PageError(memories.FULL)
        service.conversations.settle(name)

    @app.post("/rooms/{room}/memory/{layer}")
    def edit_memory(user: User, room: str, layer: LayerName, edit: MemoryEdit) -> None:
        file = memory_files(service.workspace.root, user, service.world(user, room).campaign.id)[layer]
        if edit.version is not None and edit.version not in file.versions:
            raise PageError("없는 판입니다.")
        text = edit.text if edit.version is None else read_text(file.versions[edit.version])
        if edit.version is None and len(text) > CAP:
            raise PageError(f"{CAP:,}자까지 쓸 수 있습니다. 지금은 {len(text):,}자입니다.")
        if digest((before := file.read()).markdown) != edit.base or not file.replace(before, MemoryLayer(text)):
            raise PageError("그 사이에 기억이 바뀌었습니다. 고친 글을 복사해 두고 새로 고침해 주세요.")
