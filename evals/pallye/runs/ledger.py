"""What a task's solver and scorers share about money: the journal, and the budget."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from inspect_ai.solver import TaskState

from pallye.runs.journal import Journal
from pallye.runs.secrets import redacting
from pallye_agent.models.budget import Budget, BudgetSpent, in_force


@dataclass
class Ledger:
    journal: Journal = field(default_factory=Journal)
    budget: Budget = field(default_factory=Budget)
    # A log numbers its own epochs from 1.
    epochs_before: int = 0
    # Samples that the budget stopped midway.
    cut: set[tuple[str, int]] = field(default_factory=set)

    @contextmanager
    def charging(self, state: TaskState) -> Iterator[int]:
        """Yields the sample's epoch in the whole run."""
        entered = in_force.set(self.budget)
        try:
            with redacting():
                yield state.epoch + self.epochs_before
        except BudgetSpent:
            self.cut.add((str(state.sample_id), state.epoch))
            raise
        finally:
            in_force.reset(entered)
