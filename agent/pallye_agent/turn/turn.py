"""One turn: the function behind the Inspect solver, `pallye ask` and the page."""

import asyncio
from collections.abc import Sequence

from inspect_ai.model import ChatMessageAssistant, ChatMessageUser

from pallye_agent.contracts.handoffs import Answer
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.gates.handoffs import trim_answer
from pallye_agent.tools.arithmetic import Calculate
from pallye_agent.tools.lookup import GetMetrics, room_context
from pallye_agent.turn.agent import Agent
from pallye_agent.turn.delivery import deliver
from pallye_agent.turn.history import History
from pallye_agent.turn.lookup_agent import lookup_answer
from pallye_agent.turn.review import review_answer
from pallye_agent.turn.role import Job, run_role, tool_action
from pallye_agent.turn.session import Emit, Session, Stopped
from pallye_agent.turn.specialists import SPECIALISTS
from pallye_agent.world.world import World

_CONSULTANT = Job(
    "consultant",
    [tool_action("consultant", GetMetrics), tool_action("consultant", Calculate), *SPECIALISTS],
    "answer",
    Answer,
    review_answer,
    trim_answer,
)


async def _consult(session: Session) -> Answer:
    record, limits = session.record, session.agent.limits
    messages = session.opening("consultant")
    for past in session.history.exchanges:
        messages += [ChatMessageUser(content=past.question), ChatMessageAssistant(content=past.answer)]
    if shown := session.history.shown:
        messages[0].text += "\n\n".join(["\n\n## 앞선 턴의 근거", *map(str, shown)])
    messages.append(ChatMessageUser(content=record.question))
    try:
        async with asyncio.timeout(limits.turn_seconds):
            return await run_role(session, _CONSULTANT, messages, limits.steps)
    except TimeoutError as error:
        if any(step.status == "done" for step in record.steps):
            raise Stopped("timed_out") from error
        model = session.agent.models["consultant"]
        record.unreachable.append(f"{model}: no reply within {limits.turn_seconds:g} s (limits.turn_seconds)")
        raise Stopped("unreachable") from error


async def turn(
    question: str, history: Sequence[TurnRecord], world: World, agent: Agent, emit: Emit = lambda step: None
) -> TurnRecord:
    earlier = History.of(history, world)
    record = TurnRecord(
        question=question, today=world.today, evidence=[*room_context(world, agent.glossary), *earlier.citable]
    )
    session = Session(earlier, world, agent, emit, record)
    try:
        answer = await _consult(session)
    except Stopped as stopped:
        record.fallback = stopped.reason
        answer = lookup_answer(session, stopped.reason)
    deliver(record, answer, session.attachments, session.grounds, judged=agent.judge is not None)
    return record
