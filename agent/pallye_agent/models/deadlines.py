"""Time limits that stand still while a provider's rate limit is waited out."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar


class _Clock:
    """All the limits of one turn. A role that waits for another is held up by that one's wait too."""

    def __init__(self) -> None:
        # The seconds that each has left, as of when the clock last stopped.
        self.left: dict[asyncio.Timeout, float] = {}
        self.waiting = 0

    def stop(self, limit: asyncio.Timeout) -> None:
        if (when := limit.when()) is not None and not limit.expired():
            self.left[limit] = when - asyncio.get_running_loop().time()
            limit.reschedule(None)

    def start(self, limit: asyncio.Timeout) -> None:
        if not limit.expired():
            limit.reschedule(asyncio.get_running_loop().time() + self.left[limit])


_clock: ContextVar[_Clock | None] = ContextVar("clock", default=None)


@asynccontextmanager
async def deadline(seconds: float) -> AsyncIterator[None]:
    """As `asyncio.timeout`, without the time spent in `paused`."""
    entered = _clock.set(clock := _clock.get() or _Clock())
    async with asyncio.timeout(None if clock.waiting else seconds) as limit:
        clock.left[limit] = seconds
        try:
            yield
        finally:
            del clock.left[limit]
            _clock.reset(entered)


@contextmanager
def paused(lost: float = 0) -> Iterator[None]:
    """Stop the clock, and give back the `lost` seconds that a refused call has just taken."""
    clock = _clock.get() or _Clock()
    clock.waiting += 1
    for limit in clock.left:
        clock.stop(limit)
        clock.left[limit] += lost
    try:
        yield
    finally:
        clock.waiting -= 1
        for limit in () if clock.waiting else clock.left:
            clock.start(limit)
