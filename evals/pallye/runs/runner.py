"""Running tasks under Inspect."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from secrets import token_hex

import inspect_ai
from inspect_ai.log import EvalSample
from pydantic import JsonValue

from pallye.certification.readings import Hearing
from pallye.runs.lineup import Lineup
from pallye.runs.models import open_models
from pallye.runs.results import Result, account_for
from pallye.suite.case import Case
from pallye.suite.suite import Suite
from pallye.tasks.judge import JUDGE, build_judge_task, judgements_in
from pallye.tasks.task import GOLDEN, build_task
from pallye_agent.errors import ModelUnreachable
from pallye_agent.turn.agent import Agent
from pallye_agent.workspace.layout import Workspace

# One case can have this many requests open. Time spent queueing would count against the turn's limits.
_CONNECTIONS_PER_CASE = 4
Advance = Callable[[], None]


@dataclass
class _Progress:
    """Inspect's early-stopping hook is its one callback for each finished sample. This never stops anything."""

    advance: Advance

    async def start_task(self, task: object, samples: object, epochs: int) -> str:
        return "progress"

    async def schedule_sample(self, id: str | int, epoch: int) -> None:
        return None

    async def complete_sample(self, id: str | int, epoch: int, scores: object) -> None:
        self.advance()

    async def complete_task(self) -> dict[str, JsonValue]:
        return {}


def run_name() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{token_hex(2)}"


@dataclass(frozen=True)
class Runner:
    workspace: Workspace
    agent: Agent
    lineup: Lineup
    name: str = field(default_factory=run_name)

    @property
    def folder(self) -> Path:
        return self.workspace.runs / self.name

    def _run(self, task: inspect_ai.Task, name: str, epochs: int, logs: Path, advance: Advance) -> list[EvalSample]:
        models, parallel = open_models(self.lineup), self.workspace.settings.eval.parallel_cases
        # A run keeps millions of small objects, which the collector would otherwise walk again and again.
        gc.set_threshold(100_000)
        [log] = inspect_ai.eval(
            inspect_ai.task_with(task, name=f"pallye/{name}", early_stopping=_Progress(advance)),
            model=models.get("consultant", "none"),
            model_roles=dict(models),
            epochs=epochs,
            log_dir=str(logs),
            display="none",
            log_level="error",
            log_realtime=False,
            ctl_server=False,
            max_samples=parallel,
            max_connections=parallel * _CONNECTIONS_PER_CASE,
        )
        if log.status == "cancelled":
            raise KeyboardInterrupt
        return log.samples or []

    def answer(self, suite: Suite, cases: Sequence[Case], epochs: range, advance: Advance) -> list[Result]:
        task, wanted = build_task(GOLDEN, suite, self.agent), {case.id for case in cases}
        task.dataset = task.dataset.filter(lambda sample: sample.id in wanted)
        logs = self.folder if epochs.start == 1 else self.folder / "reruns"
        samples = self._run(task, GOLDEN, len(epochs), logs, advance)
        return account_for(samples, cases, epochs, judged=self.lineup.judge is not None)

    def judge(self, hearings: Sequence[Hearing], advance: Advance) -> None:
        """Have the judge read what it has not, and keep what it said even if it is lost midway."""
        due = {hearing.docket.rubric.name: hearing for hearing in hearings if hearing.unread}
        wanted = {f"{name}/{key}" for name, hearing in due.items() for key in hearing.unread}
        dockets = {name: hearing.docket for name, hearing in due.items()}
        spent = {item for hearing in hearings for item in hearing.readings.spent}
        task = build_judge_task(dockets, spent, self.agent, self.workspace.settings.certification)
        task.dataset = task.dataset.filter(lambda sample: sample.id in wanted)
        samples = self._run(task, JUDGE, 1, self.folder, advance)
        for name, hearing in due.items():
            if read := judgements_in((s.id, s.scores[name]) for s in samples if s.scores and name in s.scores):
                hearing.record(read)
        if any(hearing.unread for hearing in hearings):
            raise ModelUnreachable(next((s.error.message for s in samples if s.error), "the judge's run was cut short"))
