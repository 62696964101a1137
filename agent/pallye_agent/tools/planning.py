"""Pacing, the days that a test needs, and a change of budget."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import cast

import pandas as pd
from pydantic import Field

from pallye_agent.checks.binding.figures import numbers
from pallye_agent.checks.binding.goals import goals_in
from pallye_agent.contracts.base import Metric, Text
from pallye_agent.contracts.evidence import Evidence, Forecast
from pallye_agent.contracts.facts import Fact
from pallye_agent.contracts.printing import day_label, label, show, value_of
from pallye_agent.data.forecasting import FORECAST_DAYS, FORECAST_LEVEL, HISTORY_DAYS
from pallye_agent.data.metrics import METRICS, RATIOS, Period, sums_of, total
from pallye_agent.data.planning import POWER, Effect, budget_effect, days_needed
from pallye_agent.data.uncertainty import COMPARISON_LEVEL, Interval, estimate
from pallye_agent.tools.arithmetic import grounded
from pallye_agent.tools.caveats import basis, caveats, running, settled_until, shortened
from pallye_agent.tools.fact_table import FactTable, cell
from pallye_agent.tools.forecast import FURTHEST_DAYS
from pallye_agent.tools.tool import CampaignTool, PeriodTool, ToolContext, ToolRefusal, rows_named, sources_of
from pallye_agent.workspace.world import World

_LEAST_TEST_DAYS, _LONGEST_PACE = 3, 365


@dataclass
class Pace:
    """How far a budget's period has come."""

    table: FactTable
    rows: pd.DataFrame
    # The sources that go on spending.
    running: list[str]
    # The days so far, and how many are left.
    past: Period
    left: int

    @classmethod
    def of(cls, world: World, period: Period) -> "Pace | None":
        """The pace up to the last day that every running source has, or None if the period has no data."""
        if (rows := period.select(world.campaign.rows)).empty:
            return None
        ends = running(world, rows)
        past = Period(period.start, min(period.end, *ends.values()))
        return cls(FactTable(world.campaign), past.select(rows), list(ends), past, (period.end - past.end).days)

    def worked(self, metric: Metric, value: float, what: str) -> str:
        """Add a figure that was worked out, and return it with its name."""
        return f"{what} {value_of(self.table.add(metric, self.past, kind='calculation', value=value, basis=what))}"

    def a_day(self, metric: Metric, period: Period) -> float:
        """Each source's mean over the days that it has, so that a missing day does not count as a zero."""
        spans = (
            period.select(self.rows[self.rows["source"].isin(self.running)])
            .dropna(subset=metric)
            .groupby(["source", "start", "end"])[metric]
            .sum()
            .reset_index()
        )
        days = ((spans["end"] - spans["start"]).dt.days + 1).groupby(spans["source"]).sum()
        return float((spans.groupby("source")[metric].sum() / days).sum())

    def of_a_total(self, metric: Metric, target: float | None, word: str) -> Iterator[str]:
        so_far = total(self.rows, metric) or 0
        if target is not None:
            gap = self.worked(
                metric, abs(target - so_far), f"{word}까지 남은 양" if so_far <= target else f"{word}을 넘은 양"
            )
            fact = Fact(kind="calculation", metric=metric, value=so_far / target, unit="ratio", basis=f"{word} 대비")
            yield f"{gap}, {word} 대비 {value_of(self.table.keep(fact))}"
            if self.left and so_far < target:
                yield self.worked(metric, (target - so_far) / self.left, f"{word}에 맞추려면 남은 날의 하루")
        week = Period.ending(self.past.end, 7)
        for name, period in (
            {"지금까지": self.past, "최근 7일": week}.items() if self.past.days > 7 else [("지금까지", self.past)]
        ):
            if self.left and (daily := self.a_day(metric, period)):
                cells = [self.worked(metric, daily, f"{name} 하루 평균 {label(metric)}")]
                cells.append(self.worked(metric, end := so_far + daily * self.left, "이 속도를 기간 끝까지 이으면"))
                if target is not None:
                    cells.append(
                        self.worked(metric, abs(end - target), f"{word}보다 {'많은' if end > target else '적은'} 양")
                    )
                    if so_far < target:
                        day = self.past.end + timedelta(min(_LONGEST_PACE, math.ceil((target - so_far) / daily)))
                        cells += (
                            [f"{word}에 닿는 날 {day_label(day)}"] if (day - self.past.end).days < _LONGEST_PACE else []
                        )
                yield ", ".join(cells)

    def of_a_ratio(self, metric: Metric, target: float, budget: float | None) -> Iterator[str]:
        top, bottom, scale = RATIOS[metric]
        above, below = sums_of(self.rows, top, bottom) or (0, 0)
        if below:
            gap = self.table.add(
                metric, self.past, kind="gap", value=above / below * scale - target, basis="실적 − 목표"
            )
            yield f"목표와의 차이 {value_of(gap)}"
        # A cost is met by more of what it buys, and a rate by more of what it counts.
        short = above * scale / target - below if top == "spend" else target * below / scale - above
        if short > 0:
            yield self.worked(
                bottom if top == "spend" else top, short, f"목표에 모자란 {label(bottom if top == 'spend' else top)}"
            )
        if (
            metric in ("roas", "cpa")
            and budget
            and self.left
            and (rest := budget - (total(self.rows, "spend") or 0)) > 0
        ):
            wanted = short + (rest * target if metric == "roas" else rest / target)
            if wanted > 0:
                needed = wanted / rest if metric == "roas" else rest / wanted
                yield self.worked(metric, needed, f"남은 예산으로 목표를 맞추는 데 필요한 {label(metric)}")


