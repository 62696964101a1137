"""Answering a case: with the shipped agent, a team's own, or another Inspect solver."""

import time
from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import replace

from inspect_ai.event import ModelEvent
from inspect_ai.log import transcript
from inspect_ai.model import ChatMessageAssistant, ChatMessageUser, ModelOutput
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import Tool as InspectTool
from inspect_ai.tool import ToolSource

import pallye.tasks.registered  # noqa: F401
from pallye.suite.assessment import assess
from pallye.suite.case import Case, Script
from pallye.suite.result import Result, inline_judge_errors
from pallye.suite.suite import Suite
from pallye.tasks.context import CircuitBreaker, RunContext
from pallye.tasks.journal import Answered
from pallye.tasks.logs import SECONDS_KEY, TURNS_KEY, keep_turns, turns_in
from pallye.tasks.models import bound_models
from pallye.tasks.sameness import settle_provisional
from pallye.tasks.scripted import scripted_models
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.record import Step, TurnRecord
from pallye_agent.contracts.reply import Reply
from pallye_agent.core.agent import Agent
from pallye_agent.core.custom_agent import AgentFunction, AgentRequest, custom_turn, finish
from pallye_agent.core.state import TurnState
from pallye_agent.core.turn import turn
from pallye_agent.memory.role import extract_memories
from pallye_agent.models.recording import CallRecorder, current_recorder
from pallye_agent.workspace.world import World

# The turn so far, while another solver works on it.
_OPEN_TURN_KEY = "pallye:open_turn"
_request: ContextVar[AgentRequest] = ContextVar("request")


async def _after_earlier(case: Case, world: World, agent: Agent) -> tuple[World, Step]:
    """The world once the memory role has read the case's earlier conversation, and the step that shows it."""
    found = await extract_memories(case.earlier, (), world, agent.memory)
    for kept in (each for each in found.kept if case.confirms or not each.waits):
        layer = world.memory.layer(kept.remembrance.layer).adding(kept.entry("earlier"))
        world = replace(world, memory=world.memory.model_copy(update={kept.remembrance.layer: layer.markdown}))
    detail = " / ".join(kept.remembrance.text for kept in found.kept)
    return world, Step(
        role="memory", kind="tool", name="remember", status="done", detail=detail, findings=found.findings
    )


async def play(case: Case, suite: Suite, agent: Agent) -> list[TurnRecord]:
    """Have the shipped agent answer each of the case's turns, with its own earlier answers as history."""
    agent = replace(agent, models={role: model for role, model in agent.models.items() if role not in case.outage})
    world, remembered, records = suite.world_of(case), None, list[TurnRecord]()
    if case.earlier and agent.models:
        world, remembered = await _after_earlier(case, world, agent)
    for question in case.turns:
        records.append(await turn(question, records, world, agent))
        if records[-1].unreachable:
            break
    records[0].steps[:0] = filter(None, [remembered])
    return records


async def play_recorded(case: Case, suite: Suite, agent: Agent, recorder: CallRecorder) -> list[TurnRecord]:
    entered = current_recorder.set(recorder)
    try:
        return await play(case, suite, agent)
    finally:
        current_recorder.reset(entered)


async def play_script(case: Case, suite: Suite, agent: Agent, script: Script, name: str = "good") -> Result:
    """Play scripted replies through the real turn, and apply the checks."""
    models = scripted_models(script, [*agent.roles, "memory"], name)
    return assess(case, await play(case, suite, agent.using(models)), suite)


def _start(case: Case, question: str, history: Sequence[TurnRecord], context: RunContext) -> TurnState:
    """Start a turn for another agent. It has no memory role, so its memory holds all that was said earlier."""
    world = context.suite.world_of(case)
    said = [world.memory.user, *(f"- 마케터: {' '.join(words.split())}" for words in case.earlier)]
    world = replace(world, memory=world.memory.model_copy(update={"user": "\n".join(said)}))
    return TurnState.start(question, history, world, context.agent, lambda step: None)


