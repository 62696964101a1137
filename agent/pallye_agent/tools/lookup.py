"""Reading a campaign's profile and figures."""

from collections.abc import Iterator
from typing import Literal

import pandas as pd
from pydantic import Field

from pallye_agent.checks.binding.glossary import Glossary
from pallye_agent.checks.binding.goals import goals_in
from pallye_agent.contracts.base import Metric
from pallye_agent.contracts.evidence import PROFILE_ID, Evidence
from pallye_agent.contracts.facts import LESS_VAT, WITH_VAT, Fact
from pallye_agent.contracts.printing import label, value_of
from pallye_agent.data.metrics import METRICS, RATIOS, Period, blank, reach_bounds, sums_of, total
from pallye_agent.tools.caveats import basis, caveats
from pallye_agent.tools.fact_table import FactTable, cell, funnel, over_time
from pallye_agent.tools.tool import NO_NAME, PeriodTool, ToolContext
from pallye_agent.workspace.campaign import VAT_FACTOR
from pallye_agent.workspace.world import World

Breakdown = Literal["ad", "group", "campaign", "day", "source"]
Order = Literal["spend", "waste"]
_ORDERS: dict[Order, str] = {"spend": "(광고비 순)", "waste": "(낭비가 큰 순)"}
_BREAKDOWNS: dict[Breakdown, str] = {
    "ad": "소재·키워드별",
    "group": "광고 그룹별",
    "campaign": "매체 캠페인별",
    "day": "일별",
    "source": "매체별",
}
_MOST_NAMES = 20
_MOST_DAYS = 35
_MOST_DAYS_DRAWN = 92
_Group = tuple[str | None, Period, pd.DataFrame]


def _profile(world: World, glossary: Glossary) -> Evidence:
    campaign = world.campaign
    profile, rows = campaign.profile, campaign.rows
    product = profile.product
    ads = campaign.names
    lines = {
        "캠페인 ID": campaign.id,
        "이름": profile.title,
        "목표": profile.goal or "등록되지 않음",
        "제품": product.name or "등록되지 않음",
        "분류": {"cosmetics": "화장품", "food": "식품", None: ""}[product.category],
        "인증·실증": ", ".join(product.certified) or "등록된 것 없음",
        "제품 정보": " / ".join(product.facts),
        "브랜드 말투": profile.tone,
        "매체": ", ".join(rows["source"].unique()),
        "데이터 기간": f"{Period(campaign.first_day, campaign.last_day)}, {basis(world)}",
        "소재·키워드(광고비 순)": ", ".join(ads[:8]) + (f" 등 {len(ads)}종" if len(ads) > 8 else ""),
        "기록된 일": " / ".join(f"{event.date} {event.note}" for event in profile.events if event.note),
    }
    text = "\n".join(f"{name}: {value}" for name, value in lines.items() if value)
    goals = goals_in(profile.goal, glossary)
    return Evidence(
        id=PROFILE_ID, tool="campaign_profile", title="캠페인 정보", text=text, facts=goals, sample=profile.sample
    )


def room_context(world: World, glossary: Glossary) -> list[Evidence]:
    cards = [
        f"- {card.id} ({card.state(world.today)}): {card.approval.action} 승인한 범위: {card.approval.forecast.summary}"
        for card in list(world.cards.values())[-_MOST_NAMES:]
    ]
    memory = Evidence(id="c2", tool="memory", title="지난 대화에서 기억해 둔 것", text=str(world.memory))
    approved = Evidence(id="c3", tool="hypothesis_cards", title="승인된 가설 카드", text="\n".join(cards))
    return [item for item in (_profile(world, glossary), memory, approved) if item.text]


def _ratio_line(table: FactTable, rows: pd.DataFrame, period: Period, metric: Metric, fact: Fact) -> str:
    top, bottom, _ = RATIOS[metric]
    parts = [label(top), label(bottom)]
    # Its parts are the totals above, unless some rows lack one.
    if blank(rows, top, bottom).any() and (sums := sums_of(rows, top, bottom)):
        complete = zip((top, bottom), sums, strict=True)
        parts = [cell(part, table.add(part, period, value=value, basis="값이 빈 행 제외")) for part, value in complete]
    multiple = f"({fact.value:.3f}배)" if metric == "roas" else ""
    return f"{cell(metric, fact)}{multiple}, {' ÷ '.join(parts)}{'(노출 천 회당)' if metric == 'cpm' else ''}"


def _vat_lines(table: FactTable, rows: pd.DataFrame, period: Period) -> Iterator[str]:
    taxed = ~blank(rows, "billed")
    for source, billed in rows[taxed].groupby("source")["billed"].sum().items() if taxed.any() else ():
        subject = str(source) if rows["source"].nunique() > 1 else None
        with_vat = table.add("spend", period, subject, value=billed, basis=WITH_VAT)
        without = table.add("spend", period, subject, value=billed / VAT_FACTOR, basis=LESS_VAT)
        yield f"{source} 화면의 광고비는 부가세를 포함해 {value_of(with_vat)}, 빼면 {value_of(without)}"


