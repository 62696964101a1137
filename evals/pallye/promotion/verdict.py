"""A verdict is the worst of its conditions."""

from collections.abc import Sequence
from typing import Literal

from pallye_agent.contracts.base import Strict

Verdict = Literal["promote", "reject", "insufficient", "broken"]
Status = Literal["met", "failed", "unproven", "broken"]
_WORST_FIRST: dict[Status, Verdict] = {"broken": "broken", "failed": "reject", "unproven": "insufficient"}


class Condition(Strict):
    name: str
    status: Status
    detail: str


def verdict_of(conditions: Sequence[Condition]) -> Verdict:
    statuses = {condition.status for condition in conditions}
    return next((verdict for status, verdict in _WORST_FIRST.items() if status in statuses), "promote")
