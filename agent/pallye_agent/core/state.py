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
    ContentText,
    ModelUsage,
)

from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.contracts.base import CONSULTANT
from pallye_agent.contracts.deliverables import Deliverable
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.evidence import ROOM_EVIDENCE, Evidence
from pallye_agent.contracts.handoffs import Hypothesis
from pallye_agent.contracts.printing import day_label, describe
from pallye_agent.contracts.record import Step, StopReason, TurnRecord
from pallye_agent.core.agent import Agent
from pallye_agent.core.history import History
from pallye_agent.data.metrics import calendar
from pallye_agent.tools.room import room_context, show_latest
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


def show_evidence(items: Sequence[Evidence], with_charts: bool) -> str:
    """Evidence as a model reads it. `with_charts` adds what an answer's `visuals` can draw from it."""
    parts, charts = list(map(str, items)), dict[str, list[str]]()
    for item in items if with_charts else ():
        for plot in item.plots:
            charts.setdefault(f"{item.id} {plot.kind}", []).extend([plot.metric] if plot.metric else [])
    if charts:
        listed = (name + (f"({'/'.join(metrics)})" if metrics else "") for name, metrics in charts.items())
        parts.append(f"글보다 나을 때만 visuals로 그립니다: {', '.join(listed)}")
    return "\n\n".join(parts)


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
    # The latest weeks' figures, which the consultant is shown unasked, by what each period is called.
    latest: dict[str, Evidence] = field(default_factory=dict)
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
        return self._context(self.record.evidence)

    def _context(self, evidence: list[Evidence]) -> CheckContext:
        said = [*(past.question for past in self.history.exchanges), self.record.question]
        return check_context(evidence, said, self.world, self.agent.glossary, self.agent.checks)

    def admit_cited(self, text: str) -> None:
        """Record the latest weeks whose IDs are in `text`. The others would only add periods to bind a figure to."""
        self._record([item for item in self.latest.values() if item.id in text])

    def _record(self, items: list[Evidence]) -> None:
        names = {item.id for item in items}
        self.record.evidence = [item for item in self.record.evidence if item.id not in names] + items

    def next_id(self, prefix: str) -> str:
        self._issued[prefix] += 1
        return f"{prefix}{self._issued[prefix]}"

    def system_message(self, prompt: str, more: Sequence[str] = ()) -> ChatMessageSystem:
        """The named prompt, the room and then `more`: from what never changes to what does, for a provider's cache."""
        prompts, today = self.agent.prompts, self.world.today
        room = prompts.render("room", today=day_label(today), calendar=calendar(today), context=self.room_evidence)
        parts = [prompts.render(prompt), *(f"\n{part}" for part in (room, *more) if part)]
        return ChatMessageSystem(content=[ContentText(text=part) for part in parts])

    def conversation(self, prompt: str) -> list[ChatMessage]:
        """The system message with the evidence at hand, the earlier exchanges and the question."""
        earlier = show_evidence(self.history.shown, with_charts=prompt == CONSULTANT)
        at_hand = [show_latest(self.world, self.latest), earlier and f"## 앞선 턴의 근거\n\n{earlier}"]
        messages: list[ChatMessage] = [self.system_message(prompt, at_hand)]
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
        # A tool may be given a figure of the latest weeks that nothing has cited yet.
        ctx = self._context([*self.latest.values(), *self.record.evidence])
        found = call.run(ToolContext(self.world, ctx, self.agent.policies))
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
        self._record(numbered)
        return numbered
