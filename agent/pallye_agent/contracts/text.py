"""Normalising text, so that it can be compared."""

import re
import unicodedata
from bisect import bisect_right

_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("∼〜", "~")
    | dict.fromkeys("−–", "-")
    | dict(zip("【】", "[]", strict=True))
    | dict.fromkeys("①②③④⑤⑥⑦⑧⑨⑩", "·")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\u3164\ufeff*`", "")
)
_LOOK_ALIKE = re.compile(f"[{re.escape(''.join(map(chr, _LOOK_ALIKES)))}]")
_USUAL = r"\n -)+-_a-~가-힣"
# With a set of characters first, `re` skips to it quickly.
_UNUSUAL = re.compile(f"[^{_USUAL}][^{_USUAL}]*")


def normalise(text: str) -> str:
    return unicodedata.normalize("NFKC", text.translate(_LOOK_ALIKES) if _LOOK_ALIKE.search(text) else text)


def squeezed(text: str) -> str:
    """Return the text normalised, case-folded and without whitespace, for comparing words."""
    return "".join(normalise(text).casefold().split())


class Normalised:
    """Normalised text that can map its offsets back to the original."""

    def __init__(self, original: str) -> None:
        self.text, self._starts, self._shifts, removed = original, [0], [0], 0
        if not _UNUSUAL.search(original):
            return

        def replace(odd: re.Match[str]) -> str:
            nonlocal removed
            plain = normalise(odd[0])
            if len(plain) != len(odd[0]):
                removed += len(odd[0]) - len(plain)
                self._starts.append(odd.end() - removed)
                self._shifts.append(removed)
            return plain

        self.text = _UNUSUAL.sub(replace, original)

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        first, last = (self._shifts[bisect_right(self._starts, place) - 1] for place in (start, end - 1))
        return start + first, end + last
