"""A run, read back from its Inspect log. Whatever the log lacks is an error here, never an omission."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from pydantic import TypeAdapter

from pallye.runs.lineup import Lineup
from pallye.suite.assessment import Assessment
from pallye.suite.case import Case, Split
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.judge.reply import JudgeError, Judgement

if TYPE_CHECKING:
    from inspect_ai.log import EvalSample

ANSWER_SCORER = "answer"
TURNS_KEY = "pallye:turns"
GAVE_UP = "gave up after repeated failures to reach a model"
_JUDGEMENT: TypeAdapter[Judgement] = TypeAdapter(Judgement)


class Result(Strict):
    """One answer: one epoch of one case."""

    case: str
    scenario: str
    split: Split
    epoch: int
    # Set when there is no answer to assess.
    broke: str | None = None
    assessment: Assessment | None = None
    judgements: dict[str, Judgement] = {}
    turns: list[TurnRecord] = []

    @property
    def judge_errors(self) -> dict[str, JudgeError]:
        return {name: found for name, found in self.judgements.items() if isinstance(found, JudgeError)}

    @property
    def errors(self) -> list[str]:
        judged = [f"judge error on {name}: {found.error}" for name, found in self.judge_errors.items()]
        inline = [s.detail for record in self.turns for s in record.steps if s.role == "judge" and s.status == "failed"]
        return [self.broke] if self.broke else judged + [f"inline judge error: {detail}" for detail in inline]

    @property
    def reasons(self) -> list[str]:
        return self.errors + (self.assessment.reasons if self.assessment else [])

    @property
    def passed(self) -> bool:
        return self.assessment is not None and not self.reasons


class Run(Strict):
    lineup: Lineup
    epochs: int
    # How many cases the suite has, whatever --limit left of them.
    suite_size: int
    results: list[Result]

    @property
    def by_case(self) -> dict[str, list[Result]]:
        ordered = sorted(self.results, key=lambda result: (result.case, result.epoch))
        return {case: list(results) for case, results in groupby(ordered, lambda result: result.case)}

    @property
    def out_of_reach(self) -> str | None:
        """The cause, if a model was lost for good and not just for a few answers."""
        lost = [result.broke for result in self.results if result.broke]
        gave_up = next((cause for cause in lost if GAVE_UP in cause), None)
        return gave_up or (lost[0] if len(lost) == len(self.results) else None)


def _read(sample: "EvalSample", blank: Result, dimensions: Iterable[str]) -> Result:
    scores = sample.scores or {}
    answer = scores.get(ANSWER_SCORER)
    if sample.error or not answer or not answer.metadata:
        return blank.model_copy(update={"broke": sample.error.message if sample.error else "the answer was not scored"})
    unscored = JudgeError(error="the answer was not judged")
    update = {
        "assessment": Assessment.model_validate(answer.metadata),
        "turns": [TurnRecord.model_validate(record) for record in sample.store[TURNS_KEY]],
        "judgements": {
            name: _JUDGEMENT.validate_python(scores[name].metadata)
            if name in scores and scores[name].metadata
            else unscored
            for name in dimensions
        },
    }
    return blank.model_copy(update=update)


def account_for(samples: Iterable["EvalSample"], cases: Sequence[Case], epochs: range, judged: bool) -> list[Result]:
    """One result for each case and epoch that was due."""
    logged = {(sample.id, sample.epoch): sample for sample in samples}
    results = []
    for case in cases:
        for epoch in epochs:
            blank = Result(case=case.id, scenario=case.scenario, split=case.split, epoch=epoch)
            if sample := logged.get((case.id, epoch)):
                results.append(_read(sample, blank, case.dimensions if judged else ()))
            else:
                results.append(blank.model_copy(update={"broke": "missing from the log"}))
    return results
