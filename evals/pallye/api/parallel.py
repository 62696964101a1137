"""Mapping a function over a long stream on every core, in order and in bounded memory."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")
_BLOCKS_A_PROCESS = 3
_function: Callable[[Any], Any]


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _start(function: Callable[[Any], Any]) -> None:
    global _function
    _function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A pool's workers would otherwise wait for ever if their parent is killed.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _map(block: list[Any]) -> list[Any]:
    return [_function(item) for item in block]


def parallel_map(function: Callable[[T], R], blocks: Iterable[list[T]], processes: int) -> Iterator[R]:
    """Yield `function` of each item of each block. It runs in forks of this process, so it should change nothing."""
    waiting: deque[tuple[list[T], Future[list[R]]]] = deque()

    def oldest() -> Iterable[R]:
        block, future = waiting.popleft()
        # A block that failed is done again here, which gives what comes before the error, and then the error.
        return map(function, block) if future.exception() else future.result()

    # Otherwise each fork's collector would touch, and so copy, all that is loaded.
    gc.freeze()
    with ProcessPoolExecutor(processes, multiprocessing.get_context("fork"), _start, (function,)) as pool:
        for block in blocks:
            waiting.append((block, pool.submit(_map, block)))
            if len(waiting) > _BLOCKS_A_PROCESS * processes:
                yield from oldest()
        while waiting:
            yield from oldest()
