"""The answer that needs no model: the latest period's figures beside the one before."""

from pallye_agent.contracts.base import Metric
from pallye_agent.contracts.handoffs import Answer
from pallye_agent.contracts.printing import LABELS, show
from pallye_agent.contracts.record import Step, StopReason
from pallye_agent.core.delivery import STOP_REASONS
from pallye_agent.core.state import TurnState
from pallye_agent.data.metrics import totals
from pallye_agent.data.periods import Period
from pallye_agent.tools.caveats import basis, caveats
from pallye_agent.tools.lookup import GetMetrics
from pallye_agent.workspace.campaign import Campaign

_SHOWN: tuple[Metric, ...] = ("spend", "revenue", "roas", "impressions", "clicks", "ctr", "conversions", "cpa")


def latest_period(campaign: Campaign) -> Period:
    """The last seven days, widened to hold any row that is a total over a longer span."""
    week = Period.ending(campaign.last_day, 7)
    return Period(campaign.rows["start"][week.touches(campaign.rows)].min().date(), campaign.last_day)


def _look_up(state: TurnState, period: Period) -> str:
    tool = GetMetrics(campaign=state.world.campaign.id, start=period.start, end=period.end)
    with state.step(
        Step(role="consultant", kind="tool", name=tool.name, arguments=tool.model_dump(mode="json"))
    ) as step:
        state.add_evidence(step, state.run_tool(tool))
    return step.evidence[0]


def lookup_answer(state: TurnState, reason: StopReason) -> Answer:
    world, campaign = state.world, state.world.campaign
    latest = latest_period(campaign)
    rows, earlier_rows = latest.select(campaign.rows), latest.before.select(campaign.rows)
    now, before = totals(rows), totals(earlier_rows)
    cited = f"[{_look_up(state, latest)}]" + ("" if earlier_rows.empty else f"[{_look_up(state, latest.before)}]")
    lines = [
        f"지금은 질문에 맞춘 답을 드릴 수 없고({STOP_REASONS[reason]}), 최근 성과 조회만 할 수 있습니다.",
        "",
        f"{latest} 성과입니다. "
        + ("그 전 기간은 데이터가 없습니다." if earlier_rows.empty else f"이전 기간은 {latest.before}입니다."),
    ]
    for metric in _SHOWN:
        if (value := now[metric]) is not None:
            multiple = f"({value:.3f}배)" if metric == "roas" else ""
            earlier = "" if earlier_rows.empty else f", 이전 {show(metric, before[metric], campaign.currency)}"
            lines.append(f"- {LABELS[metric]} {show(metric, value, campaign.currency)}{multiple}{earlier} {cited}")
    notes = caveats(world, latest, rows) + ([] if earlier_rows.empty else caveats(world, latest.before, earlier_rows))
    return Answer(text="\n".join([*lines, "", " ".join([f"{basis(world)}입니다.", *dict.fromkeys(notes)])]))
