"""Hypothesis cards: approving one, recording its result, and correcting or withdrawing it."""

import asyncio
from collections.abc import Iterable
from typing import Literal

from fastapi import FastAPI
from pydantic import Field

from pallye_agent.app.chat.forms import User
from pallye_agent.app.chat.memories import FULL, forget, remember
from pallye_agent.app.chat.messages import answered
from pallye_agent.app.chat.service import ChatService
from pallye_agent.app.conversations import StoredTurn
from pallye_agent.app.pages.server import EditConflict, PageError
from pallye_agent.checks.binding.sentences import without_citations
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.memory import MemoryEntry
from pallye_agent.contracts.text import squeezed
from pallye_agent.tools.forecast import CardReview, review_card
from pallye_agent.workspace.campaign import (
    CardApproval,
    CardCorrection,
    CardResult,
    HypothesisCard,
    campaigns_lock,
    read_cards,
    write_card,
)
from pallye_agent.workspace.world import World

Change = Literal["result", "correct", "withdraw", "reinstate"]


class CardNote(Strict):
    # What else happened in the period, or why the card is withdrawn.
    note: str = Field(default="", max_length=150)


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


def card_for(approval: CardApproval, cards: Iterable[HypothesisCard]) -> HypothesisCard | None:
    """The card that tests the same action on the same metric and days, from whichever answer it came."""

    def experiment(each: CardApproval) -> tuple[object, ...]:
        forecast = each.forecast
        return squeezed(each.action).rstrip("."), forecast.metric, forecast.ad, forecast.start, forecast.end

    same = (card for card in cards if experiment(card.approval) == experiment(approval))
    return min(same, key=lambda card: card.is_withdrawn, default=None)


def review_afresh(world: World, card: HypothesisCard) -> CardReview:
    """What today's data say, whatever has been recorded."""
    return review_card(world, HypothesisCard(approval=card.approval))


def _approve(turn: StoredTurn, number: int, user: str, world: World) -> str:
    if not turn.record.judged:
        raise PageError("심사를 거치지 않은 가설은 카드로 만들 수 없습니다.")
    approval, folder = proposal(turn, number, user, world), world.campaign.folder
    with campaigns_lock(folder.parent):
        if card_for(approval, read_cards(folder).values()):
            return "같은 가설의 카드가 이미 있습니다."
        if world.today > approval.forecast.start:
            raise PageError("실험 기간이 이미 시작됐습니다. 새 기간으로 가설을 다시 받아 주세요.")
        write_card(folder, HypothesisCard(approval=approval))
    return "가설 카드를 만들었습니다. 기간이 끝나면 결과와 견줘 드립니다."


def _result(card: HypothesisCard, note: str, user: str, world: World) -> CardResult:
    if world.today <= card.approval.forecast.end:
        raise PageError("아직 실험 기간이 끝나지 않았습니다.")
    found = review_afresh(world, card)
    about = {"outcome": found.outcome, "actual": found.actual, "summary": found.summary, "note": note}
    return CardResult.model_validate({"format": 1, "recorded_by": user, "recorded_on": world.today} | about)


def _changed(card: HypothesisCard, change: Change, note: str, user: str, world: World) -> HypothesisCard:
    """The card with this added to its record, or as it is if the record already says so."""

    def corrected(**fields: object) -> HypothesisCard:
        correction = CardCorrection.model_validate({"format": 1, "by": user, "on": world.today} | fields)
        return card.model_copy(update={"corrections": [*card.corrections, correction]})

    if change == "reinstate":
        return corrected(kind="reinstated") if card.is_withdrawn else card
    if change == "withdraw":
        if not note:
            raise PageError("철회하는 이유를 한 줄 적어 주세요.")
        return card if card.is_withdrawn else corrected(kind="withdrawn", reason=note)
    if card.is_withdrawn:
        raise PageError("철회한 카드입니다. 먼저 되살려 주세요.")
    result, latest = _result(card, note, user, world), card.latest_result
    if latest is None:
        return card.model_copy(update={"result": result})
    if (latest.summary, latest.note) == (result.summary, result.note):
        return card
    if change == "result":
        raise EditConflict(f"{latest.recorded_by} 님이 먼저 기록했습니다. 다르게 남기려면 ‘결과 정정’을 눌러 주세요.")
    return corrected(kind="result", result=result)


async def _update_lesson(service: ChatService, user: str, room: str, card: HypothesisCard) -> None:
    """Make the campaign's memory say what the card now does."""
    approval, result = card.approval, card.latest_result
    if result and not card.is_withdrawn:
        text = f"{approval.action[:80]} → 예상 {approval.forecast.summary}. {result.summary} {result.note}"
        text = f"(정정) {text}" if result is not card.result else text
    elif forget(service, user, room, card.id):
        return
    else:
        text = f"(철회) {approval.action[:80]}: 이 실험의 결과는 근거로 삼지 않습니다."
    if not await remember(service, user, room, "campaign", MemoryEntry("lessons", text, "fact", [card.id]), card.id):
        raise PageError(FULL)


def _write(world: World, card: HypothesisCard) -> None:
    with campaigns_lock(world.campaign.folder.parent):
        write_card(world.campaign.folder, card)


def card_routes(app: FastAPI, service: ChatService) -> None:
    changing = asyncio.Lock()

    @app.post("/rooms/{room}/conversations/{conversation}/turns/{turn}/approve/{number}")
    def approve(user: User, room: str, conversation: str, turn: str, number: int) -> dict[str, str]:
        given = answered(service, user, room, conversation, turn)[-1]
        if not 0 <= number < len(given.record.hypotheses):
            raise PageError("없는 가설입니다.")
        return {"said": _approve(given, number, user, service.world(user, room))}

    @app.post("/rooms/{room}/cards/{name}/{change}")
    async def change_card(user: User, room: str, name: str, change: Change, form: CardNote) -> dict[str, str]:
        async with changing:
            world = await asyncio.to_thread(service.world, user, room)
            if (card := world.cards.get(name)) is None:
                raise PageError("없는 카드입니다.")
            if (changed := _changed(card, change, form.note.strip(), user, world)) is card:
                return {"said": "이미 그렇게 기록돼 있습니다."}
            # The lesson goes first, because writing it twice changes nothing.
            await service.spawn(lambda: _update_lesson(service, user, room, changed))
            await asyncio.to_thread(_write, world, changed)
        return {"said": "기록했습니다."}
