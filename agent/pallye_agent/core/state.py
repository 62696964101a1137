"""The state of one turn, shared by its roles and by nothing else."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from inspect_ai.model import (
    ChatMessage,
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageUser,
    ModelOutput,
    ModelUsage,
)
from inspect_ai.tool import ToolInfo
from inspect_ai.util import LimitExceededError

from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.contracts.deliverables import Deliverable
from pallye_agent.contracts.errors import InputError, ModelUnreachable
from pallye_agent.contracts.evidence import ROOM_EVIDENCE, Evidence
from pallye_agent.contracts.handoffs import Hypothesis
from pallye_agent.contracts.printing import day_label, describe
from pallye_agent.contracts.record import Finding, Step, StopReason, TurnRecord
from pallye_agent.core.agent import Agent
from pallye_agent.core.history import History
from pallye_agent.data.metrics import calendar
from pallye_agent.models.calls import generate
from pallye_agent.tools.room import room_context
from pallye_agent.tools.tool import Tool, ToolContext, check_context
from pallye_agent.workspace.world import World

Emit = Callable[[Step], None]
_enclosing: ContextVar[int] = ContextVar("step", default=0)


class RoleStopped(Exception):
    """A role ended without a hand-off."""

    def __init__(self, reason: StopReason) -> None:
        self.reason = reason


def count_usage(step: Step, usage: ModelUsage | None) -> None:
    if usage:
        step.input_tokens, step.output_tokens = usage.total_tokens - usage.output_tokens, usage.output_tokens
        step.cost = usage.total_cost


@dataclass
class TurnState:
    history: History
    world: World
    agent: Agent
    emit: Emit
    record: TurnRecord
    attachments: dict[str, Hypothesis | Deliverable] = field(default_factory=dict)
    # The analyst's reports, finished or not, for the strategist to wait on.
    analyses: list[asyncio.Future[str]] = field(default_factory=list)
    _issued: Counter[str] = field(default_factory=Counter)

    @classmethod
    def start(cls, question: str, history: Sequence[TurnRecord], world: World, agent: Agent, emit: Emit) -> "TurnState":
        earlier = History.of(history, world)
        evidence = [*room_context(world, agent.glossary), *earlier.citable]
        return cls(earlier, world, agent, emit, TurnRecord(question=question, today=world.today, evidence=evidence))

    @property
    def room_evidence(self) -> list[Evidence]:
        """The campaign's profile, the memory and the hypothesis cards."""
        return [item for item in self.record.evidence if item.id in ROOM_EVIDENCE]

    @property
    def ctx(self) -> CheckContext:
        said = [*(past.question for past in self.history.exchanges), self.record.question]
        return check_context(self.record.evidence, said, self.world, self.agent.glossary, self.agent.checks)

    def next_id(self, prefix: str) -> str:
        self._issued[prefix] += 1
        return f"{prefix}{self._issued[prefix]}"

    def system_prompt(self, name: str, earlier_evidence: bool = False) -> str:
        """Return the named prompt, then the room's context. The fixed part is first, so that providers can cache it."""
        prompts, today = self.agent.prompts, self.world.today
        room = prompts.render("room", today=day_label(today), calendar=calendar(today), context=self.room_evidence)
        shown = ["## 앞선 턴의 근거", *map(str, self.history.shown)] if earlier_evidence and self.history.shown else []
        return "\n\n".join([prompts.render(name), room, *shown])

    def conversation(self, prompt: str) -> list[ChatMessage]:
        """The system prompt, the earlier exchanges and the question."""
        messages: list[ChatMessage] = [ChatMessageSystem(content=self.system_prompt(prompt, earlier_evidence=True))]
        for past in self.history.exchanges:
            messages += [ChatMessageUser(content=past.question), ChatMessageAssistant(content=past.answer)]
        return [*messages, ChatMessageUser(content=self.record.question)]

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

    def run_tool(self, call: Tool) -> list[Evidence]:
        found = call.run(ToolContext(self.world, self.ctx, self.agent.policies))
        if not isinstance(found, list) or not all(isinstance(item, Evidence) for item in found):
            raise InputError(f"tool {call.name} has to return a list of pallye.Evidence")
        return found

    def add_evidence(self, step: Step, found: list[Evidence]) -> list[Evidence]:
        """Give a tool's results their IDs. Each role counts its own, so IDs do not depend on which was quicker."""
        prefix, numbered = self.agent.roles[step.role].evidence_prefix, []
        for item in found:
            text = item.text or "\n".join([*map(describe, item.facts), *(item.notes or ())])
            numbered.append(item.model_copy(update={"id": self.next_id(prefix), "tool": step.name, "text": text}))
        step.evidence = [item.id for item in numbered]
        self.record.evidence = [item for item in self.record.evidence if item.id not in step.evidence] + numbered
        return numbered

    def runaway(self, role: str, cap: int) -> RoleStopped:
        finding = Finding(failure="runaway_loop", message=f"{cap}단계 안에 끝내지 못했습니다.")
        with self.step(Step(role=role, kind="model", name="step_cap", status="failed", findings=[finding])):
            return RoleStopped("step_cap")

    async def generate(self, role: str, messages: list[ChatMessage], tools: list[ToolInfo]) -> ModelOutput:
        limits, usage, model = self.agent.limits, self.record.usage, self.agent.models.get(role)
        if model is None:
            raise RoleStopped("no_model")
        if usage.calls >= limits.steps:
            raise self.runaway(role, limits.steps)
        if usage.input_tokens + usage.output_tokens >= limits.tokens:
            raise RoleStopped("token_cap")
        usage.calls += 1
        try:
            with self.step(Step(role=role, kind="model", name=str(model))) as step:
                output = await generate(model, self.agent.settings, role, messages, tools)
                count_usage(step, output.usage)
        except ModelUnreachable as error:
            self.record.unreachable.append(str(error))
            raise RoleStopped("unreachable") from error
        except LimitExceededError as error:
            # Inspect's --token-limit is one more cap on the same thing.
            if error.type != "token":
                raise
            raise RoleStopped("token_cap") from error
        usage.input_tokens += step.input_tokens
        usage.output_tokens += step.output_tokens
        return output