class CheckPace(PeriodTool):
    """예산 기간의 소진 속도와 목표까지 모자란 양."""

    name = "check_pace"
    caption = "소진 속도와 목표 확인"
    budget: Text | None = Field(default=None, description="이 기간의 예산. 예: 800만 원")
    goal: Text | None = Field(default=None, description="마케터가 따로 말한 목표만. 예: ROAS 300%")

    def measure(self, context: ToolContext) -> Evidence:
        world, campaign, title = context.world, context.world.campaign, f"{self.period} 소진 속도와 목표"
        if (pace := Pace.of(world, self.period)) is None:
            return Evidence(title=title, text="이 기간의 데이터가 없습니다.")
        budget = grounded(self.budget, context.ctx).value if self.budget else None
        for figure in numbers(self.goal or ""):
            grounded(figure.text, context.ctx)
        table, rows, past = pace.table, pace.rows, pace.past
        notes = shortened(world, self.period.select(campaign.rows), past.end) if pace.left else []
        goals = [goal for goal in goals_in(self.goal or campaign.profile.goal, context.ctx.glossary) if goal.value]
        # These add up as conversions do.
        known = [*METRICS, *cast(list[Metric], [name for name in ("carts", "leads") if name in rows])]
        if self.goal and not any(goal.metric in known for goal in goals):
            raise ToolRefusal("goal은 ‘ROAS 300%’, ‘CPA 20,000원’, ‘전환 200건’처럼 주요 지표와 단위로 적으세요.")
        spent = cell("spend", table.values(rows, ["spend"], past)["spend"])
        lines = [f"{past}의 {spent}, 남은 날 {pace.left}일", *pace.of_a_total("spend", budget or None, "예산")]
        for metric, goal in ((metric, goal) for goal in goals for metric in known if metric == goal.metric):
            assert goal.value
            found = table.values(rows, [metric], past)[metric]
            lines.append(f"목표 {label(metric)} {value_of(goal)}, 지금 {cell(metric, found)}")
            if found and metric in RATIOS:
                lines += pace.of_a_ratio(metric, goal.value, budget)
            elif found:
                lines += pace.of_a_total(metric, goal.value, "목표")
        notes += ["하루 평균을 그대로 늘린 계산이고 예측이 아닙니다."] if pace.left else []
        return table.evidence(title, lines, [*notes, f"기준: {basis(world)}", *caveats(world, past)])


class DaysForTest(PeriodTool):
    """start~end의 변동으로 구한, 두 안을 가리는 데 필요한 날 수."""

    name = "days_for_test"
    caption = "테스트 기간 계산"
    metric: Metric
    first: Text
    second: Text
    difference: float | None = Field(
        default=None, ge=0.001, le=10, description="가릴 상대 차이. 10%는 0.1, 지금 보이는 차이는 null"
    )

    def measure(self, context: ToolContext) -> Evidence:
        world, table, title = (
            context.world,
            FactTable(context.world.campaign),
            f"{label(self.metric)} 테스트에 필요한 기간",
        )
        sides = {name: self.period.select(rows_named(world.campaign, name)) for name in (self.first, self.second)}
        if len(sides) < 2:
            raise ToolRefusal("서로 다른 두 안을 주세요.")
        lines = [
            f"{name}: {cell(self.metric, table.values(rows, [self.metric], self.period, name)[self.metric])}"
            for name, rows in sides.items()
        ]
        one, other = (estimate(rows, self.metric, _LEAST_TEST_DAYS) for rows in sides.values())
        if not (one and other and one.spread and other.spread):
            why = f"양쪽 모두 이 지표의 날짜별 데이터가 {_LEAST_TEST_DAYS}일은 있어야 구할 수 있습니다."
            if one and other:
                why = "한쪽의 값이 0이거나 날마다 같아, 변동을 잴 수 없으므로 필요한 날 수를 구할 수 없습니다."
            return table.evidence(title, lines, [why])
        seen, has = abs(one.value - other.value) * 2 / (one.value + other.value), min(one.days, other.days)
        sizes = {"": self.difference} if self.difference else {"지금 보이는 ": seen, "": 0.2}
        notes = []
        for which, size in ((which, size) for which, size in sizes.items() if size > 0):
            days = days_needed(one, other, size)
            more = f"{days - has:,}일이 더 필요합니다" if days > has else "이미 그만큼 돌렸습니다"
            notes.append(f"{which}상대 차이 {size:.1%}를 가리려면 모두 {days:,}일, 지금 {has}일치가 있어 {more}.")
        notes.append(
            f"그만한 차이가 실제로 있을 때 {COMPARISON_LEVEL:.0%} 범위로 가려낼 확률이 {POWER:.0%}가 되는 날 수이고, "
            "하루 예산과 날마다의 변동이 지금과 같다고 봅니다. 데이터가 적을수록 어림값입니다."
        )
        return table.evidence(title, lines, notes + caveats(world, self.period, sources_of(pd.concat(sides.values()))))


