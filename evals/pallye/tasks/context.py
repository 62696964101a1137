"""What the samples of a task share, and what guards their model calls."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from inspect_ai.event import ModelEvent
from inspect_ai.log import transcript
from inspect_ai.model import Model, model_roles
from inspect_ai.solver import TaskState

from pallye.suite.candidate import Candidate
from pallye.suite.result import GAVE_UP
from pallye.suite.serving import Served
from pallye.suite.suite import Suite
from pallye.tasks.journal import Journal
from pallye_agent.contracts.errors import ModelUnreachable
from pallye_agent.core.agent import Agent
from pallye_agent.core.custom_agent import AgentFunction
from pallye_agent.models.budget import BudgetSpent, CallBudget, current_budget
from pallye_agent.models.errors import without_keys
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.python_files import load_function


def _redact(event: ModelEvent) -> None:
    text = without_keys(event.model_dump_json(), (each for each in model_roles().values() if isinstance(each, Model)))
    for name, value in ModelEvent.model_validate_json(text):
        setattr(event, name, value)


@contextmanager
def redacting() -> Iterator[None]:
    """Remove keys from the errors that a sample's model calls left in the transcript, before it is written."""
    try:
        yield
    finally:
        for event in transcript().events:
            if isinstance(event, ModelEvent) and event.error:
                _redact(event)


_FAILURES_IN_A_ROW = 6


class CircuitBreaker:
    """Breaks each sample whose model is out of reach, and stops calling a model that stays so."""

    def __init__(self) -> None:
        self._failures: list[str] = []

    def check(self) -> None:
        if len(self._failures) >= _FAILURES_IN_A_ROW:
            raise ModelUnreachable(f"{GAVE_UP}: {self._failures[-1]}")

    def raise_if(self, failure: str | None) -> None:
        """Count a call, and raise ModelUnreachable if it failed."""
        self._failures = [*self._failures, failure] if failure else []
        if failure:
            raise ModelUnreachable(failure)


@dataclass
class RunContext:
    """What a task's solver and scorers share."""

    suite: Suite
    agent: Agent
    # A team's own agent, with its name. It answers in place of the shipped one.
    custom: tuple[str, AgentFunction] | None = None
    journal: Journal = field(default_factory=Journal)
    budget: CallBudget = field(default_factory=CallBudget)
    # A log numbers its own epochs from 1.
    epochs_before: int = 0
    served: Served = field(default_factory=dict)
    # Samples that the budget stopped midway.
    cut: set[tuple[str, int]] = field(default_factory=set)

    @contextmanager
    def within_budget(self, state: TaskState) -> Iterator[int]:
        """Count the sample's model calls against the budget. Yields its epoch in the whole run."""
        entered = current_budget.set(self.budget)
        try:
            with redacting():
                yield state.epoch + self.epochs_before
        except BudgetSpent:
            self.cut.add((str(state.sample_id), state.epoch))
            raise
        finally:
            current_budget.reset(entered)


def load_custom(candidate: Candidate, workspace: Workspace) -> tuple[str, AgentFunction] | None:
    if candidate.agent is None:
        return None
    return candidate.agent, candidate.function or load_function(candidate.agent, workspace.root)