def _reach_line(table: FactTable, rows: pd.DataFrame, period: Period) -> str:
    if not (bounds := reach_bounds(rows)):
        return "도달·빈도 자료 없음"
    about = {"metric": "reach", "unit": "count"} | period._asdict()
    if bounds[0] == bounds[1]:
        line = cell("reach", table.keep(Fact.model_validate(about | {"value": bounds[0]})))
    else:
        fact = table.keep(Fact.model_validate(about | {"kind": "bounds", "low": bounds[0], "high": bounds[1]}))
        line = f"도달은 같은 사람이 겹쳐 더할 수 없음, 최소~최대 {value_of(fact)}(가장 큰 행과 모든 행의 합)"
    return f"{line} ({', '.join(rows['source'][~blank(rows, 'reach')].unique())} 기준), 빈도 자료 없음"


def _groups(rows: pd.DataFrame, by: Breakdown, order: Order, period: Period) -> tuple[list[_Group], int]:
    """Split the rows by `by`. Returns the groups that are kept, and how many there are in all."""
    if by == "day":
        days = rows.groupby(["start", "end"])
        kept = rows[rows["start"] > rows["start"].max() - pd.Timedelta(days=_MOST_DAYS_DRAWN)].groupby(["start", "end"])
        spans = ((Period(part["start"].iloc[0].date(), part["end"].iloc[0].date()), part) for _, part in kept)
        return [(None, span, part) for span, part in spans], days.ngroups
    grouped = rows.groupby(by)
    sums = grouped[["spend", "conversions"]].sum()
    # Waste is what was spent beyond the campaign's own cost of those conversions.
    fair = sums["conversions"] * (total(rows, "cpa") or 0) if order == "waste" else 0
    names = (sums["spend"] - fair).sort_values(ascending=False, kind="stable").index
    return [(name or NO_NAME, period, grouped.get_group(name)) for name in names[:_MOST_NAMES]], len(names)


def _breakdown(table: FactTable, rows: pd.DataFrame, groups: list[_Group]) -> Iterator[str]:
    known = [metric for metric in METRICS if total(rows, metric) is not None]
    for subject, period, part in groups:
        facts = table.values(part, known, period, subject)
        # Its ratios then do not follow from the totals beside them.
        gaps = blank(part, *(metric for metric in known if metric not in RATIOS and facts[metric])).any()
        cells = ", ".join(cell(metric, fact) for metric, fact in facts.items())
        yield f"- {subject or period}: {cells}{' (값이 빈 행은 비율에서 뺌)' if gaps else ''}"


class GetMetrics(PeriodTool):
    """한 기간의 광고비, 노출, 클릭, 전환, 매출, 도달과 CTR, CVR, CPC, CPM, CPA, ROAS, 객단가를 조회합니다."""

    name = "get_metrics"
    caption = "성과 조회"
    by: Breakdown | None = Field(
        default=None,
        description="나눠 볼 기준. ad는 소재나 키워드, group은 광고 그룹, campaign은 매체 안의 캠페인, source는 매체. "
        "합계만 보려면 null.",
    )
    order: Order | None = Field(
        default=None, description="스무 줄까지만 나옵니다. waste는 전환에 비해 돈을 많이 쓴 순, null은 광고비 순."
    )

    def measure(self, context: ToolContext) -> Evidence:
        world = context.world
        rows = self.period.select(world.campaign.rows)
        table, notes = FactTable(world.campaign.currency), [f"기준: {basis(world)}", *caveats(world, self.period, rows)]
        title = f"{self.period} 성과"
        if rows.empty:
            return table.evidence(title, ["이 기간의 데이터가 없습니다."], notes)
        facts = table.values(rows, METRICS, self.period)
        lines = [
            _ratio_line(table, rows, self.period, metric, fact) if fact and metric in RATIOS else cell(metric, fact)
            for metric, fact in facts.items()
        ]
        lines[1:1] = taxed = list(_vat_lines(table, rows, self.period))
        lines.append(_reach_line(table, rows, self.period))
        notes += ["부가세는 10%이고, 빼려면 1.1로 나눕니다."] if taxed else []
        plots, whole = funnel(world, self.period, facts), len(table.facts)
        if self.by:
            groups, count = _groups(rows, self.by, self.order or "spend", self.period)
            shown = list(_breakdown(table, rows, groups))[-_MOST_DAYS:]
            lines += [f"{_BREAKDOWNS[self.by]}{'' if self.by == 'day' else _ORDERS[self.order or 'spend']}:", *shown]
            if count > len(shown):
                notes.insert(
                    0, f"모두 {count:,}개 가운데 {count - len(shown):,}개는 생략했고 위 합계에는 들어 있습니다."
                )
        if self.by == "day":
            plots[:0] = (plot for metric in METRICS for plot in over_time(world, table.facts[whole:], metric))
        return table.evidence(title, lines, notes, plots)
