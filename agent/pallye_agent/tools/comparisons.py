"""Comparing periods and ads, and explaining a change."""

from datetime import date
from typing import ClassVar, Self

import pandas as pd
from pydantic import Field, model_validator

from pallye_agent.analysis.decomposition import Outcome, by_ad, decompose
from pallye_agent.analysis.metrics import METRICS, RATIOS, blank, daily_parts, total
from pallye_agent.analysis.periods import Period
from pallye_agent.analysis.uncertainty import COMPARISON_CONVERSIONS, COMPARISON_DAYS, COMPARISON_LEVEL, difference
from pallye_agent.contracts.base import Metric, Text
from pallye_agent.contracts.evidence import Evidence, ToolName
from pallye_agent.tools.plots import comparison
from pallye_agent.tools.tool import Desk, PeriodTool, checked_period, rows_named
from pallye_agent.tools.wording import LABELS, basis, caveats, show, show_change
from pallye_agent.world.world import World

_TOO_EARLY = (
    f"양쪽 각각 {COMPARISON_DAYS}일 이상, 전환 지표는 합쳐서 전환 {COMPARISON_CONVERSIONS}건 이상이 있어야 판단합니다."
)
_MOST_ADS = 8
_FUNNEL: tuple[Metric, ...] = ("spend", "cpm", "ctr", "cvr")


def _verdict(rows: pd.DataFrame, base: pd.DataFrame, metric: Metric, currency: str) -> str:
    interval = difference(rows, base, metric)
    if interval is None:
        return "판단하기에는 이릅니다"
    low, high = (show(metric, end, currency, signed=True) for end in (interval.low, interval.high))
    verdict = "날마다의 변동으로 설명되는 차이" if interval.low <= 0 <= interval.high else "날마다의 변동을 넘는 차이"
    return f"{verdict}(차이의 {COMPARISON_LEVEL:.0%} 범위 {low} ~ {high})"


class TwoPeriodTool(PeriodTool):
    base_start: date = Field(description="비교 기준이 되는 이전 기간의 시작일.")
    base_end: date = Field(description="비교 기준이 되는 이전 기간의 종료일(포함).")

    @property
    def base(self) -> Period:
        return Period(self.base_start, self.base_end)

    @model_validator(mode="after")
    def _base_in_order(self) -> Self:
        checked_period(self.base_start, self.base_end)
        return self

    def evidence(self, world: World, title: str, lines: list[str], rows: pd.DataFrame, base: pd.DataFrame) -> Evidence:
        notes = [f"기준: {basis(world)}", *caveats(world, self.base, base), *caveats(world, self.period, rows)]
        if self.period.days != self.base.days or rows["start"].nunique() != base["start"].nunique():
            notes.append("두 기간의 데이터 일수가 달라 합계는 그대로 견줄 수 없습니다.")
        elif self.period.days % 7 and self.start.weekday() != self.base_start.weekday():
            notes.append("두 기간의 요일 구성이 다릅니다.")
        notes += [_TOO_EARLY] * any("이릅니다" in line for line in lines)
        span, sides = f"{self.base} → {self.period}", {"이전 기간": base, "이번 기간": rows}
        plots = [plot for metric in RATIOS for plot in comparison(world, span, sides, metric)]
        return Evidence(title=title, text="\n".join([*lines, *dict.fromkeys(notes)]), plots=plots)


class ComparePeriods(TwoPeriodTool):
    """두 기간의 모든 지표를 견주고, 증감과 그 차이가 날마다의 변동을 넘는지 알려 줍니다."""

    name: ClassVar[ToolName] = "compare_periods"
    ad: Text | None = Field(default=None, description="소재나 키워드 하나만 볼 때 그 이름. 전체는 null.")

    def measure(self, desk: Desk) -> Evidence:
        campaign = desk.world.campaign
        scope = rows_named(campaign.rows, self.ad) if self.ad else campaign.rows
        rows, base = self.period.select(scope), self.base.select(scope)
        lines = []
        for metric in METRICS:
            before, after = total(base, metric), total(rows, metric)
            tested = metric in RATIOS and None not in (before, after)
            verdict = f", {_verdict(rows, base, metric, campaign.currency)}" if tested else ""
            lines.append(show_change(metric, before, after, campaign.currency) + verdict)
        title = f"{self.ad or '전체'} 비교, {self.base} → {self.period}"
        return self.evidence(desk.world, title, lines, rows, base)


