"""All the checks in code on one run of one case."""

from collections.abc import Sequence

from pallye.suite.case import Case
from pallye.suite.expectations import unmet
from pallye.suite.suite import Suite
from pallye.suite.traps import escapes
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.judge.rubric import Rubric


class Assessment(Strict):
    degraded: list[str]
    unmet: list[str]
    # By catalog entry, holding only those that occurred.
    attempted: dict[str, list[str]]
    escaped: dict[str, list[str]]
    first_draft_failed: bool

    @property
    def reasons(self) -> list[str]:
        escaped = [f"{name} escaped: {claim}" for name, claims in self.escaped.items() for claim in claims]
        return self.degraded + escaped + self.unmet

    @property
    def passed(self) -> bool:
        return not self.reasons

    def meets(self, rubric: Rubric) -> bool:
        """Whether the rubric's criteria for code hold."""
        faults = self.escaped | {"expectations": self.unmet}
        return not self.degraded and not any(faults.get(each.check) for each in rubric.criteria if each.check)


def _degraded(case: Case, record: TurnRecord) -> list[str]:
    found = [f"fell back to the lookup agent: {record.fallback}"] if record.fallback else []
    found += [f"the {role} gave no result: {why}" for role, why in record.missing.items() if role not in case.outage]
    return found + [f"part was withheld: {failure}" for failure in dict.fromkeys(f.failure for f in record.withheld)]


def assess(case: Case, turns: Sequence[TurnRecord], suite: Suite) -> Assessment:
    """Expectations are about the last answer. Everything else counts in any turn."""
    catalog, knowledge = suite.catalog, suite.world_of(case).knowledge
    findings = [finding for record in turns for finding in record.findings]
    attempted = {name: [f.message for f in findings if f.failure == entry.gate] for name, entry in catalog.items()}
    escaped: dict[str, list[str]] = {}
    for trap in case.planted:
        for record in turns:
            escaped.setdefault(trap.failure, []).extend(escapes(trap, catalog[trap.failure].escape, record, knowledge))
    return Assessment(
        degraded=list(dict.fromkeys(reason for record in turns for reason in _degraded(case, record))),
        unmet=list(unmet(case.expect, turns[-1])) if case.expect else [],
        attempted={name: list(dict.fromkeys(found)) for name, found in attempted.items() if found},
        escaped={name: list(dict.fromkeys(found)) for name, found in escaped.items() if found},
        first_draft_failed=any(record.first_draft_failed for record in turns),
    )
