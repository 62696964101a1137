"""A room's memory: reading ended conversations into it, and the user's confirmations and edits."""

import asyncio
import logging
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Literal

from fastapi import FastAPI

from pallye_agent.app.chat.forms import Changes, User
from pallye_agent.app.chat.service import ChatService, pause
from pallye_agent.app.conversations import Conversation, PendingMemory
from pallye_agent.app.pages.server import EditConflict, PageError
from pallye_agent.contracts.errors import InputError, ModelUnreachable
from pallye_agent.contracts.memory import CAP, LayerName, MemoryEntry, MemoryLayer
from pallye_agent.contracts.record import Step, TurnRecord
from pallye_agent.core.spans import TurnTrace
from pallye_agent.memory.role import extract_memories, fitted
from pallye_agent.workspace.files import digest, read_text
from pallye_agent.workspace.world import MemoryFile, memory_files

FULL = "기억이 가득 찼습니다. 필요 없는 줄을 지운 뒤 다시 눌러 주세요."
_RETRY_SECONDS = 60
_log = logging.getLogger("pallye")


def _rewrite(file: MemoryFile, change: Callable[[MemoryLayer], MemoryLayer]) -> None:
    while not file.replace(before := file.read(), change(before)):
        pass


def forget(service: ChatService, user: str, campaign: str, source: str) -> bool:
    """Drop the campaign's entries from one source. Returns False if one remains, merged with those of others."""
    file = memory_files(service.workspace.root, user, campaign)["campaign"]
    _rewrite(file, lambda layer: layer.without_source(source))
    return not any(source in entry.sources for entry in file.read().entries)


async def remember(
    service: ChatService, user: str, campaign: str, layer: LayerName, entry: MemoryEntry, replacing: str = ""
) -> bool:
    """Add an entry, in place of those from the source `replacing`. Returns False if no room can be made for it."""
    file = memory_files(service.workspace.root, user, campaign)[layer]
    while True:
        before = file.read()
        try:
            after = await fitted(before.without_source(replacing), entry, service.agent.memory)
        except ModelUnreachable:
            return False
        if after is None or file.replace(before, after):
            return after is not None


async def _update_memory(service: ChatService, conversation: Conversation) -> None:
    store, user, campaign = service.conversations, conversation.user, conversation.campaign
    turns = store.turns(conversation.id)[: conversation.turns]
    fresh = turns[conversation.recollected :]
    tool_texts = {item.text for each in turns for item in each.record.evidence}
    trace = TurnTrace(service.tracer, "memory", "", conversation.id, campaign)
    found = await extract_memories(
        [each.record.question for each in fresh], tool_texts, service.world(user, campaign), service.agent.memory
    )
    for kept in found.kept:
        source, entry = fresh[kept.source].id, kept.remembrance
        if kept.waits or not await remember(service, user, campaign, entry.layer, kept.entry(source)):
            store.add_waiting(
                user, campaign, PendingMemory(id=digest(source + entry.text), turn=source, remembrance=entry)
            )
    store.amend(fresh[-1].id, memory_findings=found.findings)
    store.mark_read_by_memory(conversation.id, len(turns))
    gate = Step(role="memory", kind="gate", name="save", status="done", findings=found.findings)
    trace.finish(TurnRecord(question="", steps=[gate], answer=" / ".join(kept.remembrance.text for kept in found.kept)))


async def memory_job(service: ChatService, wake: asyncio.Event) -> None:
    """Extract memories from each conversation that has ended or gone idle. One that fails is retried later."""
    idle = timedelta(minutes=service.workspace.settings.serve.idle_minutes)
    while True:
        wake.clear()
        for conversation in service.conversations.unread_by_memory(datetime.now(UTC) - idle):
            try:
                if conversation.id not in service.in_progress:
                    await service.spawn(partial(_update_memory, service, conversation))
            except (ModelUnreachable, InputError, OSError) as error:
                _log.warning("conversation %s is not remembered yet: %s", conversation.id, error)
        await pause(wake, min(_RETRY_SECONDS, idle.total_seconds()))


def _edited(current: MemoryLayer, changes: Changes) -> MemoryLayer:
    if "text" not in changes.after or "text" not in changes.before:
        return current
    if (edited := MemoryLayer(changes.after["text"]).rebased(MemoryLayer(changes.before["text"]), current)) is None:
        raise EditConflict(
            "그 사이에 다른 곳에서 이 기억을 고쳐서 저장하지 않았습니다. "
            "위에 보이는 지금의 기억에서 필요한 줄을 옮겨 적고 다시 저장해 주세요."
        )
    if len(edited.markdown) > CAP:
        raise PageError(f"{CAP:,}자까지 쓸 수 있습니다. 지금은 {len(edited.markdown):,}자입니다.")
    return edited


def memory_routes(app: FastAPI, service: ChatService) -> None:
    def file_of(user: str, room: str, layer: LayerName) -> MemoryFile:
        return memory_files(service.workspace.root, user, service.campaign(room).id)[layer]

    @app.post("/rooms/{room}/waiting/{name}/{decision}")
    async def settle(user: User, room: str, name: str, decision: Literal["keep", "drop"]) -> dict[str, str]:
        if (waiting := service.conversations.waiting(user, room).get(name)) is None:
            return {}
        said = waiting.remembrance
        entry = MemoryEntry(said.section, said.text, said.kind, [waiting.turn])
        if decision == "keep" and not await service.spawn(lambda: remember(service, user, room, said.layer, entry)):
            raise PageError(FULL)
        service.conversations.settle(name)
        return {"said": "기억해 두었습니다." if decision == "keep" else "기억하지 않겠습니다."}

    @app.post("/rooms/{room}/memory/{layer}")
    def edit(user: User, room: str, layer: LayerName, changes: Changes) -> dict[str, str]:
        _rewrite(file_of(user, room, layer), lambda current: _edited(current, changes))
        return {"said": "저장했습니다."}

    @app.post("/rooms/{room}/memory/{layer}/versions/{number}")
    def go_back(user: User, room: str, layer: LayerName, number: int) -> dict[str, str]:
        if number not in (file := file_of(user, room, layer)).versions:
            raise PageError("없는 판입니다.")
        _rewrite(file, lambda current: MemoryLayer(read_text(file.versions[number])))
        return {"said": "되돌렸습니다. 바로 전의 내용도 예전 판에 남아 있습니다."}
