"""`pallye/judge`: a judge reads the labelled answers and the probes."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from itertools import islice

from inspect_ai import Task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.log import EvalSample
from inspect_ai.model import ModelOutput
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, Value, metric, scorer
from inspect_ai.solver import Generate, TaskState, solver

from pallye.tasks.context import CircuitBreaker, redacting
from pallye.tasks.models import judge_under_test, opened_model
from pallye_agent.contracts.errors import ModelUnreachable
from pallye_agent.contracts.record import Usage
from pallye_agent.core.agent import Agent
from pallye_agent.judge.input import JudgeInput
from pallye_agent.judge.judge import Judge
from pallye_agent.judge.reply import JUDGEMENT, Grade, Judgement, outage
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.prompts import Prompts
from pallye_agent.workspace.rubric import Rubric

# From a dimension and its judgements to the figures of its report card.
CardFigures = Callable[[str, dict[str, Judgement]], dict[str, float]]
_JUDGEMENT_KEY = "pallye:judgement"


def judgements_in(scores: Iterable[tuple[object, Score]]) -> dict[str, Judgement]:
    """The judgements in one dimension's (sample ID, score) pairs, by the key of what was judged."""
    return {str(key).partition("/")[2]: JUDGEMENT.validate_python(s.metadata) for key, s in scores if s.metadata}


def usage_in(samples: Iterable[EvalSample]) -> Usage:
    """The tokens of these judgements, with cached ones counted as input."""
    used = [usage for sample in samples for usage in sample.model_usage.values()]
    read = (u.input_tokens + (u.input_tokens_cache_read or 0) + (u.input_tokens_cache_write or 0) for u in used)
    return Usage(calls=len(used), input_tokens=sum(read), output_tokens=sum(usage.output_tokens for usage in used))


async def ask_judge(agent: Agent, rubric: Rubric, exhibit: JudgeInput, breaker: CircuitBreaker) -> Judgement:
    """Ask the judge under test for one judgement. Raises ModelUnreachable if it is out of reach."""
    breaker.check()
    with redacting():
        found = await Judge(judge_under_test(), agent.prompts, agent.settings).grade(rubric, exhibit)
    breaker.raise_if(outage([found]))
    return found


def _dimension_scorer(name: str, card: Metric) -> Scorer:
    async def score(state: TaskState, target: Target) -> Score | None:
        if str(state.sample_id).partition("/")[0] != name:
            return None
        if (stored := state.store.get(_JUDGEMENT_KEY)) is None:
            return Score(value=0, explanation="The judge was not reached.")
        found = JUDGEMENT.validate_python(stored)
        if isinstance(found, Grade):
            return Score(value=1, answer=f"{found.score} of 5", explanation=found.reason, metadata=stored)
        return Score(value=0, explanation=f"Judge error: {found.error}", metadata=stored)

    return scorer(metrics=[card], name=name)(lambda: score)()


def _card_metric(name: str, figures: CardFigures) -> Metric:
    def compute(scores: list[SampleScore]) -> Value:
        return figures(name, judgements_in((each.sample_id, each.score) for each in scores))

    return metric(name="card", scores="unreduced")(lambda: compute)()


def build_judge_task(
    inputs: Mapping[str, Mapping[str, JudgeInput]], rubrics: Mapping[str, Rubric], agent: Agent, figures: CardFigures
) -> Task:
    """Build the task in which the judge reads `inputs`, which are by dimension and key."""
    breaker = CircuitBreaker()

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        name, _, key = str(state.sample_id).partition("/")
        found = await ask_judge(agent, rubrics[name], inputs[name][key], breaker)
        state.store.set(_JUDGEMENT_KEY, found.model_dump())
        state.output = ModelOutput.from_content(str(judge_under_test()), found.model_dump_json())
        return state

    samples = [
        Sample(id=f"{name}/{key}", input=shown.answer, metadata={"question": shown.question})
        for name, by_key in inputs.items()
        for key, shown in by_key.items()
    ]
    return Task(
        dataset=MemoryDataset(samples, name="labels"),
        solver=solver(name="judge")(lambda: solve)(),
        scorer=[_dimension_scorer(name, _card_metric(name, figures)) for name in inputs],
        continue_on_fail=True,
        score_on_error=True,
    )


async def judge_all(
    workspace: Workspace,
    model: str,
    work: Iterable[tuple[Mapping[str, Rubric], JudgeInput]],
    advance: Callable[[], None],
) -> list[dict[str, Judgement]]:
    """Judge answers outside any task, a few at a time. Raises ModelUnreachable if the judge is lost."""
    judged, waiting, settings = list[dict[str, Judgement]](), iter(work), workspace.settings
    async with opened_model(model, settings, "judge") as opened:
        judge = Judge(opened, Prompts(workspace), settings)
        while batch := list(islice(waiting, settings.eval.parallel_cases)):
            for judgements in await asyncio.gather(*(judge.grade_all(*each) for each in batch)):
                if cause := outage(judgements.values()):
                    raise ModelUnreachable(cause)
                judged.append(judgements)
                advance()
    return judged
