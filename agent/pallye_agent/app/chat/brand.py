"""The page's routes for the product's photo and the brand's logo."""

import asyncio
import hashlib
import io
from typing import Literal

from fastapi import FastAPI, Request, Response

from pallye_agent.app.chat.profile import editing, save_profile
from pallye_agent.app.chat.service import ChatService
from pallye_agent.app.pages.server import PageError
from pallye_agent.checks.decks.pictures import read_picture
from pallye_agent.contracts.deliverables import Brand
from pallye_agent.workspace.campaign import Campaign
from pallye_agent.workspace.files import private_folder, read_bytes, write_bytes

Picture = Literal["photo", "logo"]


def _encoded(upload: bytes, kind: Picture) -> tuple[str, bytes]:
    """The picture written afresh, without a camera's place and time. It is named by its hash, so it never changes."""
    image, file = read_picture(io.BytesIO(upload), kind), io.BytesIO()
    if is_photo := kind == "photo" and image.getchannel("A").getextrema()[0] == 255:
        image.convert("RGB").save(file, "JPEG", quality=93, subsampling=0)
    else:
        image.save(file, "PNG", compress_level=3)
    return f"{kind}-{hashlib.sha256(file.getvalue()).hexdigest()[:12]}.{'jpg' if is_photo else 'png'}", file.getvalue()


def _use(campaign: Campaign, kind: Picture, name: str | None) -> None:
    brand = (campaign.profile.brand or Brand()).model_copy(update={kind: name})
    save_profile(campaign, campaign.profile.model_copy(update={"brand": brand}))


def brand_routes(app: FastAPI, service: ChatService) -> None:
    def keep(room: str, kind: Picture, upload: bytes) -> None:
        name, content = _encoded(upload, kind)
        with editing(service, room) as campaign:
            write_bytes(private_folder(campaign.brand_folder) / name, content)
            _use(campaign, kind, name)

    @app.post("/rooms/{room}/brand/{kind}")
    async def upload_picture(room: str, kind: Picture, request: Request) -> dict[str, str]:
        await asyncio.to_thread(keep, room, kind, await request.body())
        return {"said": "올렸습니다."}

    @app.post("/rooms/{room}/brand/{kind}/remove")
    def remove_picture(room: str, kind: Picture) -> dict[str, str]:
        # The file stays, since a message that awaits approval is checked with it.
        with editing(service, room) as campaign:
            _use(campaign, kind, None)
        return {"said": "카드뉴스에서 뺐습니다."}

    @app.get("/rooms/{room}/brand/{kind}")
    def show_picture(room: str, kind: Picture) -> Response:
        campaign = service.campaign(room)
        if not (name := getattr(campaign.profile.brand, kind, None)):
            raise PageError("올린 그림이 없습니다.")
        media_type = "image/png" if name.endswith(".png") else "image/jpeg"
        return Response(read_bytes(campaign.brand_folder / name), media_type=media_type)
