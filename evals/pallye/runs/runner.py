"""Running `pallye/golden` under Inspect."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import inspect_ai
from pydantic import JsonValue

from pallye.runs.lineup import Lineup
from pallye.runs.models import open_models
from pallye.runs.results import Result, account_for
from pallye.suite.case import Case
from pallye.suite.suite import Suite
from pallye.tasks.task import GOLDEN, build_task
from pallye_agent.turn.agent import Agent
from pallye_agent.workspace.settings import Settings

# One case can have this many requests open. Time spent queueing would count against the turn's limits.
_CONNECTIONS_PER_CASE = 4


@dataclass
class _Progress:
    """Inspect's early-stopping hook is its one callback for each finished sample. This never stops anything."""

    advance: Callable[[], None]

    async def start_task(self, task: object, samples: object, epochs: int) -> str:
        return "progress"

    async def schedule_sample(self, id: str | int, epoch: int) -> None:
        return None

    async def complete_sample(self, id: str | int, epoch: int, scores: object) -> None:
        self.advance()

    async def complete_task(self) -> dict[str, JsonValue]:
        return {}


def run_cases(
    cases: Sequence[Case],
    epochs: int,
    suite: Suite,
    agent: Agent,
    lineup: Lineup,
    settings: Settings,
    folder: Path,
    advance: Callable[[], None],
) -> list[Result]:
    task = build_task(GOLDEN, suite, agent)
    models = open_models(lineup)
    [log] = inspect_ai.eval(
        inspect_ai.task_with(task, name=f"pallye/{GOLDEN}", early_stopping=_Progress(advance)),
        model=models.get("consultant", "none"),
        model_roles=dict(models),
        sample_id=[case.id for case in cases],
        epochs=epochs,
        log_dir=str(folder),
        display="none",
        log_level="error",
        log_realtime=False,
        ctl_server=False,
        max_samples=settings.eval.parallel_cases,
        max_connections=settings.eval.parallel_cases * _CONNECTIONS_PER_CASE,
    )
    if log.status == "cancelled":
        raise KeyboardInterrupt
    return account_for(log.samples or [], cases, range(1, epochs + 1), judged=lineup.judge is not None)
