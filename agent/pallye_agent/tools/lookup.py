"""`get_metrics`: the query on a campaign's data, as a model asks for it."""

from datetime import date
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from pallye_agent.contracts.base import Text
from pallye_agent.contracts.evidence import Evidence
from pallye_agent.data.filters import Filter, Texts, as_list
from pallye_agent.data.measures import SHOP, TIMES, CampaignColumns
from pallye_agent.data.metrics import METRICS
from pallye_agent.data.query import DataQuery, run_query
from pallye_agent.tools.query_result import QueryResult
from pallye_agent.tools.tool import PeriodTool, ToolContext, checked_period

_MOST_NAMES, _MOST_DAYS, _MOST_DAYS_DRAWN = 20, 35, 92


class GetMetrics(PeriodTool):
    """한 기간의 성과를 조회합니다. 어떤 열로든 나누고 거르고 줄 세울 수 있고, 이전 기간을 나란히 놓을 수 있습니다."""

    name = "get_metrics"
    caption = "성과 조회"
    measures: Texts = Field(
        default=[],
        max_length=20,
        description="필요한 지표만: spend, impressions, clicks, conversions, revenue, reach, frequency, ctr, cvr, cpc, "
        "cpm, cpa, roas, aov, 캠페인 정보에 적힌 지표, 또는 둘의 비율 A/B. 비우면 주요 지표 모두.",
    )
    by: Texts = Field(
        default=[],
        max_length=3,
        description="나눌 기준: ad(소재나 키워드), source(매체), day, week, month, weekday, 캠페인 정보에 적힌 열.",
    )
    where: Annotated[list[Filter], BeforeValidator(as_list)] = Field(default=[], max_length=10)
    order: Text | None = Field(
        default=None,
        description="큰 순서로 줄 세울 지표. waste는 전환에 비해 돈을 많이 쓴 순, null은 광고비나 날짜 순.",
    )
    ascending: bool = False
    top: int | None = Field(default=None, ge=1, le=100, description="보여 줄 줄 수, 100까지. null은 20.")
    base_start: date | None = Field(default=None, description="나란히 놓을 이전 기간의 시작일.")
    base_end: date | None = None
    by_change: bool = Field(default=False, description="order 지표의 증감으로 줄 세웁니다.")

    @model_validator(mode="after")
    def _has_a_whole_base(self) -> Self:
        if self.base_start and self.base_end:
            checked_period(self.base_start, self.base_end)
        elif self.base_start or self.base_end:
            raise ValueError("base_start와 base_end는 함께 줍니다")
        return self

    def measure(self, context: ToolContext) -> Evidence:
        data = context.world.campaign.data
        columns = CampaignColumns(data)
        by = list(map(columns.breakdown, self.by))
        in_time = bool(by) and by[0] in TIMES and not self.order
        # Totals alone give every measure, unless some were asked for.
        further = [] if self.measures else [*([] if by else columns.further[:_MOST_NAMES]), "reach"]
        beside = columns.beside_main
        if self.base_start:
            # A shop's sales that end early would shorten both periods for every measure.
            further, beside = ([name for name in names if name not in SHOP] for names in (further, beside))
        shown = self.top or (_MOST_DAYS if in_time else _MOST_NAMES)
        query = DataQuery(
            period=self.period,
            base=checked_period(self.base_start, self.base_end) if self.base_start and self.base_end else None,
            measures=["spend", *self.measures] if self.measures else [*METRICS, *beside],
            further=further,
            by=by,
            where=self.where,
            sort=self.order,
            ascending=self.ascending,
            by_change=self.by_change,
            top=max(shown, _MOST_DAYS_DRAWN) if in_time and by == ["day"] and not self.top else shown,
        )
        return QueryResult(context.world, run_query(data, query), shown).evidence()
