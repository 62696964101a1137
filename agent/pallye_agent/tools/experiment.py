"""The days, the budget and the stopping rule of an experiment that has not begun."""

import math
from dataclasses import replace

from pallye_agent.contracts.deliverables import Plan
from pallye_agent.contracts.evidence import Evidence
from pallye_agent.contracts.printing import label, show
from pallye_agent.data.forecasting import HISTORY_DAYS
from pallye_agent.data.metrics import Period
from pallye_agent.data.planning import POWER, days_needed
from pallye_agent.data.uncertainty import COMPARISON_DAYS, COMPARISON_LEVEL, Estimate, estimate
from pallye_agent.tools.caveats import settled_until
from pallye_agent.workspace.world import World

SIZE_TEST = "size_test"
# The relative difference that a test is sized to find, and the largest that is worth naming instead.
_DIFFERENCE, _LARGEST = 20, 100
_LEAST_DAYS, _LONGEST_TEST, _USUAL_TEST = 3, 56, 28


def _findable(arm: Estimate, days: int) -> str:
    percent = next((n for n in range(1, _LARGEST + 1) if days_needed(arm, arm, n / 100) <= days), None)
    if percent is None:
        return f"{days}일로는 큰 차이도 가리기 어렵습니다"
    return f"{days}일로는 {percent}% 이상의 차이만 가릴 수 있습니다"


def _duration(arm: Estimate, chosen: int | None) -> tuple[int, str]:
    """How many days to run, and why."""
    # Whole weeks, so that each weekday counts alike.
    needed = 7 * math.ceil(days_needed(arm, arm, _DIFFERENCE / 100) / 7)
    days = chosen or (needed if needed <= _LONGEST_TEST else _USUAL_TEST)
    why = f"{_DIFFERENCE}% 차이를 가리려면 {needed:,}일이 필요합니다."
    if days == needed:
        why = f"{_DIFFERENCE}% 차이를 가리는 데 필요한 기간입니다."
    elif days < needed:
        why += f" {_findable(arm, days)}. 예산을 늘리거나 더 자주 쌓이는 지표를 보면 짧아집니다."
    return days, why


def size_experiment(world: World, plan: Plan) -> tuple[Evidence, dict[str, str]]:
    """Size a test in which the arms share the plan's daily budget, or the campaign's. Also returns its lines."""
    campaign, rows, arms = world.campaign, world.campaign.rows, len(plan.arms)
    past = Period.ending(settled_until(world, rows, plan.metric), HISTORY_DAYS // 2)
    whole = estimate(past.select(rows), plan.metric, _LEAST_DAYS)
    spend = estimate(Period.ending(settled_until(world, rows, "spend"), 7).select(rows), "spend", 1)
    usual = spend.value if spend else 0
    daily = plan.daily_budget or usual
    if whole and whole.value > 0 and whole.spread:
        # An arm gets a share of the volume, so its daily figure is that much noisier.
        shares = arms * max(1, usual / daily) if daily else arms
        days, why = _duration(replace(whole, spread=whole.spread * math.sqrt(shares)), plan.days)
        basis = (
            f"캠페인 전체의 최근 {whole.days}일치 변동으로 구한 어림값입니다. "
            f"그만한 차이가 실제로 있을 때 가려낼 확률을 {POWER:.0%}로 잡았습니다."
        )
    else:
        days, why = plan.days or 7, "필요한 날 수는 아직 알 수 없으니, 첫 주의 데이터로 다시 계산합니다."
        basis = f"{label(plan.metric)}의 날마다의 변동을 잴 데이터가 없습니다."
    lines = {"돌릴 기간": f"{days}일. {why}", "필요한 예산": "최근의 날짜별 광고비가 없어 알 수 없습니다."}
    if daily:
        total, each = (show("spend", daily * n, campaign.currency) for n in (days, 1 / arms))
        source = "이 실험의 하루 예산을" if plan.daily_budget else "지금의 하루 광고비를"
        lines["필요한 예산"] = f"모두 {total}, 안마다 하루 {each}. {source} 똑같이 나눈 것입니다."
    lines["판정 규칙"] = (
        f"{days}일을 채우기 전에는 승자를 정하지 않습니다. 그때 A안과의 {label(plan.metric)} 차이의 "
        f"{COMPARISON_LEVEL:.0%} 범위가 한쪽으로만 나오면 나은 안을 고르고, 아니면 차이를 가리지 못한 것으로 끝냅니다."
        if days >= COMPARISON_DAYS
        else f"{COMPARISON_DAYS}일이 되기 전에는 승자를 정할 수 없으니, 결과는 참고로만 봅니다."
    )
    lines["계산 근거"] = basis
    notes = [f"{heading}: {line}" for heading, line in lines.items()]
    return Evidence(title="실험에 필요한 기간과 예산", notes=notes, sample=campaign.profile.sample), lines
