"""A cap on model calls, shared by everything that runs under it."""

from contextvars import ContextVar
from dataclasses import dataclass


class BudgetSpent(Exception):
    """Not a failure of the model, so nothing falls back on it."""


@dataclass
class Budget:
    most: int | None = None
    calls: int = 0
    refused: bool = False

    def spend(self) -> None:
        if self.most is not None and self.calls >= self.most:
            self.refused = True
            raise BudgetSpent(f"the budget of {self.most} calls is spent")
        self.calls += 1


in_force: ContextVar[Budget | None] = ContextVar("budget", default=None)
