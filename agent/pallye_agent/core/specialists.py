"""The specialists, as tools that the consultant can call."""

import asyncio
from string import digits

from inspect_ai.model import ChatMessage, ChatMessageSystem, ChatMessageUser
from pydantic import BaseModel

from pallye_agent.contracts.base import CONSULTANT, Strict
from pallye_agent.contracts.deliverables import Deliverable
from pallye_agent.contracts.evidence import ROOM_EVIDENCE
from pallye_agent.contracts.handoffs import Assignment, Hypothesis, StrategistReport
from pallye_agent.contracts.record import Step
from pallye_agent.core.agent import Agent
from pallye_agent.core.delivery import missing_cause, show_attachment
from pallye_agent.core.loop import RoleTool, role_tool, run_role
from pallye_agent.core.review import HANDOFF_KINDS
from pallye_agent.core.state import RoleStopped, TurnState
from pallye_agent.models.deadlines import deadline
from pallye_agent.workspace.roles import WAIT_FOR_ANALYST, Role


class NoArguments(Strict):
    pass


async def _wait_for_analyst(state: TurnState, _: NoArguments, step: Step) -> str:
    if not state.analyses:
        return "이번 턴에는 분석가가 일하고 있지 않습니다."
    return "\n\n".join([await asyncio.shield(analysis) for analysis in state.analyses])


def _attachable(state: TurnState, item: Hypothesis | Deliverable) -> str:
    name = state.next_id("h" if isinstance(item, Hypothesis) else "d")
    state.attachments[name] = item
    return f"attach에 {name}을 넣으면 아래가 그대로 붙습니다.\n{show_attachment(item, state.record.evidence)}"


_WAIT = RoleTool(WAIT_FOR_ANALYST, "함께 일하는 분석가의 보고를 기다렸다가 받습니다.", NoArguments, _wait_for_analyst)


def _summary(state: TurnState, handed: BaseModel) -> list[str]:
    """What the consultant is told of a hand-off. Hypotheses and deliverables get IDs to attach them by."""
    if isinstance(handed, Deliverable):
        return [*handed.notes, _attachable(state, handed)]
    hypotheses = handed.hypotheses if isinstance(handed, StrategistReport) else []
    return [handed.model_dump_json(indent=1, exclude={"hypotheses"}), *(_attachable(state, h) for h in hypotheses)]


def _briefing(state: TurnState, role: Role, assignment: Assignment) -> list[ChatMessage]:
    known = state.record.evidence
    # By role, and not by which was quicker, so that the same replies lead to the same requests.
    gathered = sorted(
        (e for e in known if e.id not in ROOM_EVIDENCE and not e.as_of), key=lambda e: e.id.rstrip(digits)
    )
    brief = state.agent.prompts.render(
        "assignment",
        history=state.history.exchanges,
        question=state.record.question,
        request=assignment.request,
        evidence=[*state.history.shown, *gathered],
        attachments={name: show_attachment(item, known) for name, item in state.attachments.items()},
    )
    return [ChatMessageSystem(content=state.system_prompt(role.name)), ChatMessageUser(content=brief)]


async def _run(state: TurnState, role: Role, messages: list[ChatMessage], step: Step, seconds: float) -> str:
    """Run a specialist and return its report for the consultant. A failure is reported in the text, not raised."""
    record, first_step = state.record, len(state.record.steps)
    # Asking again after a failure starts afresh.
    record.missing.pop(role.name, None)
    tools = tools_of_role(state.agent, role)
    try:
        async with deadline(seconds):
            parts = _summary(state, await run_role(state, role.name, tools, HANDOFF_KINDS[role.hands_over], messages))
    except (RoleStopped, TimeoutError) as error:
        reason = record.missing[role.name] = error.reason if isinstance(error, RoleStopped) else "timed_out"
        step.status, step.detail = "failed", reason
        cause = missing_cause(record, role.name)
        parts = [f"결과를 받지 못했습니다({cause}). 가진 근거로 답할 수 있는 만큼만 답하세요."]
    gathered = {name for done in record.steps[first_step:] if done.role == role.name for name in done.evidence}
    return "\n\n".join(parts + [str(item) for item in record.evidence if item.id in gathered])


def specialist_tool(role: Role) -> RoleTool:
    async def ask(state: TurnState, assignment: Assignment, step: Step) -> str:
        seconds, messages = state.agent.limits.specialist_seconds, _briefing(state, role, assignment)
        report: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        if role.name == "analyst":
            state.analyses.append(report)
        # Every specialist that was asked in one reply is briefed before any of them starts.
        await asyncio.sleep(0)
        # It may spend one specialist's time waiting for the analyst, and must not time out along with it.
        if WAIT_FOR_ANALYST in role.tools and any(not analysis.done() for analysis in state.analyses):
            seconds *= 2
        report.set_result(await _run(state, role, messages, step, seconds))
        return report.result()

    return RoleTool(f"ask_{role.name}", role.description, Assignment, ask)


def tools_of_role(agent: Agent, role: Role) -> list[RoleTool]:
    """A role's own tools, and then the consultant's specialists, or the wait for the analyst."""
    own = list(map(role_tool, agent.tools_of(role)))
    if role.name == CONSULTANT:
        return own + [specialist_tool(each) for each in agent.roles.values() if each is not role]
    return own + ([_WAIT] if _WAIT.name in role.tools else [])
