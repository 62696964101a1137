"""Grading answers that were recorded elsewhere, by this agent or any other."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, field_validator

from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.evidence import Evidence, Staleness
from pallye_agent.contracts.record import Exchange, Finding
from pallye_agent.errors import InputError
from pallye_agent.gates.grounds import Grounds
from pallye_agent.gates.prose import blank_answer, check_prose
from pallye_agent.judge.exhibit import Exhibit, Source
from pallye_agent.judge.reply import Grade, Judgement
from pallye_agent.judge.rubric import Rubric
from pallye_agent.workspace.files import parse_json

_LONGEST_LINE = 2_000_000


class RecordedEvidence(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str
    title: str = ""
    text: str
    stale: Staleness | None = None


class Recorded(BaseModel):
    """Another tool's log has keys of its own, so unknown ones are passed over."""

    id: str | int
    question: str
    answer: str
    evidence: list[RecordedEvidence]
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
        hidden = {"stale"} if self.warns_against is None else None
        return [Evidence(**item.model_dump(exclude=hidden)) for item in self.evidence]

    @property
    def exhibit(self) -> Exhibit:
        evidence = [Source.of(item) for item in self.sources]
        return Exhibit(history=self.history, question=self.question, evidence=evidence, answer=self.answer)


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


def grade(recorded: Recorded) -> Graded:
    grounds = Grounds(recorded.sources, [*(past.question for past in recorded.history), recorded.question])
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
