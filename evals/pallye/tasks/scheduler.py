"""Running a task under Inspect, in the order that shows a failure soonest."""

import asyncio
import gc
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import inspect_ai
from inspect_ai.log import read_eval_log_sample_summaries
from inspect_ai.scorer import SampleScore
from inspect_ai.util import EarlyStop
from pydantic import JsonValue

from pallye.suite.candidate import Candidate
from pallye.tasks.models import open_models
from pallye_agent.contracts.base import CONSULTANT
from pallye_agent.workspace.settings import Settings

Slot = tuple[str, int]
Scores = dict[str, SampleScore]


class Scheduler:
    """Inspect's early-stopping hook. Inspect has to start every sample at once; they wait here."""

    def __init__(
        self,
        order: Sequence[Slot],
        parallel: int,
        on_scored: Callable[[Slot, Scores], bool | None],
        why_skip: Callable[[Slot], str | None] = lambda slot: None,
    ) -> None:
        """`on_scored` returns true to have the case's other epochs go next."""
        self._queue, self.parallel, self._on_scored, self._why_skip = deque(order), parallel, on_scored, why_skip
        self.slots = {slot: asyncio.Event() for slot in order}
        self.started: set[Slot] = set()
        self.epochs = max((epoch for _, epoch in order), default=0)

    def _admit_next(self, finished: object = None) -> None:
        while self._queue:
            if not (ready := self.slots[self._queue.popleft()]).is_set():
                ready.set()
                return

    async def start_task(self, task: object, samples: object, epochs: int) -> str:
        for _ in range(self.parallel):
            self._admit_next()
        return "scheduler"

    async def schedule_sample(self, id: str | int, epoch: int) -> EarlyStop | None:
        if (ready := self.slots.get((str(id), epoch))) is None:
            return EarlyStop(id=id, epoch=epoch, reason="it is not due")
        await ready.wait()
        # Each sample has a task of its own, which ends however the sample does.
        if task := asyncio.current_task():
            task.add_done_callback(self._admit_next)
        if reason := self._why_skip((str(id), epoch)):
            return EarlyStop(id=id, epoch=epoch, reason=reason)
        self.started.add((str(id), epoch))
        return None

    async def complete_sample(self, id: str | int, epoch: int, scores: Scores) -> None:
        if self._on_scored((str(id), epoch), scores):
            # A case that failed once is the likeliest to fail again.
            again = ((str(id), each) for each in range(self.epochs, 0, -1))
            self._queue.extendleft(slot for slot in again if slot in self.slots)

    async def complete_task(self) -> dict[str, JsonValue]:
        return {}


# One case can have this many requests open. Time spent queueing would count against the turn's limits.
_CONNECTIONS_PER_CASE = 4


@contextmanager
def _freeing_samples() -> Iterator[None]:
    """Only a full collection frees a finished sample's transcript. Make those frequent, and cheap."""
    thresholds = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(100_000, 0, 0)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        gc.unfreeze()


@_freeing_samples()
def run_task(
    task: inspect_ai.Task, candidate: Candidate, settings: Settings, scheduler: Scheduler, log_dir: str
) -> tuple[str, dict[Slot, str | None]]:
    """Run the scheduler's samples and epochs of a task. Returns its log, and each sample there with its error."""
    models, wanted = open_models(candidate, settings), {name for name, _ in scheduler.slots}
    task.dataset = task.dataset.filter(lambda sample: sample.id in wanted)
    # For each sample, Inspect calls `Scheduler.schedule_sample`, the task's solver, each `SuiteScorer`, and then
    # `Scheduler.complete_sample`.
    written = inspect_ai.eval(
        inspect_ai.task_with(task, early_stopping=scheduler),
        model=models.get(CONSULTANT, "none"),
        model_roles=dict(models),
        epochs=scheduler.epochs,
        log_dir=log_dir,
        display="none",
        log_level="error",
        log_realtime=False,
        # The transcript has each call already. Its raw copy is kept where the call failed.
        log_model_api=False,
        score_display=False,
        ctl_server=False,
        max_samples=len(wanted) * scheduler.epochs,
        max_connections=scheduler.parallel * _CONNECTIONS_PER_CASE,
    )
    if not written or written[0].status == "cancelled":
        raise KeyboardInterrupt
    log = written[0]
    logged = {(str(each.id), each.epoch): each.error for each in read_eval_log_sample_summaries(log.location)}
    # A sample's own error is logged with it. One that has lost samples is the log's.
    if log.error and not logged.keys() >= scheduler.started:
        raise OSError(f"could not write {log.location}: {log.error.message}")
    return log.location, logged
