"""The page's routes for a room: its exports, profile, cards and memory."""

import asyncio
from datetime import date
from typing import Annotated

from fastapi import FastAPI, Query, Request

from pallye_agent.chat import keeping
from pallye_agent.chat.forms import CardForm, MemoryEdit, Note, ProfileEdit
from pallye_agent.chat.office import Office
from pallye_agent.chat.uploads import Upload, take_upload
from pallye_agent.chat.visitor import User
from pallye_agent.contracts.memory import LayerName
from pallye_agent.errors import SearchUnavailable
from pallye_agent.exports.store import undo
from pallye_agent.memory.files import memory_files
from pallye_agent.memory.layer import CAP, Entry, Layer
from pallye_agent.pages.server import Refused
from pallye_agent.search.index import reindex
from pallye_agent.workspace.files import digest, read_text, write_yaml
from pallye_agent.world.campaign import PROFILE
from pallye_agent.world.knowledge import new_card, save_card


def room_routes(app: FastAPI, office: Office) -> None:
    @app.post("/upload")
    async def upload(request: Request, about: Annotated[Upload, Query()]) -> dict[str, str]:
        room, said = await asyncio.to_thread(take_upload, office.workspace, about, await request.body())
        return {"room": room, "said": said}

    @app.post("/heuristics")
    def add_heuristic(user: User, form: CardForm) -> dict[str, str]:
        fields = form.model_dump(exclude={"metric", "low", "high"}) | {
            "source": user,
            "written": office.today or date.today(),
        }
        if (form.metric, form.low, form.high) != (None, None, None):
            if not form.metric or form.low is None or form.high is None or not -100 < form.low <= form.high:
                raise Refused("효과를 적으려면 지표, 하한, 상한을 모두 적어 주세요. 하한이 상한보다 클 수는 없습니다.")
            fields["effect"] = {"metric": form.metric, "low": form.low / 100, "high": form.high / 100}
        save_card(office.workspace.knowledge, new_card(fields))
        try:
            reindex(office.workspace)
        except SearchUnavailable:
            return {"said": "저장했습니다. 검색 서버에 연결하지 못해 아직 검색되지는 않습니다."}
        return {"said": "경험칙을 저장했습니다."}

    @app.post("/rooms/{room}/undo")
    def undo_upload(room: str) -> dict[str, str]:
        entry = undo(office.workspace.campaigns, room)
        return {"room": room, "said": f"{entry.start}~{entry.end} 파일을 올리기 전으로 되돌렸습니다."}

    @app.post("/rooms/{room}/profile")
    def edit_profile(user: User, room: str, edit: ProfileEdit) -> None:
        campaign = office.world(user, room).campaign
        if campaign.profile.sample:
            raise Refused("예시 캠페인은 고칠 수 없습니다.")
        product = campaign.profile.product.model_copy(update=edit.model_dump(exclude={"goal", "tone"}))
        profile = campaign.profile.model_copy(update={"goal": edit.goal, "tone": edit.tone, "product": product})
        write_yaml(campaign.folder / PROFILE, profile, exclude={"sample"})

    @app.post("/rooms/{room}/cards/{card}/result")
    async def record_result(user: User, room: str, card: str, said: Note) -> None:
        world = office.world(user, room)
        if card not in world.cards:
            raise Refused("없는 카드입니다.")
        await office.spawn(lambda: keeping.record_result(office, user, world, world.cards[card], said.note.strip()))

    @app.post("/rooms/{room}/waiting/{name}/{decision}")
    async def settle(user: User, room: str, name: str, decision: str) -> None:
        if (waiting := office.conversations.waiting(user, room).get(name)) is None:
            return
        said = waiting.remembrance
        entry = Entry(said.section, said.text, said.kind, [waiting.turn])
        if decision == "keep" and not await office.spawn(
            lambda: keeping.remember(office, user, room, said.layer, entry)
        ):
            raise Refused(keeping.FULL)
        office.conversations.settle(name)

    @app.post("/rooms/{room}/memory/{layer}")
    def edit_memory(user: User, room: str, layer: LayerName, edit: MemoryEdit) -> None:
        file = memory_files(office.workspace.root, user, office.world(user, room).campaign.id)[layer]
        if edit.version is not None and edit.version not in file.versions:
            raise Refused("없는 판입니다.")
        text = edit.text if edit.version is None else read_text(file.versions[edit.version])
        if edit.version is None and len(text) > CAP:
            raise Refused(f"{CAP:,}자까지 쓸 수 있습니다. 지금은 {len(text):,}자입니다.")
        if digest((before := file.read()).markdown) != edit.base or not file.replace(before, Layer(text)):
            raise Refused("그 사이에 기억이 바뀌었습니다. 고친 글을 복사해 두고 새로 고침해 주세요.")
