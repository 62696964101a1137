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
    """성과 조회. base는 나란히 놓을 이전 기간."""

    name = "get_metrics"
    caption = "성과 조회"
    measures: Texts = Field(default=[], max_length=20, description="비우면 모두. spend, roas, reach, 비율 A/B 등")
    by: Texts = Field(default=[], max_length=3, description="ad, source, day, week, month, weekday, 캠페인의 열")
    where: Annotated[list[Filter], BeforeValidator(as_list)] = Field(default=[], max_length=10)
    order: Text | None = Field(default=None, description="지표나 waste(낭비)")
    ascending: bool = False
    top: int | None = Field(default=None, ge=1, le=100)
    base_start: date | None = None
    base_end: date | None = None
    by_change: bool = Field(default=False, description="증감 순")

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