class BudgetChange(CampaignTool):
    """내일부터 하루 예산을 바꿀 때의 예상 범위."""

    name = "budget_change"
    caption = "예산 변경 검토"
    metric: Effect
    change: float = Field(gt=-1, le=100, description="30% 증액은 0.3")
    days: int = Field(ge=1, le=31)
    ad: Text | None = Field(default=None, description="소재나 매체. 전체는 null")

    def measure(self, context: ToolContext) -> Evidence:
        world, table, title = context.world, FactTable(context.world.campaign), "예산 변경"
        rows = rows_named(world.campaign, self.ad) if self.ad else world.campaign.rows
        # Spend that reports no such outcome cannot show what more of it brings.
        subject, sources = self.ad, sources_of(rows[rows[self.metric].notna()])
        if sources and len(sources) < len(sources_of(rows)):
            rows, subject = rows[rows["source"].isin(sources)], " · ".join(filter(None, [self.ad, ", ".join(sources)]))
        past = Period.ending(settled_until(world, rows, self.metric), HISTORY_DAYS)
        week = Period.ending(settled_until(world, rows, "spend"), 7)
        if (
            not (lately := estimate(week.select(rows), "spend", 1))
            or not lately.value
            or (world.today - week.end).days > FURTHEST_DAYS
        ):
            return Evidence(title=title, text="데이터로는 알 수 없습니다. 최근의 날짜별 광고비가 없습니다.")
        daily, ahead = lately.value * (1 + self.change), Period.ending(world.today + timedelta(self.days), self.days)
        worked = {
            f"{week}의 하루 광고비": lately.value,
            "바꾼 하루 광고비": daily,
            f"{self.days}일의 광고비": daily * self.days,
        }
        lines = [
            ", ".join(
                f"{what} {value_of(table.add('spend', week, subject, kind='calculation', value=value, basis=what))}"
                for what, value in worked.items()
            )
        ]
        found, notes = budget_effect(past.select(rows), self.metric, daily, self.days), []
        if found.seen:
            seen = (show("spend", each, table.currency) for each in (found.seen.low, found.seen.high))
            notes.append(f"최근 {HISTORY_DAYS // 7}주 안에 하루에 써 본 광고비는 {'~'.join(seen)}입니다.")
        if not isinstance(found.outcome, Interval):
            why = {
                "too_few_days": f"{label(self.metric)} 자료가 {FORECAST_DAYS}일은 있고 그 절반은 0이 아니어야 합니다.",
                "never_tried": "그만큼을 하루에 써 본 적이 없습니다.",
                "too_noisy": "결과가 광고비와 상관없이 날마다 많이 흔들려, 광고비의 효과를 가릴 수 없습니다.",
            }[found.outcome]
            advice = "지금의 효율이 그대로 간다고 볼 수 없으니, 조금씩 바꿔 보며 확인해야 합니다."
            return table.evidence(title, [*lines, f"결과는 데이터로 알 수 없습니다. {why}"], [*notes, advice])
        low, high = (end if self.metric == "revenue" else round(end) for end in (found.outcome.low, found.outcome.high))
        fact = table.add(self.metric, ahead, subject, kind="forecast", low=low, high=high)
        summary, assumed = (
            f"{ahead} {cell(self.metric, fact)}",
            f"{subject or '캠페인 전체'} 기준, 하루 예산 {self.change:+.0%}",
        )
        lines.append(f"예상 범위: {summary} ({assumed})")
        if low:
            ratio: Metric = "roas" if self.metric == "revenue" else "cpa" if self.metric == "conversions" else "cpc"
            ends = sorted(
                end / (daily * self.days) if ratio == "roas" else daily * self.days / end for end in (low, high)
            )
            implied = table.add(ratio, ahead, subject, kind="forecast", low=ends[0], high=ends[1])
            lines.append(f"그때의 {cell(ratio, implied)}")
        notes.append(
            f"지난 날들의 광고비와 결과의 관계로 구한 {FORECAST_LEVEL:.0%} 범위입니다. "
            "잘되는 날에 더 써 왔다면 증액의 효과가 실제보다 크게 나옵니다."
        )
        evidence = table.evidence(
            title,
            lines,
            notes + shortened(world, rows, past.end) + caveats(world, week, sources_of(rows), lagging=False),
        )
        evidence.forecast = Forecast(
            metric=self.metric, **ahead._asdict(), low=low, high=high, summary=summary, basis=assumed, ad=subject
        )
        return evidence
