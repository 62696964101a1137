"""Building the task for the whole suite, a catalog entry or a dimension."""

from inspect_ai import Task
from inspect_ai.dataset import MemoryDataset, Sample

from pallye.runs.ledger import Ledger
from pallye.suite.suite import DELIVERABLES, Suite
from pallye.tasks.scorers import answer_scorer, dimension_scorer, failure_scorer
from pallye.tasks.solver import consultant
from pallye_agent.errors import InputError
from pallye_agent.turn.agent import Agent

GOLDEN = "golden"


def build_task(name: str, suite: Suite, agent: Agent, ledger: Ledger) -> Task:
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
            | {"version": case.version},
        )
        for case in cases
    ]
    return Task(
        dataset=MemoryDataset(samples, name="golden"),
        solver=consultant(suite, agent, ledger),
        scorer=[
            answer_scorer(suite),
            *(failure_scorer(suite, each) for each in suite.catalog if name in (GOLDEN, DELIVERABLES, each)),
            *(
                dimension_scorer(suite, agent, each, name == each, ledger)
                for each in suite.dimensions
                if name in (GOLDEN, DELIVERABLES, each)
            ),
        ],
        # Any error marks the log as failed, after every sample has had its turn.
        continue_on_fail=True,
        score_on_error=True,
        version=suite.rubrics[name].version if name in suite.rubrics else 1,
    )
