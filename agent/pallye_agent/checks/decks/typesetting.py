"""Breaking text into lines, and placing them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from fontTools.ttLib import TTFont, TTLibError
from PIL import ImageFont

from pallye_agent.contracts.errors import InputError

PIXELS_A_POINT = 96 / 72
_SHIPPED_FONT = Path(__file__).parent / "fonts" / "NanumBarunGothicBold.ttf"
# A noun that cannot stand alone stays on the line of the word before it.
_WORD = re.compile(r"\S+(?: [때수것번뒤줄][은는이가을를에도,.]{0,2}(?!\S))? *")
# Left, top, right and bottom, in pixels.
Box = tuple[int, int, int, int]


@lru_cache(maxsize=16)
def _characters(font: Path) -> frozenset[int]:
    try:
        with TTFont(font, lazy=True, fontNumber=0) as opened:
            return frozenset(opened.getBestCmap() or ())
    except (OSError, TTLibError) as error:
        raise InputError(f"font {font}: missing or unreadable; leave `font` out to use the shipped one") from error


def open_font(path: Path | None, points: float) -> ImageFont.FreeTypeFont:
    _characters(path := path or _SHIPPED_FONT)
    # The basic engine lays out the same on every machine.
    return ImageFont.truetype(path, points * PIXELS_A_POINT, layout_engine=ImageFont.Layout.BASIC)


def _tidied(text: str) -> str:
    return re.sub(r"[^\S\n]", " ", unicodedata.normalize("NFC", text).replace("\r", "")).strip()


def undrawable(text: str, font: Path | None = None) -> str:
    """Return the characters that the font lacks, which would be drawn as boxes."""
    known = _characters(font or _SHIPPED_FONT)
    return "".join(dict.fromkeys(c for c in _tidied(text) if ord(c) not in known and c not in " \n"))


def _filled(paragraph: str, font: ImageFont.FreeTypeFont, width: float) -> Iterator[str]:
    """Yield a paragraph's lines, broken between words, and inside a word only if it is wider than a line."""
    line = ""
    for word in _WORD.findall(paragraph):
        for piece in [word] if font.getlength(word.rstrip()) <= width else word:
            if line and font.getlength((line + piece).rstrip()) > width:
                yield line.rstrip()
                line = ""
            line += piece
    yield line.rstrip()


def _balanced(paragraph: str, font: ImageFont.FreeTypeFont, width: float) -> list[str]:
    """As many lines as `_filled` gives, but broken at a comma or evenly, so that no word is left alone on the last."""
    lines = list(_filled(paragraph, font, width))
    clauses = [clause.strip() for clause in re.split(r"(?<=[,.?!]) ", paragraph)]
    if len(clauses) == len(lines) and all(font.getlength(clause) <= width for clause in clauses):
        return clauses
    narrowest = max(
        font.getlength(paragraph) / len(lines), *map(font.getlength, ["", *map(str.rstrip, _WORD.findall(paragraph))])
    )
    for trial in range(int(narrowest) + 1, int(width) if len(lines) > 1 else 0, 24):
        if len(even := list(_filled(paragraph, font, trial))) == len(lines):
            return even
    return lines


def wrap(text: str, font: ImageFont.FreeTypeFont, width: float) -> list[str]:
    return [line for part in _tidied(text).splitlines() for line in _balanced(part, font, width)]


@dataclass(frozen=True)
class Line:
    text: str
    font: ImageFont.FreeTypeFont
    colour: str
    # Pillow's anchor, such as "lm" for left and middle, and where it stands.
    anchor: str
    x: float
    y: float

    @property
    def box(self) -> Box:
        left, top, right, bottom = self.font.getbbox(self.text, anchor=self.anchor)
        return round(self.x + left), round(self.y + top), round(self.x + right), round(self.y + bottom)
