"""The one source of forecast ranges."""

from datetime import timedelta
from typing import ClassVar

from pydantic import Field

from pallye_agent.analysis.metrics import total
from pallye_agent.analysis.periods import Period
from pallye_agent.analysis.uncertainty import FORECAST_DAYS, FORECAST_LEVEL, forecast_basis, prediction
from pallye_agent.contracts.base import Metric, Text
from pallye_agent.contracts.evidence import Evidence, Forecast, ToolName
from pallye_agent.tools.tool import CampaignTool, Desk, Refusal
from pallye_agent.tools.wording import LABELS, show
from pallye_agent.world.knowledge import Card, Effect

_OLDEST_BASIS_DAYS = 28


class ForecastRange(CampaignTool):
    """내일부터 며칠 동안 한 지표가 들어올 범위를 최근 변동으로 구합니다. 예산은 지금 수준이라고 봅니다."""

    name: ClassVar[ToolName] = "forecast_range"
    metric: Metric
    days: int = Field(ge=1, le=31, description="예측할 날 수, 1에서 31까지.")
    card: Text | None = Field(
        default=None, description="같은 지표의 효과 범위가 적힌 경험칙 카드의 근거 ID. 지금 그대로 둘 때의 범위는 null."
    )

    def _effect(self, desk: Desk) -> tuple[Effect, str]:
        if self.card is None:
            return Effect(metric=self.metric, low=0, high=0), "지금 운영을 그대로 둔다고 가정"
        cited = desk.grounds.evidence.get(self.card)
        card = desk.world.knowledge.get(cited.document or "") if cited else None
        if not isinstance(card, Card) or not card.effect or card.effect.metric != self.metric:
            raise Refusal(f"{self.card}: {self.metric} 지표의 효과 범위가 적힌 카드가 아닙니다. card를 null로 두세요.")
        return card.effect, f"경험칙 ‘{card.title}’의 효과({card.effect.low:+.0%} ~ {card.effect.high:+.0%})를 반영"

    def measure(self, desk: Desk) -> Evidence:
        world, label = desk.world, LABELS[self.metric]
        campaign = world.campaign
        effect, assumption = self._effect(desk)
        past = forecast_basis(campaign.rows, campaign.last_day, self.metric)
        if (world.today - campaign.last_day).days > _OLDEST_BASIS_DAYS:
            return Evidence(title=f"{label} 예측 불가", text=f"데이터가 {campaign.last_day}에 끝나 너무 오래됐습니다.")
        if past is None or not (interval := prediction(history := past.select(campaign.rows), self.metric, self.days)):
            return Evidence(
                title=f"{label} 예측 불가", text=f"이 지표의 최근 일별 데이터가 {FORECAST_DAYS}일은 있어야 합니다."
            )
        ahead = Period.ending(world.today + timedelta(self.days), self.days)
        low, high = interval.low * (1 + effect.low), interval.high * (1 + effect.high)
        ends = "~".join(show(self.metric, end, campaign.currency) for end in (low, high))
        summary = f"{ahead} {label} {ends}"
        text = (
            f"예상 범위: {summary}\n"
            f"산출 근거: {past}의 {label} {show(self.metric, total(history, self.metric), campaign.currency)}, "
            f"그 기간 날마다의 변동으로 구한 {FORECAST_LEVEL:.0%} 범위. {assumption}.\n"
            "예산을 크게 바꾸거나 행사, 품절이 겹치면 맞지 않습니다."
        )
        forecast = Forecast(metric=self.metric, start=ahead.start, end=ahead.end, low=low, high=high, summary=summary)
        return Evidence(title=f"{label} 예상 범위", text=text, forecast=forecast)