class ExplainChange(TwoPeriodTool):
    """CPA나 ROAS의 변화를 CPM, 클릭률, 전환율, 객단가의 몫으로 나누고, 소재별로 무엇이 움직였는지 보여 줍니다."""

    name: ClassVar[ToolName] = "explain_change"
    metric: Outcome

    def measure(self, desk: Desk) -> Evidence:
        currency, all_rows = desk.world.campaign.currency, desk.world.campaign.rows
        rows, base = self.period.select(all_rows), self.base.select(all_rows)
        changes = decompose(rows, base, self.metric)
        lines = ["한쪽 기간에 필요한 지표가 없거나 전환이 없어 나눌 수 없습니다."]
        if changes:
            whole = changes.pop(self.metric)
            headline = show_change(self.metric, whole.before, whole.after, currency)
            lines = [
                f"{headline}, {_verdict(rows, base, self.metric, currency)}",
                "요인별 몫(큰 순서, 더하면 반올림 차이 안에서 전체 변화):",
            ]
            for metric, part in sorted(changes.items(), key=lambda item: -abs(item[1].contribution)):
                share = show(self.metric, part.contribution, currency, signed=True)
                change = show_change(metric, part.before, part.after, currency)
                lines.append(f"- {change}, 몫 {share}, {_verdict(rows, base, metric, currency)}")
            lines += self._by_ad(rows, base, currency)
        title = f"{LABELS[self.metric]} 변화 분해, {self.base} → {self.period}"
        return self.evidence(desk.world, title, lines, rows, base)

    def _by_ad(self, rows: pd.DataFrame, base: pd.DataFrame, currency: str) -> list[str]:
        shares = by_ad(rows, base, self.metric).sort_values(key=abs, ascending=False)
        if len(shares) < 2:
            return []
        lines = [
            "소재의 몫에는 그 소재의 효율 변화와 비중 변화가 함께 들어 있습니다.",
            "소재별 몫(큰 순서, 더하면 반올림 차이 안에서 전체 변화):",
        ]
        for ad, share in shares[:_MOST_ADS].items():
            now, then = rows[rows["ad"] == ad], base[base["ad"] == ad]
            cells = (show_change(m, total(then, m), total(now, m), currency) for m in (*_FUNNEL, self.metric))
            lines.append(
                f"- {ad or '(이름 없음)'}: 몫 {show(self.metric, share, currency, signed=True)}; {'; '.join(cells)}"
            )
        if len(rest := shares[_MOST_ADS:]):
            lines.append(f"- 나머지 {len(rest)}종: 몫 {show(self.metric, rest.sum(), currency, signed=True)}")
        return lines


class CompareAds(PeriodTool):
    """두 소재(A/B 테스트의 두 안)를 한 지표로 견주고, 차이의 범위와 승자를 가릴 수 있는지 알려 줍니다."""

    name: ClassVar[ToolName] = "compare_ads"
    metric: Metric
    first: Text = Field(description="소재, 키워드, 광고 그룹 또는 매체 캠페인의 정확한 이름.")
    second: Text = Field(description="견줄 상대의 정확한 이름.")

    def measure(self, desk: Desk) -> Evidence:
        world, metric, currency = desk.world, self.metric, desk.world.campaign.currency
        first, second = (
            self.period.select(rows_named(world.campaign.rows, name)) for name in (self.first, self.second)
        )
        # Days that lack the metric are left out of every figure, so that the figures shown divide to it.
        parts = list(RATIOS.get(metric, (metric,))[:2])
        notes = caveats(world, self.period, pd.concat([first, second]))
        if blank(first, *parts).any() or blank(second, *parts).any():
            notes.append(f"{LABELS[metric]}에 필요한 값이 빈 행은 위의 광고비, 클릭, 전환에서도 뺐습니다.")
        first, second = first.dropna(subset=parts), second.dropna(subset=parts)
        shown = dict.fromkeys((metric, *_FUNNEL[:1], "clicks", "conversions"))
        lines = [
            f"{name}: {', '.join(f'{LABELS[m]} {show(m, total(rows, m), currency)}' for m in shown)}, "
            f"데이터 {len(daily_parts(rows, metric))}일"
            for name, rows in ((self.first, first), (self.second, second))
        ]
        if interval := difference(first, second, metric):
            low, high = (show(metric, end, currency, signed=True) for end in (interval.low, interval.high))
            lines.append(f"차이(앞에서 뒤를 뺀 값)의 {COMPARISON_LEVEL:.0%} 범위: {low} ~ {high}")
            higher = self.first if interval.low > 0 else self.second if interval.high < 0 else None
            lines.append(f"결론: ‘{higher}’ 쪽이 높습니다." if higher else "결론: 어느 쪽이 낫다고 할 수 없습니다.")
        else:
            lines.append(f"결론: 판단하기 이릅니다. {_TOO_EARLY}")
        lines += [f"기준: {basis(world)}", *notes]
        plots = comparison(world, self.period, {self.first: first, self.second: second}, metric)
        return Evidence(title=f"{LABELS[metric]} 비교, {self.period}", text="\n".join(lines), plots=plots)
