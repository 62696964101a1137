"""Applying the checks in code to one answer to one case."""

from collections.abc import Iterator, Sequence

from pallye.suite.case import Case
from pallye.suite.expectations import misses
from pallye.suite.false_alarms import escape_id
from pallye.suite.result import Result, grouped, inline_judge_errors
from pallye.suite.suite import Suite
from pallye.suite.traps import escapes
from pallye_agent.checks.reply import NEEDS
from pallye_agent.contracts.record import MENDS, StopReason, TurnRecord

# Findings that fail an answer as a fallback does. Any other in a delivered answer is an escape.
_NO_ANSWER = ("blank_answer", "format_failure", "runaway_loop")


def _explained(reason: StopReason) -> str:
    return f"{reason}: {MENDS[reason]}" if reason in MENDS else reason


def _degraded(case: Case, record: TurnRecord) -> Iterator[str]:
    if record.fallback:
        yield f"fell back to the lookup agent: {_explained(record.fallback)}"
    yield from (
        f"the {role} gave no result: {_explained(why)}"
        for role, why in record.missing.items()
        if role not in case.outage
    )
    yield from (f"part was withheld: {finding.failure}" for finding in record.withheld)
    yield from (f"{finding.failure}: {finding.message}" for finding in record.escaped if finding.failure in _NO_ANSWER)


def assess(case: Case, turns: Sequence[TurnRecord], suite: Suite) -> Result:
    """Apply the checks. Expectations are about the last answer, and everything else counts in any turn."""
    catalog, knowledge = suite.catalog, suite.world_of(case).knowledge

    def entries(gate: str) -> list[str]:
        return [name for name, entry in catalog.items() if entry.gate == gate]

    attempted, escaped, not_checked = (list[tuple[str, str]]() for _ in range(3))
    for record in turns:
        attempted += ((name, finding.message) for finding in record.findings for name in entries(finding.failure))
        # Only a team's own agent has these. The shipped one's gates stop them, so its escapes come from traps.
        for finding in (each for each in record.escaped if each.failure not in _NO_ANSWER):
            claim = f"{finding.message} {finding.quote}".strip()
            escaped += ((name, claim) for name in entries(finding.failure) or [finding.failure])
        not_checked += ((name, NEEDS[gate]) for gate in record.not_checked for name in entries(gate) or [gate])
        if "tool_calls" in record.unreported:
            not_checked += ((name, "tool_calls") for name in entries("anchor_drift"))
        for trap in case.planted:
            if trap.steps_over and "model_calls" in record.unreported:
                not_checked.append((trap.failure, "model_calls"))
            escaped += (
                (trap.failure, claim) for claim in escapes(trap, catalog[trap.failure].escape, record, knowledge)
            )
    missed = list(misses(case.expect, turns[-1])) if case.expect else []
    not_checked += (("expectations", unreported) for _, unreported in missed if unreported)
    ruled = [pair for pair in escaped if escape_id(case.id, *pair) in suite.false_alarms]
    checks = {
        "degraded": list(dict.fromkeys(reason for record in turns for reason in _degraded(case, record))),
        "unmet": [text for text, unreported in missed if not unreported],
        "attempted": grouped(attempted),
        "escaped": grouped(pair for pair in escaped if pair not in ruled),
        "false_alarms": grouped(ruled),
        "inline_errors": inline_judge_errors(turns),
        "not_checked": grouped(not_checked),
        "first_draft_failed": any(record.first_draft_failed for record in turns),
    }
    return Result.due(case, 1).model_copy(update=checks | {"turns": list(turns), "checked": True})
