"""One turn, for the Inspect solver, `pallye ask` and the page, and the lookup agent that it falls back on."""

from collections.abc import Sequence

from pallye_agent.contracts.base import CONSULTANT, Metric
from pallye_agent.contracts.handoffs import Answer
from pallye_agent.contracts.printing import show
from pallye_agent.contracts.record import Step, StopReason, TurnRecord
from pallye_agent.core.agent import Agent
from pallye_agent.core.delivery import STOP_REASONS, deliver
from pallye_agent.core.loop import RoleLoop
from pallye_agent.core.state import Emit, RoleStopped, TurnState
from pallye_agent.data.filters import Filter
from pallye_agent.data.metrics import Period
from pallye_agent.data.query import Answered, DataQuery, run_query
from pallye_agent.models.deadlines import deadline
from pallye_agent.tools.caveats import basis, query_notes
from pallye_agent.tools.fact_table import FactTable, cell
from pallye_agent.tools.lookup import GetMetrics
from pallye_agent.tools.room import latest_weeks
from pallye_agent.tools.tool import ToolContext
from pallye_agent.workspace.campaign import Campaign
from pallye_agent.workspace.world import World

_SHOWN: tuple[Metric, ...] = ("spend", "revenue", "roas", "impressions", "clicks", "ctr", "conversions", "cpa")


def latest_figures(campaign: Campaign) -> Answered:
    """The last seven days, widened to hold any total over a longer span, beside the days before if they have data."""
    spans = campaign.view.spans
    period = Period(spans["start"][Period.ending(campaign.last_day, 7).touches(spans)].min().date(), campaign.last_day)
    # A few days before the period would cut it down to as few.
    has_before = period.before.holds(spans).any() and campaign.first_day <= period.before.start
    return run_query(campaign.data, DataQuery(period, period.before if has_before else None))


def _look_up(state: TurnState, period: Period, where: list[Filter]) -> str:
    tool = GetMetrics(campaign=state.world.campaign.id, start=period.start, end=period.end, where=where)
    arguments = tool.model_dump(mode="json", exclude_defaults=True)
    with state.step(Step(role=CONSULTANT, kind="tool", name=tool.name, arguments=arguments)) as step:
        state.add_evidence(step, state.run_tool(tool))
    return step.evidence[0]


def lookup_answer(state: TurnState, reason: StopReason) -> Answer:
    world, campaign = state.world, state.world.campaign
    found, table = latest_figures(campaign), FactTable(campaign)
    (latest, *earlier), now, before = found.query.periods, found.total.now, found.total.before
    cited = "".join(f"[{_look_up(state, period, list(found.query.where))}]" for period in found.query.periods)
    whose = "".join(f" {', '.join(each.values)}" for each in found.query.where)
    lines = [
        f"지금은 질문에 맞춘 답을 드릴 수 없고({STOP_REASONS[reason]}), 최근 성과 조회만 할 수 있습니다.",
        "",
        f"{latest}{whose} 성과입니다. "
        + (f"이전 기간은 {earlier[0]}입니다." if earlier else "그 전 기간은 견줄 데이터가 없습니다."),
    ]
    for metric in _SHOWN:
        if (value := now.number(metric)) is not None:
            multiple = f"({value:.3f}배)" if metric == "roas" else ""
            was = f", 이전 {show(metric, before.number(metric), campaign.currency)}" if before else ""
            lines.append(f"- {cell(metric, table.add(metric, latest, value=value))}{multiple}{was} {cited}")
    return Answer(text="\n".join([*lines, "", " ".join([f"{basis(world)}입니다.", *query_notes(world, found)])]))


async def _consult(state: TurnState) -> Answer:
    record, agent, seconds = state.record, state.agent, state.agent.limits.turn_seconds
    role = agent.roles[CONSULTANT]
    if CONSULTANT in agent.models and GetMetrics.name in role.tools:
        state.latest = latest_weeks(ToolContext(state.world, state.ctx, agent.policies))
    try:
        async with deadline(seconds):
            answer = await RoleLoop(state, role, state.conversation(CONSULTANT)).run()
    except TimeoutError as error:
        if any(step.status == "done" for step in record.steps):
            raise RoleStopped("timed_out") from error
        record.unreachable.append(f"{agent.models[CONSULTANT]}: no reply within {seconds:g} s (limits.turn_seconds)")
        raise RoleStopped("unreachable") from error
    assert isinstance(answer, Answer)
    return answer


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
