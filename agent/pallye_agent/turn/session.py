"""The state of one turn, shared by its roles and by nothing else."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from inspect_ai.model import ChatMessage, ChatMessageSystem, ModelOutput
from inspect_ai.tool import ToolInfo

from pallye_agent.analysis.periods import calendar
from pallye_agent.binding.grounds import Grounds
from pallye_agent.contracts.base import Role
from pallye_agent.contracts.deliverables import Deliverable
from pallye_agent.contracts.evidence import Evidence
from pallye_agent.contracts.handoffs import Hypothesis
from pallye_agent.contracts.printing import day_label
from pallye_agent.contracts.record import Finding, Step, StopReason, TurnRecord
from pallye_agent.errors import ModelUnreachable
from pallye_agent.models.calls import generate
from pallye_agent.tools.tool import Desk, Tool
from pallye_agent.turn.agent import Agent
from pallye_agent.turn.history import History, grounds_of
from pallye_agent.world.world import World

Emit = Callable[[Step], None]
# Each role numbers its own evidence, so IDs do not depend on which specialist was quicker.
_PREFIXES: dict[Role, str] = {"consultant": "m", "analyst": "a", "strategist": "s", "writer": "w"}
_enclosing: ContextVar[int] = ContextVar("step", default=0)


class Stopped(Exception):
    """A role ended without a hand-off."""

    def __init__(self, reason: StopReason) -> None:
        self.reason = reason


@dataclass
class Session:
    history: History
    world: World
    agent: Agent
    emit: Emit
    record: TurnRecord
    attachments: dict[str, Hypothesis | Deliverable] = field(default_factory=dict)
    # The analyst's reports, finished or not, for the strategist to wait on.
    analyses: list[asyncio.Future[str]] = field(default_factory=list)
    _issued: Counter[str] = field(default_factory=Counter)

    @property
    def context(self) -> list[Evidence]:
        """What the room knows before any tool is called."""
        return [item for item in self.record.evidence if item.id.startswith("c")]

    @property
    def grounds(self) -> Grounds:
        said = [*(past.question for past in self.history.exchanges), self.record.question]
        return grounds_of(self.record.evidence, said, self.world, self.agent.glossary)

    def next_id(self, prefix: str) -> str:
        self._issued[prefix] += 1
        return f"{prefix}{self._issued[prefix]}"

    def opening(self, role: Role) -> list[ChatMessage]:
        # What never changes comes first, where providers can cache it.
        prompts, today = self.agent.prompts, self.world.today
        room = prompts.render("room", today=day_label(today), calendar=calendar(today), context=self.context)
        return [ChatMessageSystem(content=f"{prompts.render(role)}\n\n{room}")]

    @contextmanager
    def step(self, step: Step) -> Iterator[Step]:
        """Emit a step as it starts and as it ends. One that is cancelled stays unfinished."""
        self.record.steps.append(step)
        step.number, step.parent = len(self.record.steps), _enclosing.get()
        entered = _enclosing.set(step.number)
        self.emit(step.model_copy())
        try:
            yield step
            if step.status == "unfinished":
                step.status = "done"
        except Exception as error:
            step.status, step.detail = "failed", step.detail or str(error)
            raise
        finally:
            _enclosing.reset(entered)
            self.emit(step.model_copy())

    @property
    def desk(self) -> Desk:
        return Desk(self.world, self.grounds, self.agent.policies)

    def admit(self, role: Role, tool: Tool, found: list[Evidence]) -> list[Evidence]:
        numbered = [item.model_copy(update={"id": self.next_id(_PREFIXES[role]), "tool": tool.name}) for item in found]
        issued = {item.id for item in numbered}
        self.record.evidence = [item for item in self.record.evidence if item.id not in issued] + numbered
        return numbered

    def runaway(self, role: Role, cap: int) -> Stopped:
        finding = Finding(failure="runaway_loop", message=f"{cap}단계 안에 끝내지 못했습니다.")
        with self.step(Step(role=role, kind="model", name="step_cap", status="failed", findings=[finding])):
            return Stopped("step_cap")

    async def generate(self, role: Role, messages: list[ChatMessage], tools: list[ToolInfo]) -> ModelOutput:
        limits, usage, model = self.agent.limits, self.record.usage, self.agent.models.get(role)
        if model is None:
            raise Stopped("no_model")
        if usage.calls >= limits.steps:
            raise self.runaway(role, limits.steps)
        if usage.input_tokens + usage.output_tokens >= limits.tokens:
            raise Stopped("token_cap")
        usage.calls += 1
        try:
            with self.step(Step(role=role, kind="model", name=str(model))) as step:
                output = await generate(model, messages, limits, tools, mode=self.agent.generation.tool_mode(role))
                if output.usage:
                    step.output_tokens = output.usage.output_tokens
                    step.input_tokens = output.usage.total_tokens - output.usage.output_tokens
        except ModelUnreachable as error:
            self.record.unreachable.append(str(error))
            raise Stopped("unreachable") from error
        usage.input_tokens += step.input_tokens
        usage.output_tokens += step.output_tokens
        return output
