"""A campaign's pace against its budget and its goals."""

from dataclasses import dataclass
from datetime import date, timedelta

from pallye_agent.app.chat.briefing.item import COSTS, BriefingItem, Tone
from pallye_agent.app.chat.wording import days
from pallye_agent.checks.binding.glossary import Glossary
from pallye_agent.checks.binding.goals import goals_in
from pallye_agent.contracts.base import Metric
from pallye_agent.contracts.printing import COUNTERS, label, show, unit_of
from pallye_agent.data.metrics import METRICS, RATIOS, Period, total
from pallye_agent.tools.caveats import caveats
from pallye_agent.tools.planning import Pace
from pallye_agent.workspace.campaign import Campaign, month_of
from pallye_agent.workspace.world import World

# A total this close to the budget is on it.
_ON_BUDGET = 0.05


@dataclass(frozen=True)
class Pacing:
    period: Period
    items: list[BriefingItem]
    notes: list[str]
    has_budget: bool
    has_goal: bool


def _budget_standing(spent: float, projected: float, days_left: int) -> tuple[str, Tone]:
    if spent > 1:
        return "예산 초과", "warn"
    if abs(projected - 1) <= _ON_BUDGET:
        return "예산대로", "good"
    if projected > 1:
        return "예산 넘을 듯", "warn"
    return "예산 남을 듯" if days_left else "예산 남음", "warn"


def _goal_standing(reached: float, projected: float, days_left: int) -> tuple[str, Tone]:
    if projected >= 1:
        return "목표 달성" if reached >= 1 else "달성할 듯", "good"
    return "모자랄 듯" if days_left else "목표 미달", "warn"


def _of_a_total(pace: Pace, metric: Metric, target: float, period: Period, today: date) -> BriefingItem:
    def shown(value: float) -> str:
        return show(metric, value, pace.table.currency)

    word, so_far = "예산" if metric == "spend" else "목표", total(pace.rows, metric) or 0
    recent = Period.ending(pace.past.end, min(7, pace.past.days))
    daily = pace.a_day(metric, recent) or pace.a_day(metric, pace.past)
    end = so_far + (round(daily * pace.left) if metric in COUNTERS else daily * pace.left)
    lines = [f"{word} {shown(target)}의 {so_far / target:.0%}, 기간의 {pace.past.days / period.days:.0%} 시점입니다."]
    if pace.left:
        gap = f"{word}보다 {shown(abs(end - target))} {'많습니다' if end > target else '적습니다'}"
        lines.append(f"요즘 속도(하루 {shown(daily)})로 가면 {shown(end)}, {gap}.")
        if so_far < target and today <= period.end:
            # The days are counted from the end of the data, which may be well before today.
            left = f"{days(pace.past.end + timedelta(1), today)}부터 {pace.left}일 동안"
            lines.append(f"{left} 하루 {shown((target - so_far) / pace.left)}이면 {word}에 맞습니다.")
    name = "예산" if metric == "spend" else f"{label(metric)} 목표"
    question = f"{days(period, today)} {name} {shown(target)} 기준으로 지금 속도 괜찮아? 뭘 조정하면 좋을까?"
    tag, tone = (_budget_standing if metric == "spend" else _goal_standing)(so_far / target, end / target, pace.left)
    bar = so_far / target, pace.past.days / period.days
    return BriefingItem(f"지금까지의 {label(metric)}", question, shown(so_far), tuple(lines), tag, tone, *bar)


def _of_a_ratio(pace: Pace, metric: Metric, target: float, budget: float | None, today: date) -> BriefingItem:
    name, goal = f"지금까지의 {label(metric)}", show(metric, target, pace.table.currency)
    question = f"{days(pace.past, today)} {label(metric)}, 목표 {goal} 대비 어때? 뭘 바꾸면 좋을까?"
    if (value := total(pace.rows, metric)) is None:
        return BriefingItem(name, question, "자료 없음", (f"목표 {goal}",))
    is_met = value <= target if metric in COSTS else value >= target
    gap, *more = list(pace.of_a_ratio(metric, target, budget)) or [""]
    figure, lines = show(metric, value, pace.table.currency), (f"목표 {goal}, {gap}", *more)
    return BriefingItem(
        name, question, figure, lines, "목표 달성" if is_met else "목표 미달", "good" if is_met else "warn"
    )


def _targets(campaign: Campaign, glossary: Glossary) -> dict[Metric, float]:
    """The goal's figures, and the budget as one for spend. One in another currency cannot be set against the data."""
    profile = campaign.profile
    targets = {
        metric: goal.value
        for goal in goals_in(profile.goal, glossary)
        for metric in METRICS
        if metric == goal.metric
        and goal.value
        and goal.unit.replace("times", "ratio") == unit_of(metric, campaign.currency)
    }
    if profile.budget:
        targets["spend"] = profile.budget.amount
    return {metric: targets[metric] for metric in METRICS if metric in targets}


def pacing(world: World, glossary: Glossary) -> Pacing:
    """Over the budget's period, or else the month in which the data end."""
    budget, today, targets = world.campaign.profile.budget, world.today, _targets(world.campaign, glossary)
    day = max(world.campaign.first_day, min(today, world.campaign.last_day))
    period, items, notes = Period(*(budget.period(day) if budget else month_of(day))), [], []
    if targets and (pace := Pace.of(world, period)):
        is_open = today <= period.end
        for metric, target in targets.items():
            if metric in RATIOS:
                items.append(_of_a_ratio(pace, metric, target, targets.get("spend") if is_open else None, today))
            elif total(pace.rows, metric) is not None:
                items.append(_of_a_total(pace, metric, target, period, today))
        notes = [f"{days(pace.past.end, today)}까지의 데이터입니다.", *caveats(world, pace.past, lagging=False)]
        if pace.left and not is_open:
            notes.append(f"기간은 끝났지만 마지막 {pace.left}일의 데이터가 없습니다.")
        if pace.left and any(item.reached is not None for item in items):
            notes.append("속도는 하루 평균을 그대로 늘린 계산이고 예측이 아닙니다.")
    elif targets:
        notes = ["이 기간 안에 온전히 드는 데이터가 아직 없습니다."]
    return Pacing(period, items, notes, "spend" in targets, bool(targets.keys() - {"spend"}))
