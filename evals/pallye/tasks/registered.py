"""The providers and scorers that Inspect finds by name. Every `inspect` command imports this, so it is kept light."""

from collections.abc import Callable
from statistics import fmean
from typing import TYPE_CHECKING

from inspect_ai.model import ModelAPI, modelapi
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, mean, metric, scorer
from inspect_ai.solver import TaskState

if TYPE_CHECKING:
    from pallye.tasks.context import RunContext


@modelapi(name="litellm")
def litellm() -> type[ModelAPI]:
    from pallye_agent.models.litellm_provider import LiteLLM

    return LiteLLM


@modelapi(name="scripted")
def scripted() -> type[ModelAPI]:
    from pallye.tasks.scripted import Scripted

    return Scripted


@modelapi(name="recorded")
def recorded() -> type[ModelAPI]:
    from pallye.tasks.scripted import Replayed

    return Replayed


@metric(scores="unreduced")
def mean_score() -> Metric:
    """The mean from 1 to 5 over the answers that the judge did score."""

    def compute(scores: list[SampleScore]) -> float:
        given = [(each.score.metadata or {}).get("score") for each in scores]
        return fmean(filter(None, given)) if any(given) else float("nan")

    return compute


class SuiteScorer:
    """Scores the whole `answer`, one catalog entry or one dimension."""

    def __init__(self, name: str, every_case: bool, workspace: str | None) -> None:
        self._name, self._every_case, self._workspace = name, every_case, workspace
        # A task sets it. Under `inspect score` there is no task, and the workspace is read.
        self.context: RunContext | None = None

    async def __call__(self, state: TaskState, target: Target) -> Score | None:
        from pallye.tasks import scorers

        context = self.context = self.context or scorers.stored_context(self._workspace)
        if self._name in context.suite.rubrics:
            return await scorers.score_dimension(state, context, self._name, self._every_case)
        if self._name in context.suite.catalog:
            return scorers.score_failure(state, context, self._name)
        return scorers.score_answer(state, context, self._name)


def _register(registered_name: str, *metrics: Metric) -> Callable[[str, bool, str | None], Scorer]:
    def create(name: str, every_case: bool = False, workspace: str | None = None) -> Scorer:
        return SuiteScorer(name, every_case, workspace)

    # A log keeps a scorer's name without its package, and `inspect score` looks that name up as it is.
    create.__module__ = ""
    return scorer([{"*": [mean()]}, *metrics], name=registered_name)(create)


check_scorer, dimension_scorer = _register("pallye_check"), _register("pallye_dimension", mean_score())
