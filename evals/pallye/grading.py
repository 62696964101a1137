"""Grading answers that were recorded elsewhere, by this agent or any other."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, field_validator, model_validator

from pallye_agent.binding.figures import UNIT
from pallye_agent.binding.glossary import Glossary
from pallye_agent.binding.grounds import Grounds
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.evidence import Evidence, Staleness
from pallye_agent.contracts.facts import Fact, check_references
from pallye_agent.contracts.printing import RATES, describe
from pallye_agent.contracts.record import Exchange, Finding
from pallye_agent.errors import InputError
from pallye_agent.gates.prose import blank_answer, check_prose
from pallye_agent.judge.exhibit import Exhibit, Source
from pallye_agent.judge.reply import Grade, Judgement
from pallye_agent.judge.rubric import Rubric
from pallye_agent.workspace.files import parse_json

_LONGEST_LINE = 2_000_000


class RecordedFact(Fact):
    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)

    @field_validator("unit", mode="before")
    @classmethod
    def _in_any_case(cls, unit: object) -> object:
        if not isinstance(unit, str):
            return unit
        spelled = unit.strip()
        if re.fullmatch(UNIT, spelled.upper()):
            return spelled.upper()
        return spelled.lower() if spelled.lower() in ("count", *RATES) else spelled


class RecordedEvidence(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str
    title: str = ""
    text: str | None = None
    facts: list[RecordedFact] = []
    notes: list[str] | None = None
    stale: Staleness | None = None

    @model_validator(mode="after")
    def _holds_something(self) -> Self:
        if self.text is None and "facts" not in self.model_fields_set:
            raise ValueError("give `facts`, `text` or both")
        check_references(self.facts)
        return self


class Recorded(BaseModel):
    """Another tool's log has keys of its own, so unknown ones are passed over."""

    id: str | int
    question: str
    answer: str
    evidence: list[RecordedEvidence]
    today: date | None = None
    history: list[Exchange] = []
    warns_against: list[str] | None = None

    @field_validator("evidence")
    @classmethod
    def _ids_are_unique(cls, evidence: list[RecordedEvidence]) -> list[RecordedEvidence]:
        if len({item.id for item in evidence}) < len(evidence):
            raise ValueError("two items have the same id")
        return evidence

    @property
    def sources(self) -> list[Evidence]:
        # With no list of warnings, citing a stale trend cannot be told from recommending it.
        told = self.warns_against is not None
        return [
            Evidence(
                id=item.id,
                title=item.title,
                text=item.text or "",
                facts=list(item.facts),
                notes=item.notes,
                stale=item.stale if told else None,
            )
            for item in self.evidence
        ]

    @property
    def exhibit(self) -> Exhibit:
        evidence = [
            Source(id=item.id, text="\n".join(filter(None, [item.title, item.text, *map(describe, item.facts)])))
            for item in self.evidence
        ]
        today = str(self.today) if self.today else None
        return Exhibit(today=today, history=self.history, question=self.question, evidence=evidence, answer=self.answer)


class Graded(Strict):
    id: Any
    passed: bool
    failures: list[str]
    not_checked: list[str]
    findings: list[Finding]
    judge: dict[str, Judgement] | None = None


def read_recorded(path: Path) -> Iterator[Recorded]:
    count = 0
    try:
        with path.open(encoding="utf-8-sig") as lines:
            for number, line in enumerate(iter(lambda: lines.readline(_LONGEST_LINE + 1), ""), 1):
                if len(line) > _LONGEST_LINE:
                    raise InputError(f"{path}: line {number}: longer than {_LONGEST_LINE:,} characters")
                if line.strip():
                    count += 1
                    yield parse_json(Recorded, line, f"{path}: line {number}")
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from error
    if not count:
        raise InputError(f"{path}: holds no answers")


def grade(recorded: Recorded, glossary: Glossary | None = None) -> Graded:
    said = [*(past.question for past in recorded.history), recorded.question]
    grounds = Grounds(recorded.sources, said, glossary, recorded.today)
    findings = blank_answer(recorded.answer, grounds) + check_prose(
        recorded.answer, grounds, recorded.warns_against or ()
    )
    trends = ["stale_trend"] if recorded.warns_against is None else []
    return Graded(
        id=recorded.id,
        passed=not findings,
        failures=list(dict.fromkeys(finding.failure for finding in findings)),
        not_checked=[*trends, "anchor_drift", "memory_poisoning", "runaway_loop"],
        findings=findings,
    )


def with_judgements(graded: Graded, judgements: dict[str, Judgement], rubrics: Mapping[str, Rubric]) -> Graded:
    """A dimension under its pass mark fails by its own name."""
    failures = dict.fromkeys(graded.failures)
    for name, found in judgements.items():
        if not isinstance(found, Grade):
            failures["judge_error"] = None
        elif found.score < rubrics[name].pass_mark:
            failures[name] = None
    return graded.model_copy(update={"passed": not failures, "failures": list(failures), "judge": judgements})
