"""Searching with a large regular expression, without trying it at every character."""

import re
from collections.abc import Iterable
from functools import cached_property


class Finder:
    """`start` begins with a set of characters, which `re` skips to quickly. `pattern` is tried where it matches."""

    def __init__(self, start: str, pattern: str) -> None:
        self._start, self._source = re.compile(start), pattern

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(self._source)

    def find(self, text: str) -> list[re.Match[str]]:
        found, place = [], 0
        while start := self._start.search(text, place):
            if match := self._pattern.match(text, start.start()):
                found.append(match)
            place = (match or start).end()
        return found


def blanked(text: str, spans: Iterable[tuple[int, int]], blank: str = "\0") -> str:
    """The text with these spans, which are in order, overwritten, so that a later search passes over them."""
    pieces, done = [], 0
    for start, end in spans:
        pieces.append(text[done:start] + blank * (end - start))
        done = end
    return "".join(pieces) + text[done:]
