"""Telling whether an answer that was played again from its recorded calls is the same answer."""

import json
from collections.abc import Sequence, Set

from pallye.suite.assessment import assess
from pallye.suite.case import Case
from pallye.suite.suite import Suite
from pallye.tasks.journal import Answered, Journal
from pallye_agent.contracts.record import TurnRecord

_AS_THEY_FINISH = ("evidence", "drafts", "withheld", "hypotheses", "deliverables")


def _content(record: TurnRecord) -> dict[str, object]:
    found = record.model_dump(mode="json", exclude={"steps", "usage"})
    found["findings"] = [each.model_dump() for each in record.findings]
    # Roles that work at once finish in any order.
    return found | {name: sorted(map(json.dumps, found[name])) for name in (*_AS_THEY_FINISH, "findings")}


def is_same_answer(turns: Sequence[TurnRecord], earlier: Sequence[TurnRecord]) -> bool:
    return list(map(_content, turns)) == list(map(_content, earlier))


def can_be_replayed(turns: Sequence[TurnRecord]) -> bool:
    """A call that timed out or was lost has no reply to play."""
    stops = {stop for record in turns for stop in (record.fallback, *record.missing.values())}
    failed = any(step.role == "judge" and step.status == "failed" for record in turns for step in record.steps)
    return not (failed or stops & {"timed_out", "unreachable"})


def settle_provisional(
    case: Case, epoch: int, played: Answered, asked: Set[str], journal: Journal, suite: Suite
) -> Answered:
    """The answer that stands once a provisional one has been played again, with new calls to the roles in `asked`."""
    if (earlier := journal.answer(case, epoch, provisional=True)) is None:
        return played
    if asked <= {"judge"}:
        return earlier if is_same_answer(played[0], earlier[0]) else (played[0], earlier[1])
    # A redraft for a new inline judge takes the old answer's place, unless that would hide a failure.
    if not ("judge" in asked and assess(case, earlier[0], suite).passed):
        journal.mark_answered_anew(case)
    return played
