"""Comparing periods and ads, and explaining a change."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Self

import pandas as pd
from pydantic import Field, model_validator

from pallye_agent.contracts.base import Metric, Text
from pallye_agent.contracts.evidence import Evidence, Plot
from pallye_agent.contracts.facts import Fact
from pallye_agent.contracts.printing import label, value_of
from pallye_agent.data.coverage import LikeForLike, like_for_like, paired
from pallye_agent.data.decomposition import Outcome, ads_of, by_ad, complete, decompose, needed
from pallye_agent.data.metrics import METRICS, RATIOS, Period, blank, daily_parts, total
from pallye_agent.data.uncertainty import (
    COMPARISON_CONVERSIONS,
    COMPARISON_DAYS,
    COMPARISON_LEVEL,
    measured_days,
    own_interval,
)
from pallye_agent.tools.caveats import basis, caveats, cut_notes
from pallye_agent.tools.fact_table import FactTable, cell, comparison
from pallye_agent.tools.tool import NO_NAME, PeriodTool, ToolContext, checked_period, rows_named, sources_of
from pallye_agent.workspace.campaign import Campaign
from pallye_agent.workspace.world import World

_TOO_EARLY = (
    f"양쪽 각각 {COMPARISON_DAYS}일 이상, 전환 지표는 합쳐서 전환 {COMPARISON_CONVERSIONS}건 이상이 있어야 판단합니다."
)
_INTERVALS = f"차이의 {COMPARISON_LEVEL:.0%} 범위가 0을 걸치면 어느 쪽이 높다고 할 수 없습니다."
_MOST_ADS = 8
_FUNNEL: tuple[Metric, ...] = ("spend", "cpm", "ctr", "cvr")


def _with_interval(fact: Fact | None, rows: pd.DataFrame, metric: Metric) -> Fact | None:
    if fact and metric in RATIOS and (interval := own_interval(rows, metric)):
        fact.low, fact.high = interval.low, interval.high
    return fact


def _verdict_notes(table: FactTable) -> list[str]:
    verdicts = {fact.verdict for fact in table.facts if fact.verdict}
    return ([_TOO_EARLY] if "too_early" in verdicts else []) + ([_INTERVALS] if verdicts - {"too_early"} else [])


@dataclass
class _Sides:
    """One subject's rows in two periods, and the facts that have been taken from them."""

    table: FactTable
    cut: LikeForLike
    base_rows: pd.DataFrame
    rows: pd.DataFrame
    subject: str | None = None
    facts: dict[Metric, tuple[Fact | None, Fact | None, Fact | None]] = field(default_factory=dict)

    def line(self, metric: Metric, tested: bool = False) -> str:
        table = self.table
        before = table.values(self.base_rows, [metric], self.cut.base, self.subject)[metric]
        after = table.values(self.rows, [metric], self.cut.period, self.subject)[metric]
        self.facts[metric] = (before, after, table.change(before, after))
        line = table.change_line(metric, *self.facts[metric])
        if not (tested and before and after):
            return line
        return f"{line}, {table.verdict_line(table.verdict(before, after, self.base_rows, self.rows, metric))}"

    def on_paired_days(self, base_rows: pd.DataFrame, rows: pd.DataFrame) -> Iterator[str]:
        """The totals again, without the days that either period lacks."""
        for metric in ("spend", "conversions", "revenue"):
            if metric in self.facts and (old := total(base_rows, metric)) and (new := total(rows, metric)) is not None:
                before, after = (
                    self.table.add(metric, span, self.subject, value=value, basis="양쪽에 다 있는 날만")
                    for span, value in ((self.cut.base, old), (self.cut.period, new))
                )
                yield self.table.change_line(metric, before, after, self.table.change(before, after))

    def plots(self, world: World) -> Iterator[Plot]:
        for metric, (before, after, _) in self.facts.items():
            if metric in RATIOS:
                sides = {
                    "이전 기간": _with_interval(before, self.base_rows, metric),
                    "이번 기간": _with_interval(after, self.rows, metric),
                }
                yield from comparison(world, f"{self.cut.base} → {self.cut.period}", sides)


class TwoPeriodTool(PeriodTool):
    base_start: date
    base_end: date

    @property
    def base(self) -> Period:
        return Period(self.base_start, self.base_end)

    @model_validator(mode="after")
    def _base_in_order(self) -> Self:
        checked_period(self.base_start, self.base_end)
        return self

    def sides(self, campaign: Campaign, name: str | None = None) -> _Sides:
        rows = rows_named(campaign, name) if name else campaign.rows
        coverage = {source: span for source, span in campaign.data.coverage.items() if source in sources_of(rows)}
        cut = like_for_like(coverage, self.period, self.base, campaign.view)
        if cut.dropped:
            rows, name = (
                rows[rows["source"].isin(cut.sources)],
                " · ".join(filter(None, [name, ", ".join(cut.sources)])),
            )
        return _Sides(FactTable(campaign), cut, cut.base.select(rows), cut.period.select(rows), name)

    def evidence(self, world: World, title: str, lines: list[str], sides: _Sides) -> Evidence:
        rows, base = sides.rows, sides.base_rows
        cut = sides.cut
        notes = [f"기준: {basis(world)}", *cut_notes(cut)]
        notes += [note for period in (cut.base, cut.period) for note in caveats(world, period, cut.sources)]
        now, then = paired(rows, base, cut.period, cut.base)
        if cut.period.days != cut.base.days or len(now) < len(rows) or len(then) < len(base):
            notes.append("두 기간의 데이터 일수가 달라 합계는 그대로 견줄 수 없습니다.")
            lines = [*lines, *sides.on_paired_days(then, now)]
        elif cut.period.days % 7 and self.start.weekday() != self.base_start.weekday():
            notes.append("두 기간의 요일 구성이 다릅니다.")
        title = f"{title}, {cut.base} → {cut.period}"
        return sides.table.evidence(title, lines, notes + _verdict_notes(sides.table), sides.plots(world))


