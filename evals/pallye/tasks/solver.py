"""The agent as an Inspect solver."""

import time
from collections.abc import Mapping
from dataclasses import replace

from inspect_ai.log import transcript
from inspect_ai.model import ChatMessageAssistant, ChatMessageUser, Model, ModelOutput, get_model, model_roles
from inspect_ai.solver import Generate, Solver, TaskState, solver

from pallye.runs.journal import Answered
from pallye.runs.ledger import Ledger
from pallye.runs.results import GAVE_UP, SECONDS_KEY, TURNS_KEY, inline_judge_errors
from pallye.suite.assessment import assess
from pallye.suite.case import Case
from pallye.suite.suite import Suite
from pallye.tasks.scripted import SCRIPTS, Scripted, scripted_models
from pallye_agent.contracts.base import ROLES, Part
from pallye_agent.contracts.record import Exchange, Step, TurnRecord
from pallye_agent.errors import InputError, ModelUnreachable
from pallye_agent.memory.role import recollect
from pallye_agent.turn.agent import Agent
from pallye_agent.turn.session import Emit
from pallye_agent.turn.turn import turn
from pallye_agent.world.world import World

NO_MODEL = "none/none"

_FAILURES_IN_A_ROW = 6


class Breaker:
    """Breaks each sample whose model is out of reach, and stops calling a model that stays so."""

    def __init__(self) -> None:
        self._failures: list[str] = []

    def check(self) -> None:
        if len(self._failures) >= _FAILURES_IN_A_ROW:
            raise ModelUnreachable(f"{GAVE_UP}: {self._failures[-1]}")

    def note(self, failure: str | None) -> None:
        self._failures = [*self._failures, failure] if failure else []
        if failure:
            raise ModelUnreachable(failure)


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
        history = [Exchange(question=record.question, answer=record.answer) for record in records]
        records.append(await turn(question, history, world, agent, emit))
        if records[-1].unreachable:
            break
    records[0].steps[:0] = filter(None, [remembered])
    return records


def bound_judge() -> Model | None:
    """Asking Inspect for an unbound role would hand back the candidate."""
    if unknown := sorted(model_roles().keys() - {*ROLES, "judge"}):
        raise InputError(f"unknown model role {unknown[0]!r}; the roles are {', '.join(ROLES)} and judge")
    return get_model(role="judge", required=True) if "judge" in model_roles() else None


def _bound_models(case: Case) -> Mapping[Part, Model]:
    models: dict[Part, Model] = {role: get_model(role=role) for role in ROLES}
    models["memory"] = models["consultant"]
    for role, model in models.items():
        if isinstance(model.api, Scripted):
            models[role] = scripted_models(SCRIPTS[model.name](case), model.name)[role]
    return {role: model for role, model in models.items() if str(model) != NO_MODEL}


def _log_step(step: Step) -> None:
    if step.kind == "tool" and step.status != "unfinished":
        transcript().info(step.model_dump(exclude_defaults=True), source=f"{step.role}: {step.name}")


def consultant(suite: Suite, agent: Agent, ledger: Ledger) -> Solver:
    breaker = Breaker()

    async def answer(case: Case, epoch: int) -> Answered:
        breaker.check()
        started = time.monotonic()
        records = await play(case, suite, agent.using(_bound_models(case), bound_judge()), _log_step)
        seconds, outage = time.monotonic() - started, records[-1].unreachable or inline_judge_errors(records)
        # An outage earns another try, but does not undo an escape.
        if not outage or assess(case, records, suite.catalog).escaped:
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
