"""Running tasks under Inspect."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from secrets import token_hex

import inspect_ai
from inspect_ai.log import EvalLog, read_eval_log

from pallye.certification.readings import Hearing
from pallye.runs.lineup import Lineup
from pallye.runs.models import open_models
from pallye.runs.turnstile import Scores, Slot, Turnstile
from pallye.tasks.judge import JUDGE, build_judge_task, judgements_in
from pallye_agent.errors import ModelUnreachable
from pallye_agent.turn.agent import Agent
from pallye_agent.workspace.layout import Workspace

# One case can have this many requests open. Time spent queueing would count against the turn's limits.
_CONNECTIONS_PER_CASE = 4
Advance = Callable[[], None]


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

    def run(
        self,
        task: inspect_ai.Task,
        order: Sequence[Slot],
        passed: Callable[[Slot, Scores], bool],
        stop: Callable[[], str | None] = lambda: None,
        logs: str | None = None,
        parallel: int | None = None,
    ) -> EvalLog:
        """Run these samples and epochs of the task. `passed` hears of each as it ends."""
        models, parallel = open_models(self.lineup), parallel or self.workspace.settings.eval.parallel_cases
        wanted, epochs = {name for name, _ in order}, max(epoch for _, epoch in order)
        task.dataset = task.dataset.filter(lambda sample: sample.id in wanted)
        # A run keeps millions of small objects, which the collector would otherwise walk again and again.
        gc.set_threshold(100_000)
        written = inspect_ai.eval(
            inspect_ai.task_with(task, early_stopping=Turnstile(order, parallel, passed, stop)),
            model=models.get("consultant", "none"),
            model_roles=dict(models),
            epochs=epochs,
            log_dir=logs or str(self.folder),
            display="none",
            log_level="error",
            log_realtime=False,
            # The transcript has each call already. Its raw copy is kept where the call failed.
            log_model_api=False,
            score_display=False,
            ctl_server=False,
            max_samples=len(wanted) * epochs,
            max_connections=parallel * _CONNECTIONS_PER_CASE,
        )
        if not written or written[0].status == "cancelled":
            raise KeyboardInterrupt
        return read_eval_log(written[0].location, exclude_fields={"events", "attachments"})

    def judge(self, hearings: Sequence[Hearing], advance: Advance) -> None:
        """Have the judge read what it has not, and keep what it said even if it is lost midway."""
        due = {hearing.docket.rubric.name: hearing for hearing in hearings if hearing.unread}
        order = [(f"{name}/{key}", 1) for name, hearing in due.items() for key in hearing.unread]
        dockets = {name: hearing.docket for name, hearing in due.items()}
        spent = {item for hearing in hearings for item in hearing.readings.spent}
        task = build_judge_task(dockets, spent, self.agent, self.workspace.settings.certification)

        def heard(slot: Slot, scores: Scores) -> bool:
            advance()
            return True

        samples = self.run(inspect_ai.task_with(task, name=f"pallye/{JUDGE}"), order, heard).samples or []
        for name, hearing in due.items():
            if read := judgements_in((s.id, s.scores[name]) for s in samples if s.scores and name in s.scores):
                hearing.record(read)
        if any(hearing.unread for hearing in hearings):
            raise ModelUnreachable(next((s.error.message for s in samples if s.error), "the judge's run was cut short"))
