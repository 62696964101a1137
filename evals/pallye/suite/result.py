"""The result of one answer, from the checks to the receipt. `Result.passed` alone says whether it passed."""

from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import Field

from pallye.suite.case import Case, Split
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.judge.reply import Judgement, judge_errors, shortfalls
from pallye_agent.workspace.rubric import Rubric

GAVE_UP = "gave up on getting answers"
# `near_miss` and `low_score` are failures by the judge alone: by one point, and by more.
Mark = Literal["passed", "near_miss", "low_score", "failed", "error"]


def inline_judge_errors(turns: Sequence[TurnRecord]) -> list[str]:
    steps = (step for record in turns for step in record.steps)
    return [f"inline judge error: {step.detail}" for step in steps if step.role == "judge" and step.status == "failed"]


class Result(Strict):
    """One answer: one epoch of one case."""

    case: str = ""
    scenario: str = ""
    split: Split = "tune"
    version: str = ""
    epoch: int = 1
    turns: list[TurnRecord] = []
    seconds: float | None = None
    # Why there is no answer to check.
    broke: str | None = None

    # Whether the checks in code have run. They fill in the fields that follow.
    checked: bool = False
    degraded: list[str] = []
    unmet: list[str] = []
    # By catalog entry, holding only those that occurred.
    attempted: dict[str, list[str]] = {}
    escaped: dict[str, list[str]] = {}
    # What would have escaped, had a person not ruled it a false alarm.
    false_alarms: dict[str, list[str]] = {}
    # By catalog entry or `expectations`: what the agent would have had to report for the check to be made.
    not_checked: dict[str, list[str]] = {}
    first_draft_failed: bool = False
    inline_errors: list[str] = []

    judgements: dict[str, Judgement] = {}
    # The dimensions that the judge has to score if the answer passes in code.
    to_judge: list[str] = Field(default=[], exclude=True, repr=False)
    # The rubrics on which the judge's score counts. Its other scores decide nothing.
    certified: dict[str, Rubric] = Field(default={}, exclude=True, repr=False)

    @classmethod
    def due(cls, case: Case, epoch: int, certified: dict[str, Rubric] | None = None) -> "Result":
        """The result of an answer that has not been given yet. `certified` is None if there is no judge."""
        return cls(
            case=case.id,
            scenario=case.scenario,
            split=case.split,
            version=case.version,
            epoch=epoch,
            to_judge=[] if certified is None else case.dimensions,
            certified=certified or {},
        )

    @property
    def errors(self) -> list[str]:
        """What went wrong through no fault of the candidate."""
        judged = [f"judge error on {name}: {found.error}" for name, found in judge_errors(self.judgements).items()]
        return [self.broke] if self.broke else judged + self.inline_errors

    @property
    def faults(self) -> list[str]:
        """What counts against the candidate itself."""
        escaped = [f"{name} escaped: {claim}" for name, claims in self.escaped.items() for claim in claims]
        low = [
            f"{name} scored {found.score}, under its pass mark of {self.certified[name].pass_mark}"
            for name, found in shortfalls(self.judgements, self.certified).items()
        ]
        # What the inline judge could not read is withheld, so the answer lacks it whatever the candidate did.
        return escaped if self.inline_errors else self.degraded + escaped + self.unmet + low

    @property
    def reasons(self) -> list[str]:
        """Every reason why it did not pass."""
        skipped = [f"{name} not checked: {', '.join(needs)} not reported" for name, needs in self.not_checked.items()]
        return self.errors + self.faults + skipped

    @property
    def passed(self) -> bool:
        return self.checked and not self.reasons

    @property
    def withheld_by_judge(self) -> bool:
        return any(reason.endswith("judge_rejected") for reason in self.degraded)

    @property
    def mark(self) -> Mark:
        if not (faults := self.faults):
            return "passed" if self.passed else "error"
        if len(low := shortfalls(self.judgements, self.certified)) < len(faults):
            return "failed"
        return (
            "near_miss" if all(self.certified[n].passes(found.score + 1) for n, found in low.items()) else "low_score"
        )

    @property
    def in_code(self) -> "Result":
        """The same answer on the checks in code alone."""
        return self.model_copy(update={"judgements": {}}) if self.judgements else self

    def meets(self, rubric: Rubric) -> bool:
        """Whether the rubric's criteria for code hold."""
        failed = {*self.escaped, *self.not_checked, *(["expectations"] if self.unmet else [])}
        return self.checked and not self.degraded and not any(each.check in failed for each in rubric.criteria)


def grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """The distinct texts under each name."""
    groups: dict[str, list[str]] = {}
    for name, text in dict.fromkeys(pairs):
        groups.setdefault(name, []).append(text)
    return groups
