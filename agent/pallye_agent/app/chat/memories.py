"""Saving a room's memories, hypothesis cards and their results."""

import asyncio
import logging
from datetime import UTC, datetime, timedelta
from functools import partial

from pallye_agent.app.chat.service import ChatService, pause
from pallye_agent.app.conversations import Conversation, PendingMemory, StoredTurn
from pallye_agent.app.pages.server import PageError
from pallye_agent.checks.binding.sentences import without_citations
from pallye_agent.contracts.errors import InputError, ModelUnreachable
from pallye_agent.contracts.memory import LayerName, MemoryEntry
from pallye_agent.contracts.record import Step, TurnRecord
from pallye_agent.core.spans import TurnTrace
from pallye_agent.memory.role import extract_memories, fitted
from pallye_agent.tools.forecast import review_card
from pallye_agent.workspace.campaign import CardApproval, CardResult, HypothesisCard, write_card
from pallye_agent.workspace.files import digest
from pallye_agent.workspace.world import World, memory_files

FULL = "기억이 가득 찼습니다. 필요 없는 줄을 지운 뒤 다시 눌러 주세요."
_RETRY_SECONDS = 60
_log = logging.getLogger("pallye")


async def remember(service: ChatService, user: str, campaign: str, layer: LayerName, entry: MemoryEntry) -> bool:
    """Add an entry to a memory file. Returns False if it does not fit and compression cannot make room."""
    file = memory_files(service.workspace.root, user, campaign)[layer]
    while True:
        before = file.read()
        try:
            after = await fitted(before, entry, service.agent.memory)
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


def proposal(turn: StoredTurn, number: int, user: str, world: World) -> CardApproval:
    hypothesis, evidence = turn.record.hypotheses[number], {item.id: item for item in turn.record.evidence}
    return CardApproval.model_validate(
        {
            "format": 1,
            "action": without_citations(hypothesis.action),
            "reason": without_citations(hypothesis.reason),
            "forecast": evidence[hypothesis.forecast].forecast,
            "evidence": [
                f"{evidence[name].title}\n{evidence[name].text}"
                for name in dict.fromkeys([*hypothesis.evidence, hypothesis.forecast])
            ],
            "turn": turn.id,
            "approved_by": user,
            "approved_on": world.today,
        }
    )


def approve(turn: StoredTurn, number: int, user: str, world: World) -> None:
    if not turn.record.judged:
        raise PageError("심사를 거치지 않은 가설은 카드로 만들 수 없습니다.")
    approval = proposal(turn, number, user, world)
    if world.today > approval.forecast.start and approval.id not in world.cards:
        raise PageError("실험 기간이 이미 시작됐습니다. 새 기간으로 가설을 다시 받아 주세요.")
    write_card(world.campaign.folder, HypothesisCard(approval=approval))


async def record_result(service: ChatService, user: str, world: World, card: HypothesisCard, note: str) -> None:
    if card.result:
        return
    if world.today <= card.approval.forecast.end:
        raise PageError("아직 실험 기간이 끝나지 않았습니다.")
    found, approval = review_card(world, card), card.approval
    lesson = f"{approval.action[:80]} → 예상 {approval.forecast.summary}. {found.summary} {note}"
    # The lesson goes first, because adding it twice changes nothing.
    if not await remember(
        service, user, world.campaign.id, "campaign", MemoryEntry("lessons", lesson, "fact", [card.id])
    ):
        raise PageError(FULL)
    about = {"outcome": found.outcome, "actual": found.actual, "summary": found.summary, "note": note}
    result = CardResult.model_validate({"format": 1, "recorded_by": user, "recorded_on": world.today} | about)
    write_card(world.campaign.folder, HypothesisCard(approval=approval, result=result))
