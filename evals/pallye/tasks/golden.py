"""Building the task for the whole suite, a catalog entry or a dimension."""

from typing import cast

from inspect_ai import Task, task_with
from inspect_ai.dataset import MemoryDataset, Sample

from pallye.suite.candidate import Candidate
from pallye.suite.suite import DELIVERABLES, load_suite
from pallye.tasks.context import RunContext, load_custom
from pallye.tasks.logs import ANSWER_SCORER
from pallye.tasks.registered import SuiteScorer, check_scorer, dimension_scorer
from pallye.tasks.solver import agent_solver, world_setup
from pallye_agent.contracts.errors import InputError
from pallye_agent.core.agent import Agent
from pallye_agent.models.prices import set_prices
from pallye_agent.workspace.layout import Workspace

GOLDEN = "golden"


def build_task(name: str, context: RunContext, workspace: str | None = None) -> Task:
    """Build the task of this name. `workspace` is written into the log, for `inspect score` to open."""
    suite = context.suite
    if name not in (GOLDEN, DELIVERABLES, *suite.catalog, *suite.rubrics):
        raise InputError(f"this workspace has no rubric or catalog entry named {name}")
    cases = suite.cases if name == GOLDEN else suite.cases_for(name)
    if not cases:
        raise InputError(f"failure_catalog/{name}.yaml: cases: lists none, and no case plants this failure")
    samples = [
        Sample(
            id=case.id,
            input=case.turns[-1],
            target=case.purpose,
            metadata=case.model_dump(include={"scenario", "split", "world", "campaign", "dimensions"})
            | {"version": case.version, "situation": case.situation},
        )
        for case in cases
    ]
    scorers = {
        each: (dimension_scorer if each in suite.dimensions else check_scorer)(each, each == name, workspace)
        for each in (ANSWER_SCORER, *suite.catalog, *suite.dimensions)
        if each == ANSWER_SCORER or name in (GOLDEN, DELIVERABLES, each)
    }
    for each_scorer in scorers.values():
        cast(SuiteScorer, each_scorer).context = context
    set_prices((), context.agent.settings.prices)
    return Task(
        dataset=MemoryDataset(samples, name="golden"),
        solver=agent_solver(context),
        scorer=scorers,
        # Any error marks the log as failed, after every sample has had its turn.
        continue_on_fail=True,
        score_on_error=True,
        version=suite.rubrics[name].version if name in suite.rubrics else 1,
    )


def build_standalone_task(name: str, workspace: Workspace, agent: str | None, logged_folder: str | None) -> Task:
    """The task for `inspect eval`, where --solver may replace the agent."""
    custom = load_custom(Candidate.choose(workspace, "none", agent=agent), workspace)
    context = RunContext(load_suite(workspace), Agent.load(workspace), custom)
    return task_with(build_task(name, context, logged_folder), setup=world_setup(context))