class ComparePeriods(TwoPeriodTool):
    """이전 기간(base)과 모든 지표를 견주고, 차이가 날마다의 변동을 넘는지 가립니다."""

    name = "compare_periods"
    caption = "기간 비교"
    ad: Text | None = Field(default=None, description="소재나 키워드. 전체는 null")

    def measure(self, context: ToolContext) -> Evidence:
        sides = self.sides(context.world.campaign, self.ad)
        lines = [sides.line(metric, tested=metric in RATIOS) for metric in METRICS]
        return self.evidence(context.world, f"{sides.subject or '전체'} 비교", lines, sides)


class ExplainChange(TwoPeriodTool):
    """이전 기간(base)과의 CPA, ROAS 차이를 요인별, 소재별 몫으로 나눕니다."""

    name = "explain_change"
    caption = "원인 분해"
    metric: Outcome

    def measure(self, context: ToolContext) -> Evidence:
        sides, title = self.sides(context.world.campaign), f"{label(self.metric)} 변화 분해"
        if not (shares := decompose(sides.rows, sides.base_rows, self.metric)):
            lacking = [
                label(m) for m in needed(self.metric) if not (total(sides.rows, m) and total(sides.base_rows, m))
            ]
            why = (
                f"한쪽 기간에 {', '.join(lacking) or '필요한 지표가 다 있는 행'} 자료가 없거나 0이라 나눌 수 없습니다."
            )
            return self.evidence(context.world, title, [why], sides)
        # The parts add up only over rows that have every measure.
        whole = replace(sides, base_rows=complete(sides.base_rows, self.metric), rows=complete(sides.rows, self.metric))
        lines = [whole.line(self.metric, tested=True), "요인별 몫(큰 순서, 더하면 반올림 차이 안에서 전체 변화):"]
        change = whole.facts[self.metric][2]
        assert change

        def share(value: float, **whose: str) -> str:
            return value_of(sides.table.derive(change, [change], kind="contribution", value=value, **whose))

        for metric, part in sorted(shares.items(), key=lambda item: -abs(item[1])):
            lines.append(f"- 몫 {share(part, factor=metric)}: {whole.line(metric, tested=True)}")
        by_ads = by_ad(sides.rows, sides.base_rows, self.metric).sort_values(key=abs, ascending=False)
        if len(by_ads) > 1:
            lines += [
                "소재의 몫에는 그 소재의 효율 변화와 비중 변화가 함께 들어 있습니다.",
                "소재별 몫(큰 순서, 더하면 반올림 차이 안에서 전체 변화):",
            ]
            for ad, part in by_ads[:_MOST_ADS].items():
                name = str(ad) or NO_NAME
                before, after = (rows[ads_of(rows) == ad] for rows in (sides.base_rows, sides.rows))
                own = _Sides(sides.table, sides.cut, before, after, name)
                cells = "; ".join(own.line(metric) for metric in (*_FUNNEL, self.metric))
                lines.append(f"- {name}: 몫 {share(part, subject=name)}; {cells}")
        if len(rest := by_ads[_MOST_ADS:]):
            lines.append(f"- 나머지 {len(rest)}종: 몫 {share(rest.sum(), subject='그 밖의 소재')}")
        return self.evidence(context.world, title, lines, sides)


class CompareAds(PeriodTool):
    """두 소재, 또는 한 열의 두 값을 정확한 이름으로 받아 승자를 가립니다."""

    name = "compare_ads"
    caption = "소재 비교"
    metric: Metric
    first: Text
    second: Text

    def measure(self, context: ToolContext) -> Evidence:
        world, metric = context.world, self.metric
        first, second = (self.period.select(rows_named(world.campaign, name)) for name in (self.first, self.second))
        # Days that lack the metric are left out of every figure, so that the figures shown divide to it.
        parts = list(RATIOS.get(metric, (metric,))[:2])
        notes = caveats(world, self.period, sources_of(first) + sources_of(second))
        if blank(first, *parts).any() or blank(second, *parts).any():
            notes.append(f"{label(metric)}에 필요한 값이 빈 행은 위의 광고비, 클릭, 전환에서도 뺐습니다.")
        first, second = first.dropna(subset=parts), second.dropna(subset=parts)
        table, shown = FactTable(world.campaign), dict.fromkeys((metric, *_FUNNEL[:1], "clicks", "conversions"))
        lines, compared = [], {}
        for name, rows in ((self.first, first), (self.second, second)):
            facts = table.values(rows, shown, self.period, name)
            compared[name] = _with_interval(facts[metric], rows, metric)
            cells = ", ".join(cell(each, fact) for each, fact in facts.items())
            is_daily = rows.empty or len(daily_parts(rows, metric))
            days = f"데이터 {len(measured_days(rows, metric))}일" if is_daily else "날짜 없는 기간 합계"
            lines.append(f"{name}: {cells}, {days}")
        # A side with no data still needs its verdict, so that no winner can be claimed over it.
        base, other = (
            compared[name] or table.add(metric, self.period, name, kind="missing") for name in (self.second, self.first)
        )
        verdict = table.verdict(base, other, second, first, metric)
        lines.append(f"결론(차이는 앞에서 뒤를 뺀 값): {table.verdict_line(verdict)}")
        notes = [*_verdict_notes(table), f"기준: {basis(world)}", *notes]
        plots = comparison(world, str(self.period), compared)
        return table.evidence(f"{label(metric)} 비교, {self.period}", lines, notes, plots)
