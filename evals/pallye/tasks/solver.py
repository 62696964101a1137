"""The agent as an Inspect solver."""

import time
from dataclasses import replace

from inspect_ai.log import transcript
from inspect_ai.model import ChatMessageAssistant, ChatMessageUser, ModelOutput
from inspect_ai.solver import Generate, Solver, TaskState, solver

from pallye.runs.journal import Answered
from pallye.runs.ledger import Ledger
from pallye.runs.results import SECONDS_KEY, TURNS_KEY, inline_judge_errors
from pallye.suite.assessment import assess
from pallye.suite.case import Case
from pallye.suite.suite import Suite
from pallye.tasks.breaker import Breaker
from pallye.tasks.roles import bound_judge, bound_models
from pallye_agent.contracts.record import Step, TurnRecord
from pallye_agent.memory.role import recollect
from pallye_agent.turn.agent import Agent
from pallye_agent.turn.session import Emit
from pallye_agent.turn.turn import turn
from pallye_agent.world.world import World


async def _after_earlier(case: Case, world: World, agent: Agent) -> tuple[World, Step]:
    """The world once the memory role has read the case's earlier conversation."""
    found = await recollect(case.earlier, (), world, agent)
    for kept in (each for each in found.kept if case.confirms or not each.waits):
        layer = world.memory.layer(kept.remembrance.layer).adding(kept.entry("earlier"))
        world = replace(world, memory=world.memory.model_copy(update={kept.remembrance.layer: layer.markdown}))
    detail = " / ".join(kept.remembrance.text for kept in found.kept)
    return world, Step(
        role="memory", kind="tool", name="remember", status="done", detail=detail, findings=found.findings
    )


async def play(case: Case, suite: Suite, agent: Agent, emit: Emit = lambda step: None) -> list[TurnRecord]:
    """Answer each of the case's turns, with the agent's own earlier answers as history."""
    agent = replace(agent, models={role: model for role, model in agent.models.items() if role not in case.outage})
    world, remembered, records = suite.world_of(case), None, list[TurnRecord]()
    if case.earlier and agent.models:
        world, remembered = await _after_earlier(case, world, agent)
    for question in case.turns:
        records.append(await turn(question, records, world, agent, emit))
        if records[-1].unreachable:
            break
    records[0].steps[:0] = filter(None, [remembered])
    return records


def _log_step(step: Step) -> None:
    if step.kind == "tool" and step.status != "unfinished":
        transcript().info(step.model_dump(exclude_defaults=True), source=f"{step.role}: {step.name}")


def consultant(suite: Suite, agent: Agent, ledger: Ledger) -> Solver:
    breaker = Breaker()

    async def answer(case: Case, epoch: int) -> Answered:
        breaker.check()
        started = time.monotonic()
        records = await play(case, suite, agent.using(bound_models(case, suite), bound_judge()), _log_step)
        seconds, outage = time.monotonic() - started, records[-1].unreachable or inline_judge_errors(records)
        # An outage earns another try, but does not undo an escape.
        if not outage or assess(case, records, suite).escaped:
            ledger.journal.keep_answer(case, epoch, records, seconds)
        breaker.note(next(iter(records[-1].unreachable), None))
        return records, seconds

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        case = suite.case(state.sample_id)
        with ledger.charging(state) as epoch:
            records, seconds = ledger.journal.answer(case, epoch) or await answer(case, epoch)
        state.store.set(SECONDS_KEY, seconds)
        state.store.set(TURNS_KEY, [record.model_dump(mode="json") for record in records])
        state.messages = [
            message
            for record in records
            for message in (ChatMessageUser(content=record.question), ChatMessageAssistant(content=record.answer))
        ]
        state.output = ModelOutput.from_content(str(state.model), records[-1].answer)
        return state

    # Registered with no arguments, or Inspect would write the whole suite into the log as parameters.
    return solver(name="consultant")(lambda: solve)()
