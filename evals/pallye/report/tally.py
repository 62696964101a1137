"""The counts that the terminal, the report and --json all show."""

from statistics import fmean

from pallye.promotion.run import Run
from pallye.suite.suite import Suite
from pallye_agent.contracts.base import Strict
from pallye_agent.judge.reply import Grade, judge_errors


class FailureTally(Strict):
    attempted: int
    escaped: int


class DimensionTally(Strict):
    answers: int
    # Answers that meet the rubric's criteria for code.
    code_criteria: int
    scored: int
    reached_pass_mark: int
    judge_errors: int
    mean_score: float | None


class Tally(Strict):
    # A case passes when all its epochs do, and is an error when any is.
    cases: int
    passed: int
    errors: int
    epochs: int
    answers: int
    answers_passed: int
    # Answers that were due and not run.
    skipped: int
    failures: dict[str, FailureTally]
    dimensions: dict[str, DimensionTally]
    # For each check that the agent reported too little for, the number of answers.
    not_checked: dict[str, int]


def _dimension(run: Run, suite: Suite, name: str) -> DimensionTally:
    rubric = suite.rubrics[name]
    results = [result for result in run.results if name in suite.case(result.case).dimensions]
    scores = [found.score for result in results if isinstance(found := result.judgements.get(name), Grade)]
    return DimensionTally(
        answers=len(results),
        code_criteria=sum(result.meets(rubric) for result in results),
        scored=len(scores),
        reached_pass_mark=sum(map(rubric.passes, scores)),
        judge_errors=sum(name in judge_errors(result.judgements) for result in results),
        mean_score=fmean(scores) if scores else None,
    )


def tally(run: Run, suite: Suite) -> Tally:
    unfinished = {result.case for result in run.skipped}
    return Tally(
        cases=len(run.by_case.keys() | unfinished),
        passed=sum(case not in unfinished and all(r.passed for r in results) for case, results in run.by_case.items()),
        errors=sum(any(result.errors for result in results) for results in run.by_case.values()),
        epochs=run.epochs,
        skipped=len(run.skipped),
        answers=len(run.results),
        answers_passed=sum(result.passed for result in run.results),
        failures={
            name: FailureTally(
                attempted=sum(name in result.attempted for result in run.results),
                escaped=sum(name in result.escaped for result in run.results),
            )
            for name in suite.catalog
        },
        dimensions={name: _dimension(run, suite, name) for name in suite.dimensions},
        not_checked=run.not_checked,
    )
