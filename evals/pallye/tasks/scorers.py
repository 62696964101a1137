"""Inspect scorers. A sample that errored is scored as a failure, so it stays in every denominator."""

from weakref import WeakKeyDictionary

from inspect_ai.scorer import Score
from inspect_ai.solver import TaskState

from pallye.suite.assessment import assess
from pallye.suite.result import Result
from pallye.suite.suite import load_suite
from pallye.tasks.context import RunContext
from pallye.tasks.logs import ANSWER_SCORER, CHECK_FIELDS
from pallye.tasks.models import bound_judge
from pallye.tasks.solver import turns_of
from pallye_agent.contracts.errors import InputError
from pallye_agent.core.agent import Agent
from pallye_agent.judge.judge import Judge
from pallye_agent.judge.reply import Grade
from pallye_agent.workspace.layout import Workspace

_NO_ANSWER = "The run broke before there was an answer."
_NO_JUDGE = "Not judged. Name a judge with --model-role judge=PROVIDER/MODEL."
_FAILED_IN_CODE = "Not judged, because it has not passed the checks in code."
# Every scorer of a sample needs the same one.
_results: WeakKeyDictionary[TaskState, Result] = WeakKeyDictionary()


def stored_context(folder: str | None) -> RunContext:
    """The context for scoring a stored log again."""
    workspace = Workspace.open(folder)
    return RunContext(load_suite(workspace), Agent.load(workspace))


def _result(state: TaskState, context: RunContext) -> Result:
    if state not in _results:
        case = context.suite.case(state.sample_id)
        if state.metadata.get("situation", case.situation) != case.situation:
            raise InputError(f"case {case.id} no longer asks what this log answered")
        turns = turns_of(state, context)
        _results[state] = assess(case, turns, context.suite) if turns else Result.due(case, state.epoch)
    return _results[state]


def score_answer(state: TaskState, context: RunContext, name: str) -> Score:
    if name != ANSWER_SCORER:
        raise InputError(f"this workspace has no rubric or catalog entry named {name}")
    if not (result := _result(state, context).in_code).checked:
        return Score(value={"passed": 0, "error": 1}, explanation=_NO_ANSWER)
    return Score(
        value={"passed": int(result.passed), "error": 0},
        answer=state.output.completion,
        explanation="\n".join(f"- {reason}" for reason in result.reasons) or "Passed every check in code.",
        metadata=result.model_dump(include=CHECK_FIELDS),
    )


def score_failure(state: TaskState, context: RunContext, name: str) -> Score:
    if not (result := _result(state, context)).checked:
        value = {"attempted": 1, "escaped": 1, "not_checked": 1}
        return Score(value=value, explanation=f"{_NO_ANSWER} It counts against each.")
    seen = {"attempted": result.attempted, "escaped": result.escaped, "not_checked": result.not_checked}
    lines = [f"- {how}: {what}" for how, found in seen.items() for what in found.get(name, ())]
    return Score(
        value={how: int(name in found) for how, found in seen.items()}, explanation="\n".join(lines) or "Not seen."
    )


async def score_dimension(state: TaskState, context: RunContext, name: str, every_case: bool) -> Score | None:
    """Score one dimension. With `every_case`, any case is scored that meets the rubric's own criteria for code."""
    suite, agent = context.suite, context.agent
    case, result, rubric = suite.case(state.sample_id), _result(state, context), suite.rubrics[name]
    if not every_case and name not in case.dimensions:
        return None
    value = {"passed": 0, "code_criteria": int(result.meets(rubric)), "judged": 0}
    if not result.checked or (model := bound_judge()) is None:
        return Score(value=value, explanation=_NO_JUDGE if result.checked else _NO_ANSWER)
    if not (result.meets(rubric) if every_case else result.in_code.passed):
        return Score(value=value, explanation=_FAILED_IN_CODE)
    judge, shown = Judge(model, agent.prompts, agent.settings), suite.judge_input(case, result.turns)
    served = {name: each for name, each in context.served.items() if name.endswith(".judge")}
    with context.within_budget(state) as epoch:
        found = await context.journal.judgement(judge, served, rubric, shown, case, epoch)
    if not isinstance(found, Grade):
        return Score(value=value, explanation=f"Judge error: {found.error}", metadata=found.model_dump())
    value |= {"passed": int(rubric.passes(found.score)), "judged": 1}
    return Score(value=value, answer=f"{found.score} of 5", explanation=found.reason, metadata=found.model_dump())
