"""Saying what a command is doing, if it has been silent for most of a second."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

# Python and the command line take a fifth of a second to start.
_SILENT_SECONDS = 0.65
_answered = Event()
_speakers: list[Thread] = []


def _speak(doing: str) -> None:
    started = time.monotonic()
    if _answered.wait(_SILENT_SECONDS):
        return
    if not sys.stderr.isatty():
        print(f"{doing}...", file=sys.stderr, flush=True)
        return
    while True:
        line = f"{doing}... {time.monotonic() - started:.0f} s"
        print(f"\r{line}", end="", file=sys.stderr, flush=True)
        if _answered.wait(0.5):
            break
    print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)


def stop_waiting() -> None:
    """Call this before any other output."""
    _answered.set()
    while _speakers:
        _speakers.pop().join()


@contextmanager
def waiting(doing: str) -> Iterator[None]:
    """On a terminal the line counts the seconds and is then erased. In a log it is written once."""
    _answered.clear()
    _speakers.append(speaker := Thread(target=_speak, args=(doing,), daemon=True))
    speaker.start()
    try:
        yield
    finally:
        stop_waiting()
