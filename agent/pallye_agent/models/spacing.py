"""Keeping the model calls of a server's many turns from starting all at once."""

import asyncio
from contextvars import ContextVar

_SECONDS_APART = 0.025


class Spacing:
    """Building a request takes the event loop some 20 ms. Fifty in a row would keep every page waiting."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def wait(self) -> None:
        await self._lock.acquire()
        asyncio.get_running_loop().call_later(_SECONDS_APART, self._lock.release)


current_spacing: ContextVar[Spacing | None] = ContextVar("spacing", default=None)
