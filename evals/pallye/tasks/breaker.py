"""Giving up on a model that stays out of reach."""

from pallye.runs.results import GAVE_UP
from pallye_agent.errors import ModelUnreachable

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
