"""A condition's result, and the verdict and the next step that follow from them all."""

from collections.abc import Sequence
from typing import Literal

from pallye_agent.contracts.base import Strict

Verdict = Literal["promote", "reject", "insufficient", "broken"]
Status = Literal["met", "failed", "unproven", "broken"]
_WORST_FIRST: dict[Status, Verdict] = {"broken": "broken", "failed": "reject", "unproven": "insufficient"}

NOT_EVALUATED = "Not evaluated, because the run was cut short."
MEND = "Read the failed cases in the report, change the agent, and run the gate again."
REVIEW = "Have a marketer look at the answers with `pallye label --review`, then run the gate again as before."
MORE_ANSWERS = "Run the gate again with --fresh. Its new answers are counted together with these."


class Condition(Strict):
    name: str
    status: Status
    detail: str
    # What to do about it, unless it is met.
    next_step: str = ""

    @property
    def awaits_people(self) -> bool:
        return self.next_step == REVIEW


def verdict_of(conditions: Sequence[Condition]) -> Verdict:
    statuses = {condition.status for condition in conditions}
    return next((verdict for status, verdict in _WORST_FIRST.items() if status in statuses), "promote")


def deciding(conditions: Sequence[Condition]) -> Condition | None:
    """The condition to see to first. People are asked only when nothing else is in the way."""
    unmet = [condition for condition in conditions if condition.status != "met"]
    return min(unmet, key=lambda each: (list(_WORST_FIRST).index(each.status), each.awaits_people), default=None)
