"""Holding an approved hypothesis against what happened."""

from dataclasses import dataclass

from pydantic import Field

from pallye_agent.contracts.base import Text
from pallye_agent.contracts.evidence import Evidence
from pallye_agent.contracts.printing import LABELS, show
from pallye_agent.contracts.visuals import Plot
from pallye_agent.data.metrics import daily_parts, total
from pallye_agent.data.periods import Period
from pallye_agent.tools.caveats import caveats
from pallye_agent.tools.fact_table import FactTable
from pallye_agent.tools.plots import forecast_plot
from pallye_agent.tools.tool import CampaignTool, ToolContext, ToolRefusal, rows_named
from pallye_agent.workspace.cards import HypothesisCard, Outcome
from pallye_agent.workspace.world import World

_OUTCOMES: dict[Outcome, str] = {
    "below": "예상 범위보다 낮았습니다",
    "within": "예상 범위 안이었습니다",
    "above": "예상 범위보다 높았습니다",
    "unknown": "기간의 데이터가 다 있지 않아 판단할 수 없습니다",
}


@dataclass(frozen=True)
class CardReview:
    outcome: Outcome
    actual: float | None
    summary: str
    events: list[str]
    caveats: list[str]
    plot: Plot
    table: FactTable


def review_card(world: World, card: HypothesisCard) -> CardReview:
    """A recorded result stands, whatever has been imported since."""
    forecast, campaign = card.approval.forecast, world.campaign
    period, metric = Period(forecast.start, forecast.end), forecast.metric
    try:
        rows = period.select(rows_named(campaign.rows, forecast.ad) if forecast.ad else campaign.rows)
    except ToolRefusal:
        rows = campaign.rows[:0]
    actual = total(rows, metric)
    outcome: Outcome = "unknown"
    if actual is not None and len(daily_parts(rows, metric)) == period.days:
        outcome = "below" if actual < forecast.low else "above" if actual > forecast.high else "within"
    summary = f"실제 {LABELS[metric]} {show(metric, actual, campaign.currency)}, {_OUTCOMES[outcome]}."
    if card.result:
        outcome, actual, summary = card.result.outcome, card.result.actual, card.result.summary
    events = [
        f"{event.date} {event.note}" for event in campaign.profile.events if period.start <= event.date <= period.end
    ]
    # The campaign's memory holds outside factors too, with dates in the marketer's own words.
    events += [entry.text for entry in world.memory.layer("campaign").entries if entry.section == "outside"]
    events += [card.result.note] if card.result and card.result.note else []
    notes = [] if card.result else caveats(world, period, rows)
    table = FactTable(campaign.currency)
    expected = table.add(metric, period, forecast.ad, kind="forecast", low=forecast.low, high=forecast.high)
    found = None if actual is None else table.add(metric, period, forecast.ad, value=actual)
    return CardReview(outcome, actual, summary, events, notes, forecast_plot(world, expected, "실제", found), table)


class ReviewCard(CampaignTool):
    """승인된 가설 카드의 예상 범위를 그 기간의 실제 성과와 견줍니다."""

    name = "review_card"
    caption = "가설 결과 확인"
    roles = ()
    card: Text = Field(description="가설 카드 목록에 있는 카드 번호.")

    def measure(self, context: ToolContext) -> Evidence:
        if (card := context.world.cards.get(self.card)) is None:
            raise ToolRefusal(f"{self.card}: 이 캠페인에 없는 카드입니다.")
        found, approval = review_card(context.world, card), card.approval
        lines = [
            f"승인한 범위: {approval.forecast.summary} ({approval.forecast.basis})",
            found.summary,
        ]
        notes = [
            f"{approval.approved_on}에 승인한 가설({card.state(context.world.today)}): {approval.action}",
            f"외부 요인: {' / '.join(found.events) or '기록된 것 없음'}",
            *found.caveats,
            "가설을 실제로 실행했는지는 데이터로 알 수 없습니다.",
        ]
        return found.table.evidence("가설의 결과", lines, notes, [found.plot])
