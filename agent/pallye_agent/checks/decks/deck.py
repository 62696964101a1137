"""A deck as its JSON file states it, and how a slide is laid out and drawn. The checks measure this same layout."""

import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Annotated

from fontTools.ttLib import TTFont, TTLibError
from PIL import Image, ImageColor, ImageDraw, ImageFont, ImageOps
from pydantic import AfterValidator, Field

from pallye_agent.contracts.base import Strict, Text
from pallye_agent.contracts.deliverables import CardNews, Category, SlideRole
from pallye_agent.contracts.errors import InputError

_POINTS: dict[SlideRole, int] = {"intro": 64, "body": 48, "close": 52}


def _opaque(colour: str) -> str:
    if len(ImageColor.getrgb(colour)) > 3:
        raise ValueError("give a colour with no transparency")
    return colour


Colour = Annotated[str, AfterValidator(_opaque)]


class Slide(Strict):
    role: SlideRole
    text: str = Field(max_length=2000)
    font_pt: float = Field(default=48, ge=1, le=400)
    color: Colour = "#1D2025"
    background: Colour = "#FFFFFF"
    # A font file. With none, the shipped Korean one.
    font: Path | None = None
    # A share of the slide's side.
    margin: float = Field(default=0.08, ge=0, lt=0.45)
    image: Path | None = None
    alt: str = ""
    link: Text | None = None


class Deck(Strict):
    slides: list[Slide] = Field(min_length=1, max_length=50)
    title: str = ""
    keywords: list[Text] = []
    category: Category | None = None
    certified: list[Text] = []
    sponsored: bool = False

    @classmethod
    def of(cls, draft: CardNews) -> "Deck":
        """Build a deck from a draft, with the text and background colours swapped on the first and last slides."""
        slides = []
        for slide in draft.slides:
            ink, paper = (draft.color, draft.background) if slide.role == "body" else (draft.background, draft.color)
            slides.append(
                Slide(role=slide.role, text=slide.text, font_pt=_POINTS[slide.role], color=ink, background=paper)
            )
        return cls(slides=slides, keywords=draft.keywords)

    def beside(self, folder: Path) -> "Deck":
        """Return a copy with its font and image paths resolved against `folder`."""
        slides = [
            s.model_copy(update={k: folder / v for k in ("font", "image") if (v := getattr(s, k))}) for s in self.slides
        ]
        return self.model_copy(update={"slides": slides})


SIDE = 1080
_PIXELS_A_POINT = 96 / 72
_LEADING = 1.4
_PICTURE_HEIGHT = 540
_SHIPPED_FONT = Path(__file__).parent / "fonts" / "NanumBarunGothicBold.ttf"


@lru_cache(maxsize=16)
def _characters(font: Path) -> frozenset[int]:
    try:
        with TTFont(font, lazy=True, fontNumber=0) as opened:
            return frozenset(opened.getBestCmap() or ())
    except (OSError, TTLibError) as error:
        raise InputError(f"font {font}: missing or unreadable; leave `font` out to use the shipped one") from error


def _text(slide: Slide) -> str:
    return unicodedata.normalize("NFC", slide.text).replace("\r", "").replace("\t", " ").strip()


def undrawable(slide: Slide) -> str:
    """Return the slide's characters that its font lacks, which would be drawn as boxes."""
    known = _characters(slide.font or _SHIPPED_FONT)
    return "".join(dict.fromkeys(c for c in _text(slide) if ord(c) not in known and c not in " \n"))


def _wrapped(paragraph: str, font: ImageFont.FreeTypeFont, width: float) -> Iterator[str]:
    """Yield a paragraph's lines, broken between words, and inside a word only if it is wider than a line."""
    line = ""
    for word in re.findall(r"\S+ *", paragraph):
        for piece in [word] if font.getlength(word.rstrip()) <= width else word:
            if line and font.getlength((line + piece).rstrip()) > width:
                yield line.rstrip()
                line = ""
            line += piece
    yield line.rstrip()


@dataclass(frozen=True)
class Layout:
    font: ImageFont.FreeTypeFont
    # Each line, and the height of its middle.
    lines: list[tuple[str, float]]
    top: int

    @classmethod
    def of(cls, slide: Slide) -> "Layout":
        _characters(path := slide.font or _SHIPPED_FONT)
        # The basic engine lays out the same on every machine.
        font = ImageFont.truetype(path, slide.font_pt * _PIXELS_A_POINT, layout_engine=ImageFont.Layout.BASIC)
        lines = [
            line for part in _text(slide).split("\n") for line in _wrapped(part, font, SIDE * (1 - 2 * slide.margin))
        ]
        top, pitch = _PICTURE_HEIGHT if slide.image else 0, font.size * _LEADING
        first = (top + SIDE - pitch * (len(lines) - 1)) / 2
        return cls(font, [(line, first + number * pitch) for number, line in enumerate(lines)], top)

    @property
    def margin(self) -> float:
        """The smallest gap between the text and an edge or the picture, as a share of the slide's side."""
        rooms = [SIDE / 2]
        for line, middle in self.lines:
            left, top, right, bottom = self.font.getbbox(line, anchor="mm")
            rooms += (
                [SIDE / 2 + left, SIDE / 2 - right, middle + top - self.top, SIDE - middle - bottom] if line else []
            )
        return min(rooms) / SIDE


def picture(path: Path) -> Image.Image:
    try:
        with Image.open(path) as opened:
            return ImageOps.fit(ImageOps.exif_transpose(opened).convert("RGBA"), (SIDE, _PICTURE_HEIGHT))
    except (OSError, Image.DecompressionBombError) as error:
        raise InputError(f"image {path}: missing or unreadable") from error


def draw_slide(slide: Slide) -> bytes:
    """Draw a slide as a PNG. Raises InputError if its font lacks one of its characters."""
    if boxes := undrawable(slide):
        raise InputError(f"font {(slide.font or _SHIPPED_FONT).name} cannot draw {boxes[:20]!r}")
    layout, canvas, png = Layout.of(slide), Image.new("RGB", (SIDE, SIDE), slide.background), io.BytesIO()
    if slide.image:
        canvas.paste(shown := picture(slide.image), mask=shown)
    for line, middle in layout.lines:
        ImageDraw.Draw(canvas).text((SIDE / 2, middle), line, slide.color, layout.font, anchor="mm")
    canvas.save(png, "PNG")
    return png.getvalue()
