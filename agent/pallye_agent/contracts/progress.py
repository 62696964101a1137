"""Progress reporting for long-running work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Progress:
    """Reports nothing. The command line has a subclass that prints."""

    def note(self, text: str) -> None:
        """Pass on a line for the person who is waiting."""

    @contextmanager
    def bar(self, label: str, total: int) -> Iterator[Callable[[], None]]:
        """Yield a function to call as each of `total` steps ends."""
        yield lambda: None


SILENT = Progress()


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
