"""Text in one spelling, so that it can be compared."""

import re
import unicodedata

_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("∼〜", "~")
    | dict.fromkeys("−–", "-")
    | dict(zip("【】", "[]", strict=True))
    | dict.fromkeys("①②③④⑤⑥⑦⑧⑨⑩", "·")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\u3164\ufeff*`", "")
)
_LOOK_ALIKE = re.compile(f"[{re.escape(''.join(map(chr, _LOOK_ALIKES)))}]")


def normalise(text: str) -> str:
    return unicodedata.normalize("NFKC", text.translate(_LOOK_ALIKES) if _LOOK_ALIKE.search(text) else text)


def squeezed(text: str) -> str:
    """For comparing words whatever their case and spacing."""
    return "".join(normalise(text).casefold().split())
