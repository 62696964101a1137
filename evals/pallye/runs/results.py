"""A run, read back from its Inspect log. Whatever the log lacks is an error here, never an omission."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from pallye.runs.lineup import Lineup
from pallye.suite.assessment import Assessment
from pallye.suite.case import Case, Split
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.judge.reply import JUDGEMENT, Grade, JudgeError, Judgement, outage

if TYPE_CHECKING:
    from inspect_ai.log import EvalSample
    from inspect_ai.scorer import Score
    from inspect_ai.util import Store

ANSWER_SCORER = "answer"
TURNS_KEY = "pallye:turns"
SECONDS_KEY = "pallye:seconds"
GAVE_UP = "gave up on reaching a model"


def turns_in(store: "Mapping[str, Any] | Store") -> list[TurnRecord]:
    return [TurnRecord.model_validate(record) for record in store.get(TURNS_KEY) or ()]


def inline_judge_errors(turns: Sequence[TurnRecord]) -> list[str]:
    steps = (step for record in turns for step in record.steps)
    return [f"inline judge error: {step.detail}" for step in steps if step.role == "judge" and step.status == "failed"]


class Result(Strict):
    """One answer: one epoch of one case."""

    case: str
    scenario: str
    split: Split
    version: str
    epoch: int
    # Set when there is no answer to assess.
    broke: str | None = None
    assessment: Assessment | None = None
    judgements: dict[str, Judgement] = {}
    # For the dimensions on which the judge is certified. Its other scores decide nothing.
    pass_marks: dict[str, int] = {}
    turns: list[TurnRecord] = []
    seconds: float | None = None

    @classmethod
    def due(cls, case: Case, epoch: int) -> "Result":
        return cls(case=case.id, scenario=case.scenario, split=case.split, version=case.version, epoch=epoch)

    @property
    def judge_errors(self) -> dict[str, JudgeError]:
        return {name: found for name, found in self.judgements.items() if isinstance(found, JudgeError)}

    @property
    def errors(self) -> list[str]:
        judged = [f"judge error on {name}: {found.error}" for name, found in self.judge_errors.items()]
        return [self.broke] if self.broke else judged + inline_judge_errors(self.turns)

    @property
    def faults(self) -> list[str]:
        """What counts against the candidate itself."""
        return (self.assessment.reasons if self.assessment else []) + [
            f"{name} scored {found.score}, under its pass mark of {self.pass_marks[name]}"
            for name, found in self.judgements.items()
            if isinstance(found, Grade) and found.score < self.pass_marks.get(name, 0)
        ]

    @property
    def reasons(self) -> list[str]:
        return self.errors + self.faults

    @property
    def passed(self) -> bool:
        return self.assessment is not None and not self.reasons


class Run(Strict):
    lineup: Lineup
    epochs: int
    # How many cases the suite has, whatever --limit left of them.
    suite_size: int
    limited: bool
    results: list[Result]
    # Further epochs of the precedents that failed one.
    reruns: list[Result]
    # Answers that were due and never asked for, and why.
    skipped: list[Result] = []
    cut_short: str | None = None
    rescored_from: str | None = None

    @property
    def judge_counts(self) -> bool:
        return any(result.pass_marks for result in self.results + self.skipped)

    @property
    def by_case(self) -> dict[str, list[Result]]:
        ordered = sorted(self.results, key=lambda result: (result.case, result.epoch))
        return {case: list(results) for case, results in groupby(ordered, lambda result: result.case)}

    @property
    def broken(self) -> list[str]:
        """The cause of each answer that is missing, or whose judge could not be reached."""
        results = self.results + self.reruns
        return [r.broke or r.errors[0] for r in results if r.broke or outage(r.judgements.values())]

    @property
    def out_of_reach(self) -> str | None:
        """The cause, if a model was lost for good and not just for a few answers."""
        lost = [result.broke for result in self.results + self.reruns if result.broke]
        gave_up = next((cause for cause in lost if GAVE_UP in cause), None)
        return gave_up or (lost[0] if lost and len(lost) == len(self.results + self.reruns) else None)


def scored(blank: Result, scores: Mapping[str, "Score"], dimensions: Iterable[str]) -> Result:
    answer = scores.get(ANSWER_SCORER)
    if not answer or not answer.metadata:
        return blank.model_copy(update={"broke": "the answer was not scored"})
    assessment, unscored = Assessment.model_validate(answer.metadata), JudgeError(error="the answer was not judged")
    judgements = {
        name: JUDGEMENT.validate_python(scores[name].metadata) if name in scores and scores[name].metadata else unscored
        for name in (dimensions if assessment.passed else ())
    }
    return blank.model_copy(update={"assessment": assessment, "judgements": judgements})


def _read(sample: "EvalSample", blank: Result, dimensions: Iterable[str]) -> Result:
    if sample.error:
        return blank.model_copy(update={"broke": sample.error.message})
    answered = blank.model_copy(update={"turns": turns_in(sample.store), "seconds": sample.store.get(SECONDS_KEY)})
    return scored(answered, sample.scores or {}, dimensions)


def account_for(
    samples: Iterable["EvalSample"],
    cases: Sequence[Case],
    epochs: range,
    judged: bool,
    absent: str = "missing from the log",
) -> list[Result]:
    """One result for each case and epoch that was due. The log numbers its own epochs from 1."""
    logged = {(sample.id, sample.epoch + epochs.start - 1): sample for sample in samples}
    results = []
    for case in cases:
        for epoch in epochs:
            blank = Result.due(case, epoch)
            if sample := logged.get((case.id, epoch)):
                results.append(_read(sample, blank, case.dimensions if judged else ()))
            else:
                results.append(blank.model_copy(update={"broke": absent}))
    return results
