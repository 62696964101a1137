"""Calling the API from a notebook or an async test, where an event loop is already running."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


def _has_a_loop() -> bool:
    # It is slow to import, and no loop runs unless something has imported it.
    if (asyncio := sys.modules.get("asyncio")) is None:
        return False
    try:
        return bool(asyncio.get_running_loop())
    except RuntimeError:
        return False


def blocking(function: Callable[P, R]) -> Callable[P, R]:
    """Run a function that starts an event loop in a thread of its own, if this thread already has one."""

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        if _has_a_loop():
            with ThreadPoolExecutor(1) as pool:
                return pool.submit(function, *args, **kwargs).result()
        return function(*args, **kwargs)

    return call