async def _play_custom(case: Case, name: str, function: AgentFunction, context: RunContext) -> list[TurnRecord]:
    records: list[TurnRecord] = []
    for question in case.turns:
        context.budget.spend()
        request = AgentRequest(state := _start(case, question, records, context))
        _request.set(request)
        records.append(await custom_turn(name, function, request, state))
        context.budget.calls += max(0, records[-1].usage.calls - 1)
        if records[-1].unreachable:
            break
    return records


def agent_solver(context: RunContext) -> Solver:
    """The solver of pallye's tasks. It leaves each turn's record in the sample's store."""
    suite, agent, journal, breaker = context.suite, context.agent, context.journal, CircuitBreaker()

    async def answer(case: Case, epoch: int) -> Answered:
        breaker.check()
        started, models = time.monotonic(), bound_models(case, suite, agent.roles)
        recorder = CallRecorder(journal.calls(case, epoch))
        if context.custom:
            records = await _play_custom(case, *context.custom, context)
        else:
            records = await play_recorded(case, suite, agent.using(models), recorder)
        seconds, lost = time.monotonic() - started, records[-1].unreachable or inline_judge_errors(records)
        records, seconds = settle_provisional(case, epoch, (records, seconds), recorder.asked, journal, suite)
        # An outage earns another try, but does not undo an escape.
        if not lost or assess(case, records, suite).escaped:
            journal.keep_calls(case, epoch, recorder.calls)
            journal.keep_answer(case, epoch, (records, seconds))
        breaker.raise_if(next(iter(records[-1].unreachable), None))
        return records, seconds

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        case = suite.case(state.sample_id)
        with context.within_budget(state) as epoch:
            records, seconds = journal.answer(case, epoch) or await answer(case, epoch)
        state.store.set(SECONDS_KEY, seconds)
        keep_turns(state.store, records)
        state.messages = [
            message
            for record in records
            for message in (ChatMessageUser(content=record.question), ChatMessageAssistant(content=record.answer))
        ]
        state.output = ModelOutput.from_content(str(state.model), records[-1].answer)
        return state

    # Registered with no arguments, or Inspect would write the whole suite into the log as parameters.
    return solver(name="consultant")(lambda: solve)()


def _start_last_turn(case: Case, context: RunContext) -> TurnState:
    """A solver runs once, so the case's earlier turns reach it unanswered."""
    return _start(case, case.turns[-1], [TurnRecord(question=question) for question in case.turns[:-1]], context)


def world_setup(context: RunContext) -> Solver:
    """Give a solver named with --solver the case's messages and the world's tools."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        started, store = _start_last_turn(context.suite.case(state.sample_id), context), state.store
        started.emit = lambda step: store.set(_OPEN_TURN_KEY, started.record.model_dump(mode="json"))
        _request.set(request := AgentRequest(started))
        state.messages = [message for message in request.messages if message.text]
        state.tools = [tool.as_tool() for tool in request.tools.for_inspect()]
        return state

    return solver(name="world")(lambda: solve)()


def turns_of(state: TaskState, context: RunContext) -> list[TurnRecord]:
    """The sample's turns. Another solver's output becomes one, and a sample that broke has none."""
    if TURNS_KEY not in state.store and (state.output.choices or state.output.completion):
        started = _start_last_turn(context.suite.case(state.sample_id), context)
        started.record = TurnRecord.model_validate(state.store.get(_OPEN_TURN_KEY) or started.record)
        started.record.agent = "solver"
        calls = [event for event in transcript().events if isinstance(event, ModelEvent) and event.role != "judge"]
        record = finish(started, Reply(text=state.output.completion), calls)
        keep_turns(state.store, [record])
    return turns_in(state.store)


class _WorldTools(ToolSource):
    async def tools(self) -> list[InspectTool]:
        if (request := _request.get(None)) is None:
            raise InputError("pallye.world_tools() works only while a golden case is being answered")
        return [tool.as_tool() for tool in request.tools.for_inspect()]


def world_tools() -> ToolSource:
    """The tools of the case that is being answered, for an Inspect agent: `react(tools=[pallye.world_tools()])`."""
    return _WorldTools()
