"""Forecast ranges, and comparing an approved one with what happened."""

from dataclasses import dataclass
from datetime import date, timedelta

from pydantic import Field

from pallye_agent.contracts.base import Metric, Text
from pallye_agent.contracts.evidence import Evidence, Forecast, Plot
from pallye_agent.contracts.printing import LABELS, show
from pallye_agent.data.forecasting import FORECAST_DAYS, FORECAST_LEVEL, HISTORY_DAYS, prediction
from pallye_agent.data.metrics import RATIOS, Period, daily_parts, total
from pallye_agent.tools.caveats import caveats, running, settled_until, shortened
from pallye_agent.tools.events import outside_factors
from pallye_agent.tools.fact_table import FactTable, cell, forecast_plot
from pallye_agent.tools.tool import CampaignTool, ToolContext, ToolRefusal, rows_named, sources_of
from pallye_agent.workspace.campaign import HypothesisCard, Outcome
from pallye_agent.workspace.knowledge import Effect, HeuristicCard
from pallye_agent.workspace.world import World

FURTHEST_DAYS = 28


class ForecastRange(CampaignTool):
    """예산이 지금과 같을 때 한 지표의 예상 범위."""

    name = "forecast_range"
    caption = "예상 범위 계산"
    metric: Metric
    days: int = Field(ge=1, le=31)
    start: date | None = Field(default=None, description="내일부터면 null")
    ad: Text | None = Field(default=None, description="소재나 키워드. 전체는 null")
    card: Text | None = Field(default=None, description="이 지표의 효과 범위가 적힌 경험칙의 근거 ID. 없으면 null")

    def _effect(self, context: ToolContext) -> tuple[Effect, str]:
        if self.card is None:
            return Effect(metric=self.metric, low=0, high=0), "지금 운영을 그대로 둔다고 가정"
        cited = context.ctx.evidence.get(self.card)
        card = context.world.knowledge.get(cited.document or "") if cited else None
        if not isinstance(card, HeuristicCard) or not card.effect or card.effect.metric != self.metric:
            raise ToolRefusal(
                f"{self.card}: {self.metric} 지표의 효과 범위가 적힌 카드가 아닙니다. card를 null로 두세요."
            )
        return card.effect, f"경험칙 ‘{card.title}’의 효과({card.effect.low:+.0%} ~ {card.effect.high:+.0%})를 반영"

    def _ahead(self, today: date) -> Period:
        start = self.start or today + timedelta(1)
        if not 0 <= (start - today).days <= FURTHEST_DAYS:
            raise ToolRefusal(f"시작일은 오늘부터 {FURTHEST_DAYS}일 안이어야 합니다.")
        return Period(start, start + timedelta(self.days - 1))

    def measure(self, context: ToolContext) -> Evidence:
        world, campaign, label = context.world, context.world.campaign, LABELS[self.metric]
        effect, assumption = self._effect(context)
        ahead, rows = self._ahead(world.today), rows_named(campaign, self.ad) if self.ad else campaign.rows

        def declined(reason: str) -> Evidence:
            return Evidence(title=f"{label} 예측 불가", text=reason)

        if total(rows, self.metric) is None:
            return declined("이 지표는 데이터에 없습니다.")
        if (age := (world.today - (last_day := min(running(world, rows).values()))).days) > FURTHEST_DAYS:
            return declined(f"데이터가 {last_day}에 끝나 너무 오래됐습니다.")
        past = Period.ending(settled_until(world, rows, self.metric), HISTORY_DAYS)
        week = Period.ending(past.end, 7)
        history, recent = past.select(rows), week.select(rows)
        if total(recent, self.metric) is None or not (interval := prediction(history, self.metric, ahead)):
            return declined(f"집계가 끝난 이 지표의 최근 일별 데이터가 {FORECAST_DAYS}일은 있어야 합니다.")

        low, high = interval.low * (1 + effect.low), interval.high * (1 + effect.high)
        if self.metric in ("impressions", "clicks", "conversions"):
            low, high = round(low), round(high)
        table = FactTable(campaign)
        past = Period(history["start"].min().date(), past.end)
        lately = table.values(recent, [self.metric], week, self.ad)[self.metric]
        assert lately and lately.value is not None
        fact = table.derive(
            lately, [lately], kind="forecast", value=None, days=None, low=low, high=high, **ahead._asdict()
        )
        summary, basis = f"{ahead} {cell(self.metric, fact)}", f"{self.ad or '캠페인 전체'} 기준, {assumption}"
        lines = [f"예상 범위: {summary} ({basis})", f"최근 수준: {week}의 {cell(self.metric, lately)}"]
        notes = [
            f"{past}의 날마다의 변동과 수준의 변화로 구한 {FORECAST_LEVEL:.0%} 범위입니다.",
            *([f"{assumption}했습니다."] if self.card else []),
            *([f"데이터가 {age}일 전에 끝나 그 뒤의 변화는 들어 있지 않습니다."] if age > 2 else []),
            *shortened(world, rows, past.end),
            *caveats(world, past, sources_of(history), lagging=False),
            "예산을 크게 바꾸거나 행사, 품절이 시작되거나 끝나면 맞지 않습니다.",
        ]
        if self.metric not in RATIOS:
            scaled = lately.value * self.days / recent["start"].nunique()
            lately = table.derive(
                lately, [lately], kind="calculation", value=scaled, basis=f"최근 수준의 {self.days}일치"
            )
        evidence = table.evidence(f"{label} 예상 범위", lines, notes, [forecast_plot(world, fact, "최근 수준", lately)])
        evidence.forecast = Forecast(
            metric=self.metric, **ahead._asdict(), low=low, high=high, summary=summary, basis=basis, ad=self.ad
        )
        return evidence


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
    """Compare a card's forecast with the actual value. A recorded result is kept, whatever was imported since."""
    forecast, campaign = card.approval.forecast, world.campaign
    period, metric = Period(forecast.start, forecast.end), forecast.metric
    try:
        rows = period.select(rows_named(campaign, forecast.ad) if forecast.ad else campaign.rows)
    except ToolRefusal:
        rows = campaign.rows[:0]
    actual = total(rows, metric)
    outcome: Outcome = "unknown"
    if actual is not None and len(daily_parts(rows, metric)) == period.days:
        outcome = "below" if actual < forecast.low else "above" if actual > forecast.high else "within"
    summary = f"실제 {LABELS[metric]} {show(metric, actual, campaign.currency)}, {_OUTCOMES[outcome]}."
    if result := card.latest_result:
        outcome, actual, summary = result.outcome, result.actual, result.summary
    events = outside_factors(world, period) + ([result.note] if result and result.note else [])
    notes = [] if result else caveats(world, period, sources_of(rows))
    table = FactTable(campaign)
    expected = table.add(metric, period, forecast.ad, kind="forecast", low=forecast.low, high=forecast.high)
    found = None if actual is None else table.add(metric, period, forecast.ad, value=actual)
    return CardReview(outcome, actual, summary, events, notes, forecast_plot(world, expected, "실제", found), table)


class ReviewCard(CampaignTool):
    """승인된 가설 카드를 번호로 받아 실제 성과와 견줍니다."""

    name = "review_card"
    caption = "가설 결과 확인"
    card: Text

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
