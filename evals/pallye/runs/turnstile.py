"""Letting a run's answers start in the order that shows a failure soonest, and stopping them."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence

from inspect_ai.scorer import SampleScore
from inspect_ai.util import EarlyStop
from pydantic import JsonValue

Slot = tuple[str, int]
Scores = dict[str, SampleScore]


class Turnstile:
    """Inspect's early-stopping hook. Inspect has to start every sample at once; they wait here."""

    def __init__(
        self,
        order: Sequence[Slot],
        parallel: int,
        passed: Callable[[Slot, Scores], bool],
        stop: Callable[[], str | None] = lambda: None,
    ) -> None:
        self._queue, self._parallel, self._passed, self._stop = deque(order), parallel, passed, stop
        self._open = {slot: asyncio.Event() for slot in order}
        self._epochs = max((epoch for _, epoch in order), default=0)

    def _admit_next(self, finished: object = None) -> None:
        while self._queue:
            if not (gate := self._open[self._queue.popleft()]).is_set():
                gate.set()
                return

    async def start_task(self, task: object, samples: object, epochs: int) -> str:
        for _ in range(self._parallel):
            self._admit_next()
        return "turnstile"

    async def schedule_sample(self, id: str | int, epoch: int) -> EarlyStop | None:
        if (gate := self._open.get((str(id), epoch))) is None:
            return EarlyStop(id=id, epoch=epoch, reason="there is no stored answer")
        await gate.wait()
        # Each sample has a task of its own, which ends however the sample does.
        if task := asyncio.current_task():
            task.add_done_callback(self._admit_next)
        reason = self._stop()
        return EarlyStop(id=id, epoch=epoch, reason=reason) if reason else None

    async def complete_sample(self, id: str | int, epoch: int, scores: Scores) -> None:
        if not self._passed((str(id), epoch), scores):
            # A case that failed once is the likeliest to fail again.
            again = ((str(id), each) for each in range(self._epochs, 0, -1))
            self._queue.extendleft(slot for slot in again if slot in self._open)

    async def complete_task(self) -> dict[str, JsonValue]:
        return {}
