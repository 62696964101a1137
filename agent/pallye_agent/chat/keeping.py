"""What a room keeps: memories, cards and their results."""

import asyncio
import logging
from datetime import UTC, datetime, timedelta
from functools import partial

from pallye_agent.binding.sentences import without_citations
from pallye_agent.chat.office import Office, pause
from pallye_agent.contracts.memory import LayerName
from pallye_agent.contracts.record import Step, TurnRecord
from pallye_agent.conversations.store import Conversation, Turn, Waiting
from pallye_agent.errors import InputError, ModelUnreachable
from pallye_agent.memory.files import memory_files
from pallye_agent.memory.layer import Entry
from pallye_agent.memory.role import fitted, recollect
from pallye_agent.observation.spans import TurnTrace
from pallye_agent.pages.server import Refused
from pallye_agent.tools.cards import reckon
from pallye_agent.workspace.files import digest
from pallye_agent.world.cards import Approval, HypothesisCard, Result, write_card
from pallye_agent.world.world import World

FULL = "기억이 가득 찼습니다. 필요 없는 줄을 지운 뒤 다시 눌러 주세요."
_RETRY_SECONDS = 60
_log = logging.getLogger("pallye")


async def remember(office: Office, user: str, campaign: str, layer: LayerName, entry: Entry) -> bool:
    """False if there is no room."""
    file = memory_files(office.workspace.root, user, campaign)[layer]
    while True:
        before = file.read()
        try:
            after = await fitted(before, entry, office.agent)
        except ModelUnreachable:
            return False
        if after is None or file.replace(before, after):
            return after is not None


async def _recollect(office: Office, conversation: Conversation) -> None:
    store, user, campaign = office.conversations, conversation.user, conversation.campaign
    turns = store.turns(conversation.id)[: conversation.turns]
    fresh = turns[conversation.recollected :]
    tool_texts = {item.text for each in turns for item in each.record.evidence}
    trace = TurnTrace(office.observer, "memory", "", conversation.id, campaign)
    found = await recollect(
        [each.record.question for each in fresh], tool_texts, office.world(user, campaign), office.agent
    )
    for kept in found.kept:
        source, entry = fresh[kept.source].id, kept.remembrance
        if kept.waits or not await remember(office, user, campaign, entry.layer, kept.entry(source)):
            store.add_waiting(user, campaign, Waiting(id=digest(source + entry.text), turn=source, remembrance=entry))
    store.amend(fresh[-1].id, memory_findings=found.findings)
    store.mark_recollected(conversation.id, len(turns))
    gate = Step(role="memory", kind="gate", name="save", status="done", findings=found.findings)
    trace.finish(TurnRecord(question="", steps=[gate], answer=" / ".join(kept.remembrance.text for kept in found.kept)))


async def keep_memories(office: Office, wake: asyncio.Event) -> None:
    """Read each conversation that has ended or gone idle. One that fails is tried again later."""
    idle = timedelta(minutes=office.workspace.settings.serve.idle_minutes)
    while True:
        wake.clear()
        for conversation in office.conversations.to_recollect(datetime.now(UTC) - idle):
            try:
                if conversation.id not in office.relays:
                    await office.spawn(partial(_recollect, office, conversation))
            except (ModelUnreachable, InputError, OSError) as error:
                _log.warning("conversation %s is not remembered yet: %s", conversation.id, error)
        await pause(wake, min(_RETRY_SECONDS, idle.total_seconds()))


def proposal(turn: Turn, number: int, user: str, world: World) -> Approval:
    hypothesis, evidence = turn.record.hypotheses[number], {item.id: item for item in turn.record.evidence}
    return Approval.model_validate(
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


def approve(turn: Turn, number: int, user: str, world: World) -> None:
    if not turn.record.judged:
        raise Refused("심사를 거치지 않은 가설은 카드로 만들 수 없습니다.")
    approval = proposal(turn, number, user, world)
    if world.today > approval.forecast.start and approval.id not in world.cards:
        raise Refused("실험 기간이 이미 시작됐습니다. 새 기간으로 가설을 다시 받아 주세요.")
    write_card(world.campaign.folder, HypothesisCard(approval=approval))


async def record_result(office: Office, user: str, world: World, card: HypothesisCard, note: str) -> None:
    if card.result:
        return
    if world.today <= card.approval.forecast.end:
        raise Refused("아직 실험 기간이 끝나지 않았습니다.")
    found, approval = reckon(world, card), card.approval
    lesson = f"{approval.action[:80]} → 예상 {approval.forecast.summary}. {found.summary} {note}"
    # The lesson goes first, because adding it twice changes nothing.
    if not await remember(office, user, world.campaign.id, "campaign", Entry("lessons", lesson, "fact", [card.id])):
        raise Refused(FULL)
    about = {"outcome": found.outcome, "actual": found.actual, "summary": found.summary, "note": note}
    result = Result.model_validate({"format": 1, "recorded_by": user, "recorded_on": world.today} | about)
    write_card(world.campaign.folder, HypothesisCard(approval=approval, result=result))
