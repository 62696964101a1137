"""Inspect scorers. A sample that errored is scored as a failure, so it stays in every denominator."""

from collections.abc import Awaitable, Callable
from statistics import fmean
from weakref import WeakKeyDictionary

from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, mean, metric, scorer
from inspect_ai.solver import TaskState

from pallye.runs.ledger import Ledger
from pallye.runs.results import ANSWER_SCORER, turns_in
from pallye.suite.assessment import Assessment, assess
from pallye.suite.suite import Suite
from pallye.tasks.roles import bound_judge
from pallye_agent.judge.judge import Judge
from pallye_agent.judge.reply import Grade
from pallye_agent.turn.agent import Agent

_NO_ANSWER = "The run broke before there was an answer."
_NO_JUDGE = "Not judged. Name a judge with --model-role judge=PROVIDER/MODEL."
_FAILED_IN_CODE = "Not judged, because a check in code has already failed it."
# Every scorer of a sample needs the same one.
_assessed: WeakKeyDictionary[TaskState, Assessment] = WeakKeyDictionary()


def _assessment(suite: Suite, state: TaskState) -> Assessment | None:
    if state not in _assessed and (turns := turns_in(state.store)):
        _assessed[state] = assess(suite.case(state.sample_id), turns, suite)
    return _assessed.get(state)


def _named(name: str, score: Callable[[TaskState], Awaitable[Score | None]], *extra: Metric) -> Scorer:
    async def scoring(state: TaskState, target: Target) -> Score | None:
        return await score(state)

    return scorer(metrics=[{"*": [mean()]}, *extra], name=name)(lambda: scoring)()


def answer_scorer(suite: Suite) -> Scorer:
    async def score(state: TaskState) -> Score:
        found = _assessment(suite, state)
        if found is None:
            return Score(value={"passed": 0, "error": 1}, explanation=_NO_ANSWER)
        return Score(
            value={"passed": int(found.passed), "error": 0},
            answer=state.output.completion,
            explanation="\n".join(f"- {reason}" for reason in found.reasons) or "Passed every check in code.",
            metadata=found.model_dump(),
        )

    return _named(ANSWER_SCORER, score)


def failure_scorer(suite: Suite, name: str) -> Scorer:
    async def score(state: TaskState) -> Score:
        found = _assessment(suite, state)
        if found is None:
            return Score(value={"attempted": 1, "escaped": 1}, explanation=f"{_NO_ANSWER} It counts against both.")
        seen = {"attempted": found.attempted.get(name, []), "escaped": found.escaped.get(name, [])}
        lines = [f"- {how}: {what}" for how, items in seen.items() for what in items]
        return Score(
            value={how: int(bool(items)) for how, items in seen.items()}, explanation="\n".join(lines) or "Not seen."
        )

    return _named(name, score)


@metric(scores="unreduced")
def mean_score() -> Metric:
    """The mean from 1 to 5 over the answers that the judge did score."""

    def compute(scores: list[SampleScore]) -> float:
        given = [(each.score.metadata or {}).get("score") for each in scores]
        return fmean(filter(None, given)) if any(given) else float("nan")

    return compute


def dimension_scorer(suite: Suite, agent: Agent, name: str, every_case: bool, ledger: Ledger) -> Scorer:
    rubric = suite.rubrics[name]

    async def score(state: TaskState) -> Score | None:
        case, found = suite.case(state.sample_id), _assessment(suite, state)
        if not every_case and name not in case.dimensions:
            return None
        code = found is not None and found.meets(rubric)
        value = {"passed": 0, "code_criteria": int(code), "judged": 0}
        if found is None or (model := bound_judge()) is None:
            return Score(value=value, explanation=_NO_JUDGE if found else _NO_ANSWER)
        # In a dimension's own task, only that dimension's criteria for code settle the matter.
        if not (code if every_case else found.passed):
            return Score(value=value, explanation=_FAILED_IN_CODE)
        judge, exhibit = Judge(model, agent.prompts, agent.limits), suite.exhibit(case, turns_in(state.store))
        with ledger.charging(state) as epoch:
            judgement = await ledger.journal.judgement(judge, rubric, exhibit, case, epoch)
        if not isinstance(judgement, Grade):
            return Score(value=value, explanation=f"Judge error: {judgement.error}", metadata=judgement.model_dump())
        value |= {"passed": int(code and judgement.score >= rubric.pass_mark), "judged": 1}
        return Score(
            value=value, answer=f"{judgement.score} of 5", explanation=judgement.reason, metadata=judgement.model_dump()
        )

    return _named(name, score, mean_score())
