"""One turn, for the Inspect solver, `pallye ask` and the page, and the lookup agent that it falls back on."""

import asyncio
from collections.abc import Sequence

from pallye_agent.contracts.base import CONSULTANT, Metric
from pallye_agent.contracts.handoffs import Answer
from pallye_agent.contracts.printing import LABELS, show
from pallye_agent.contracts.record import Step, StopReason, TurnRecord
from pallye_agent.core.agent import Agent
from pallye_agent.core.delivery import STOP_REASONS, deliver
from pallye_agent.core.loop import role_tool, run_role
from pallye_agent.core.review import ANSWER
from pallye_agent.core.specialists import specialist_tool
from pallye_agent.core.state import Emit, RoleStopped, TurnState
from pallye_agent.data.metrics import Period, totals
from pallye_agent.tools.caveats import basis, caveats
from pallye_agent.tools.lookup import GetMetrics
from pallye_agent.workspace.campaign import Campaign
from pallye_agent.workspace.world import World

_SHOWN: tuple[Metric, ...] = ("spend", "revenue", "roas", "impressions", "clicks", "ctr", "conversions", "cpa")


def latest_period(campaign: Campaign) -> Period:
    """The last seven days, widened to hold any row that is a total over a longer span."""
    week = Period.ending(campaign.last_day, 7)
    return Period(campaign.rows["start"][week.touches(campaign.rows)].min().date(), campaign.last_day)


def _look_up(state: TurnState, period: Period) -> str:
    tool = GetMetrics(campaign=state.world.campaign.id, start=period.start, end=period.end)
    with state.step(Step(role=CONSULTANT, kind="tool", name=tool.name, arguments=tool.model_dump(mode="json"))) as step:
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


async def _consult(state: TurnState) -> Answer:
    record, agent, seconds = state.record, state.agent, state.agent.limits.turn_seconds
    specialists = (role for name, role in agent.roles.items() if name != CONSULTANT)
    tools = [*map(role_tool, agent.tools_of(agent.roles[CONSULTANT])), *map(specialist_tool, specialists)]
    try:
        async with asyncio.timeout(seconds):
            return await run_role(state, CONSULTANT, tools, ANSWER, state.conversation(CONSULTANT))
    except TimeoutError as error:
        if any(step.status == "done" for step in record.steps):
            raise RoleStopped("timed_out") from error
        record.unreachable.append(f"{agent.models[CONSULTANT]}: no reply within {seconds:g} s (limits.turn_seconds)")
        raise RoleStopped("unreachable") from error


async def turn(
    question: str, history: Sequence[TurnRecord], world: World, agent: Agent, emit: Emit = lambda step: None
) -> TurnRecord:
    """Answer one question. If the consultant cannot, the lookup agent does."""
    state = TurnState.start(question, history, world, agent, emit)
    try:
        answer = await _consult(state)
    except RoleStopped as stopped:
        state.record.fallback = stopped.reason
        answer = lookup_answer(state, stopped.reason)
    deliver(state, answer)
    return state.record
