"""`pallye/judge`: a judge reads the labelled answers and the probes."""

from collections.abc import Collection, Iterable, Mapping

from inspect_ai import Task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ModelOutput
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, Value, metric, scorer
from inspect_ai.solver import Generate, Solver, TaskState, solver

from pallye.certification.docket import Docket
from pallye.runs.secrets import redacting
from pallye.tasks.breaker import Breaker
from pallye.tasks.roles import judge_on_trial
from pallye_agent.judge.exhibit import Exhibit
from pallye_agent.judge.judge import Judge
from pallye_agent.judge.reply import JUDGEMENT, Grade, Judgement, outage
from pallye_agent.judge.rubric import Rubric
from pallye_agent.turn.agent import Agent
from pallye_agent.workspace.settings import Certification

JUDGE = "judge"
_JUDGEMENT_KEY = "pallye:judgement"


def judgements_in(scores: Iterable[tuple[object, Score]]) -> dict[str, Judgement]:
    """By exhibit, from one dimension's (sample ID, score)."""
    return {str(key).partition("/")[2]: JUDGEMENT.validate_python(s.metadata) for key, s in scores if s.metadata}


async def examine(agent: Agent, rubric: Rubric, exhibit: Exhibit, breaker: Breaker) -> Judgement:
    """One judgement by the judge on trial. Its outage breaks the sample."""
    breaker.check()
    with redacting():
        found = await Judge(judge_on_trial(), agent.prompts, agent.limits).grade(rubric, exhibit)
    breaker.note(outage([found]))
    return found


def _reader(dockets: Mapping[str, Docket], agent: Agent) -> Solver:
    breaker, exhibits = Breaker(), {name: docket.exhibits for name, docket in dockets.items()}

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        name, _, key = str(state.sample_id).partition("/")
        found = await examine(agent, dockets[name].rubric, exhibits[name][key], breaker)
        state.store.set(_JUDGEMENT_KEY, found.model_dump())
        state.output = ModelOutput.from_content(str(judge_on_trial()), found.model_dump_json())
        return state

    return solver(name="judge")(lambda: solve)()


def _card_metric(docket: Docket, spent: Collection[str], rule: Certification) -> Metric:
    def compute(scores: list[SampleScore]) -> Value:
        card = docket.card(judgements_in((each.sample_id, each.score) for each in scores), spent, rule)
        figures = card.model_dump(include={"n", "spearman", "spearman_low", "bias", "judge_errors"})
        shown = {name: float("nan") if value is None else value for name, value in figures.items()}
        return shown | {"certified": int(card.status == "certified")}

    return metric(name="card", scores="unreduced")(lambda: compute)()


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


def build_judge_task(dockets: Mapping[str, Docket], spent: Collection[str], agent: Agent, rule: Certification) -> Task:
    samples = [
        Sample(id=f"{name}/{key}", input=exhibit.answer, metadata={"question": exhibit.question})
        for name, docket in dockets.items()
        for key, exhibit in docket.exhibits.items()
    ]
    return Task(
        dataset=MemoryDataset(samples, name="labels"),
        solver=_reader(dockets, agent),
        scorer=[_dimension_scorer(name, _card_metric(docket, spent, rule)) for name, docket in dockets.items()],
        continue_on_fail=True,
        score_on_error=True,
    )
