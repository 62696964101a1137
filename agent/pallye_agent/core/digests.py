"""Having a multimodal model write a trend digest. The model can add a risk flag and can never clear one."""

import asyncio
import json
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from inspect_ai.model import ChatMessage, ChatMessageSystem, ChatMessageUser, Content, ContentImage, ContentText, Model
from pydantic import Field

from pallye_agent.contracts.base import Strict, Text
from pallye_agent.knowledge.media import Material, content_hash, read_material
from pallye_agent.knowledge.trends import TrendStore, stage_policy, trend_id
from pallye_agent.models.calls import ask_for
from pallye_agent.workspace.files import digest, read_text
from pallye_agent.workspace.knowledge import Digest


class DigestDraft(Strict):
    title: Text = Field(description="트렌드의 이름.")
    what_happens: Text = Field(description="화면에서 무엇이 어떤 순서로 일어나는지.")
    why_it_spread: Text
    how_to_use: Text = Field(description="뷰티·식품 브랜드가 쓰는 법. 첫 3초를 포함합니다.")
    keywords: list[Text] = Field(
        max_length=20, description="마케터가 검색할 만한 다른 말 열 개쯤. 업계 용어, 줄임말, 외래어."
    )
    origin: Text | None = Field(description="origin_notes가 밝힌 유래. 메모가 없거나 모른다고 하면 null.")
    risk: Text | None = Field(description="브랜드가 피해야 할 이유. 찾지 못했으면 null.")


@dataclass(frozen=True)
class DigestWriter:
    store: TrendStore
    model: Model
    today: date

    @property
    def _prompt(self) -> str:
        return read_text(self.store.workspace.collection / "digest.md")

    async def _written(self, name: str, material: Material) -> DigestDraft | None:
        text = {"name": name, "captions": material.captions, "origin_notes": material.origin_notes}
        content: list[Content] = [ContentText(text=json.dumps(text, ensure_ascii=False, indent=1))]
        for label, url in material.pictures:
            content += [ContentText(text=label), ContentImage(image=url)]
        messages: list[ChatMessage] = [ChatMessageSystem(content=self._prompt), ChatMessageUser(content=content)]
        return await ask_for(self.model, self.store.workspace.settings, "digest", messages, "digest", DigestDraft)

    async def digest(self, name: str, files: list[Path]) -> tuple[str, dict[Path, str]]:
        """Write a trend's digest. Returns `written`, `unchanged` or `failed`, and the files that could not be read."""
        earlier, inputs = self.store.about(name), digest(self._prompt + await asyncio.to_thread(content_hash, files))
        if earlier and earlier.inputs == inputs:
            return "unchanged", {path: earlier.unread[path.name] for path in files if path.name in earlier.unread}
        material = await asyncio.to_thread(read_material, files)
        if not (material.pictures or material.captions) or (written := await self._written(name, material)) is None:
            return "failed", material.unreadable
        origin = written.origin if material.origin_notes else None
        fields = {
            "title": written.title,
            "summary": f"{written.what_happens} {written.why_it_spread}",
            "how_to_use": written.how_to_use,
            "keywords": written.keywords,
            "origin": origin,
            "risk": (earlier and earlier.risk) or written.risk,
            # What could not be read may be where the risk is.
            "unreviewed": not (origin or (earlier and earlier.cleared)) or bool(material.unreadable),
            "inputs": inputs,
            "unread": {path.name: why.replace(str(path), path.name) for path, why in material.unreadable.items()},
        }
        expires = self.today + timedelta(stage_policy(self.store.workspace).expires_days)
        dated = {
            "stage": "unknown",
            "collected": self.today,
            "expires": expires,
            "source": f"모아 둔 자료 {len(files)}건",
        }
        # A measured stage keeps the date of its series.
        kept = (
            earlier.model_dump(exclude=None if earlier.series else set(dated))
            if earlier
            else {"id": trend_id(name), "terms": [name]}
        )
        self.store.save(Digest.model_validate(dated | kept | fields))
        return "written", material.unreadable
