"""Counting what a run's model calls use, and capping their number."""

from contextvars import ContextVar
from dataclasses import dataclass, field

from inspect_ai.model import ModelUsage


class BudgetSpent(Exception):
    """The budget of model calls is used up. It is not a failure of the model, so it triggers no fallback."""


@dataclass
class CallBudget:
    most: int | None = None
    calls: int = 0
    refused: bool = False
    # By role.
    usage: dict[str, ModelUsage] = field(default_factory=dict)

    def spend(self) -> None:
        if self.most is not None and self.calls >= self.most:
            self.refused = True
            raise BudgetSpent(f"the budget of {self.most} calls is spent")
        self.calls += 1

    def count(self, role: str, usage: ModelUsage) -> None:
        self.usage[role] = self.usage[role] + usage if role in self.usage else usage


current_budget: ContextVar[CallBudget | None] = ContextVar("budget", default=None)
