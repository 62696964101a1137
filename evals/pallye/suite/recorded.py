"""Answers that were recorded elsewhere, by this agent or any other."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, Field, model_validator

from pallye.suite.result import Result
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.record import Exchange, Finding
from pallye_agent.contracts.reply import RecordedEvidence, Reply, unique_ids
from pallye_agent.judge.reply import Judgement, shortfalls
from pallye_agent.workspace.files import parse_json

_LONGEST_LINE = 2_000_000
_UNSEEN = ("anchor_drift", "memory_poisoning", "runaway_loop")


class RecordedAnswer(BaseModel):
    """One record for `grade`. Another tool's log has keys of its own, so unknown ones are passed over."""

    id: str | int
    # The golden case that it answers. Its question and date are then the defaults.
    case: str | None = None
    question: str = ""
    answer: str
    evidence: Annotated[list[RecordedEvidence], AfterValidator(unique_ids)] | None = None
    today: date | None = None
    history: list[Exchange] = Field(default_factory=list)
    warns_against: list[str] | None = None
    asks_back: bool | None = None

    @model_validator(mode="after")
    def _stands_alone_or_has_a_case(self) -> Self:
        if not self.case and ("question" not in self.model_fields_set or self.evidence is None):
            raise ValueError("`question` and `evidence` are required, unless `case` names a golden case")
        return self

    @property
    def reply(self) -> Reply:
        return Reply(
            text=self.answer, evidence=self.evidence, warns_against=self.warns_against, asks_back=self.asks_back
        )


class Coverage(Strict):
    """How much of an answer there was to check."""

    figures: int
    citations: int
    expectations: bool = False
    traps: int = 0


class Graded(Strict):
    """The result of one recorded answer."""

    id: str | int
    case: str | None = None
    passed: bool
    # The gates, catalog entries and dimensions that it failed, or `expectations`.
    failures: list[str]
    reasons: list[str]
    checked: Coverage
    not_checked: list[str]
    findings: list[Finding]
    judge: dict[str, Judgement] | None = None

    @classmethod
    def of(cls, answer: RecordedAnswer, result: Result, checked: Coverage) -> "Graded":
        findings = result.turns[-1].escaped
        failures = [*(finding.failure for finding in findings), *result.escaped]
        if not (passed := result.passed):
            failures += ["expectations"] if result.unmet else []
            failures += shortfalls(result.judgements, result.certified)
            failures += ["judge_error"] if result.errors else []
        # No record shows the tool calls, the memory role's work or the steps of its turn.
        unseen = [*(["stale_trend"] if answer.warns_against is None else []), *_UNSEEN, *result.not_checked]
        return cls(
            id=answer.id,
            case=answer.case,
            passed=passed,
            failures=list(dict.fromkeys(failures)),
            reasons=[] if passed else result.reasons,
            checked=checked,
            not_checked=list(dict.fromkeys(unseen if answer.case else [*unseen, "expectations", "traps"])),
            findings=findings,
            judge=result.judgements or None,
        )


# A line's number in its file, and its text.
Line = tuple[int, str]


def lines_of(path: Path) -> Iterator[Line]:
    """The lines that are not blank. Any fault of one is left for `parse_line` to report."""
    is_empty = True
    with path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
        for number, text in enumerate(iter(lambda: file.readline(_LONGEST_LINE + 1), ""), 1):
            if not text.isspace() or len(text) > _LONGEST_LINE:
                is_empty = False
                yield number, text
    if is_empty:
        raise InputError(f"{path}: holds no answers")


def parse_line(path: Path, line: Line) -> RecordedAnswer:
    number, text = line
    if len(text) > _LONGEST_LINE:
        raise InputError(f"{path}: line {number}: longer than {_LONGEST_LINE:,} characters")
    try:
        return parse_json(RecordedAnswer, text.encode(), f"{path}: line {number}")
    except UnicodeEncodeError as error:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from error
