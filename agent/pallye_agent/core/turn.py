"""One turn: the function behind the Inspect solver, `pallye ask` and the page."""

import asyncio
from collections.abc import Sequence

from pallye_agent.contracts.base import CONSULTANT
from pallye_agent.contracts.handoffs import Answer
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.core.agent import Agent
from pallye_agent.core.delivery import deliver
from pallye_agent.core.lookup_agent import lookup_answer
from pallye_agent.core.loop import role_tool, run_role
from pallye_agent.core.review import HANDOFF_KINDS
from pallye_agent.core.specialists import specialist_tool
from pallye_agent.core.state import Emit, RoleStopped, TurnState
from pallye_agent.workspace.world import World


async def _consult(state: TurnState) -> Answer:
    record, agent, seconds = state.record, state.agent, state.agent.limits.turn_seconds
    specialists = (role for name, role in agent.roles.items() if name != CONSULTANT)
    tools = [*map(role_tool, agent.tools_of(agent.roles[CONSULTANT])), *map(specialist_tool, specialists)]
    try:
        async with asyncio.timeout(seconds):
            answer: Answer = await run_role(
                state, CONSULTANT, tools, HANDOFF_KINDS["answer"], state.conversation(CONSULTANT)
            )
    except TimeoutError as error:
        if any(step.status == "done" for step in record.steps):
            raise RoleStopped("timed_out") from error
        record.unreachable.append(f"{agent.models[CONSULTANT]}: no reply within {seconds:g} s (limits.turn_seconds)")
        raise RoleStopped("unreachable") from error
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
