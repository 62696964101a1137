"""The layouts. Each says where a slide's text, shapes and pictures go, and draws nothing."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from PIL.ImageFont import FreeTypeFont

from pallye_agent.checks.decks.colours import contrast, mixed
from pallye_agent.checks.decks.deck import WIDTH, Deck, LayoutName, Slide
from pallye_agent.checks.decks.typesetting import Box, Line, open_font, wrap

_SMALL_PT = 24
_LOGO_WIDTH, _LOGO_HEIGHT = 260, 64
# Between the text and whatever stands above or below it.
_GAP = 44


@dataclass(frozen=True)
class Shape:
    box: Box
    colour: str
    radius: int = 0
    # Whether it lies over the picture.
    is_on_top: bool = False


@dataclass
class Layout:
    deck: Deck
    # From 1.
    number: int
    shapes: list[Shape] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    picture: Box | None = None
    picture_radius: int = 0
    # The height from which the picture is shaded in full.
    shaded_from: int | None = None
    # Where the logo is fitted, and whether it is centred there.
    logo: tuple[Box, bool] | None = None
    # The room that the headline and the body have to spare, in pixels. Below zero they run into something.
    spare: float = 0

    @property
    def slide(self) -> Slide:
        return self.deck.slides[self.number - 1]

    @property
    def edge(self) -> int:
        return round(WIDTH * self.slide.margin)

    @property
    def accent(self) -> str:
        return self.slide.accent or self.slide.color

    @property
    def margin(self) -> float:
        """The smallest gap between the text and an edge, as a share of the width. Text that overflows has none."""
        boxes, height = [line.box for line in self.lines if line.text], self.deck.height
        above = self.picture[3] if self.picture and self.slide.layout == "centered" else 0
        gaps = (min(left, top - above, WIDTH - right, height - bottom) for left, top, right, bottom in boxes)
        return min([*gaps, self.spare if self.spare < 0 else WIDTH / 2]) / WIDTH

    def write(self, area: Box, align: Literal["left", "centre"], height: float, leading: float = 1.3) -> Box:
        """Set the headline and the body in `area`, from its top (`height` 0) to its bottom (1). Returns their box."""
        slide, (left, top, right, bottom) = self.slide, area
        softer = mixed(slide.color, slide.background, 0.2)
        is_legible = slide.layout != "photo" and contrast(softer, slide.background) >= 6
        rows, depth = list[tuple[str, FreeTypeFont, str, float]](), 0.0
        for text, points, colour, pitch in (
            (slide.text, slide.font_pt, slide.color, leading),
            (slide.body, slide.body_pt, softer if is_legible else slide.color, 1.55),
        ):
            font = open_font(slide.font, points)
            for number, line in enumerate(wrap(text, font, right - left)):
                depth += font.size * 0.7 if rows and not number else 0
                rows.append((line, font, colour, depth + font.size * pitch / 2))
                depth += font.size * pitch
        self.spare = bottom - top - depth
        start = top + self.spare * height
        anchor, x = ("lm", left) if align == "left" else ("mm", (left + right) / 2)
        self.lines += [Line(line, font, colour, anchor, x, start + y) for line, font, colour, y in rows]
        return left, round(start), right, round(start + depth)

    def sign(self, middle: int, centred: bool = False, colour: str = "") -> None:
        """Place the logo, or else the label, at this height."""
        left = (WIDTH - _LOGO_WIDTH) // 2 if centred else self.edge
        if self.deck.logo:
            self.logo = (left, middle - _LOGO_HEIGHT // 2, left + _LOGO_WIDTH, middle + _LOGO_HEIGHT // 2), centred
        elif self.deck.label:
            anchor, x = ("mm", WIDTH // 2) if centred else ("lm", left)
            font = open_font(self.slide.font, _SMALL_PT)
            self.lines.append(Line(self.deck.label, font, colour or self.slide.color, anchor, x, middle))

    def footer(self) -> int:
        """Sign the slide at its foot, beside a bar that shows how far the reader is. Returns the height left above."""
        middle, right, length = self.deck.height - self.edge - 16, WIDTH - self.edge, 160
        self.sign(middle)
        done = round(length * self.number / len(self.deck.slides))
        for width, colour in ((length, mixed(self.slide.background, self.accent, 0.2)), (done, self.accent)):
            self.shapes.append(Shape((right - length, middle - 4, right - length + width, middle + 4), colour, 4))
        return middle - _LOGO_HEIGHT // 2 - _GAP

    def disc(self, x: int, y: int, radius: int, colour: str) -> None:
        self.shapes.append(Shape((x - radius, y - radius, x + radius, y + radius), colour, radius))

    def badge(self, middle: int) -> None:
        """Number a point of the body, at this height."""
        slide, x = self.slide, self.edge + 54
        if slide.role == "body":
            count = sum(s.role == "body" and s.layout in ("point", "split") for s in self.deck.slides[: self.number])
            inks = (slide.background, slide.color, "#FFFFFF", "#000000")
            ink = max(inks, key=lambda each: min(4.6, contrast(each, self.accent)))
            self.shapes.append(Shape((x - 54, middle - 54, x + 54, middle + 54), self.accent, 54, is_on_top=True))
            self.lines.append(Line(f"{count:02}", open_font(slide.font, 32), ink, "mm", x, middle))

    def tint(self, share: float) -> str:
        """A tone of the background on which the text is no harder to read."""
        slide = self.slide
        away = max(("#000000", "#FFFFFF"), key=lambda pole: contrast(pole, slide.color))
        towards = mixed(slide.background, slide.color, share)
        return towards if contrast(towards, slide.color) >= 7 else mixed(slide.background, away, share * 1.8)


def _centered(it: Layout) -> None:
    top = it.deck.height // 2 if it.slide.image else 0
    it.picture = (0, 0, WIDTH, top) if top else None
    it.write((it.edge, top, WIDTH - it.edge, it.deck.height), "centre", 0.5, leading=1.4)


def _cover(it: Layout) -> None:
    height, edge = it.deck.height, it.edge
    it.disc(WIDTH - 130, 150, 400, it.tint(0.06))
    it.disc(WIDTH - 130, 150, 250, it.tint(0.12))
    it.sign(edge + 24)
    top = it.write((edge, edge + 170, WIDTH - edge, height - edge - 30), "left", 0.9)[1]
    it.shapes.append(Shape((edge, top - 50, edge + 96, top - 38), it.accent, 6))


def _point(it: Layout) -> None:
    edge = it.edge
    it.badge(it.write((edge, edge + 150, WIDTH - edge, it.footer()), "left", 0.42)[1] - 94)
    it.shapes.append(Shape((0, 0, WIDTH, 20), it.accent))


def _card(it: Layout) -> None:
    edge, height = it.edge, it.deck.height
    frame = mixed(it.slide.background, it.accent, 0.22)
    it.shapes += [
        Shape((0, 0, WIDTH, height), frame),
        Shape((edge // 2, edge // 2, WIDTH - edge // 2, height - edge // 2), it.slide.background, 44),
    ]
    it.sign(height - edge - 40, centred=True)
    top = it.write((edge + 36, edge + 110, WIDTH - edge - 36, height - edge - 72 - _GAP), "centre", 0.48)[1]
    for step in (-1, 0, 1):
        it.disc(WIDTH // 2 + 38 * step, top - 54, 9, it.accent)


def _split(it: Layout) -> None:
    bottom = round(it.deck.height * (0.46 if it.deck.ratio == "1:1" else 0.54))
    it.picture = (0, 0, WIDTH, bottom)
    it.badge(bottom)
    it.write((it.edge, bottom + _GAP + 30, WIDTH - it.edge, it.footer()), "left", 0.4)


def _photo(it: Layout) -> None:
    height, edge = it.deck.height, it.edge
    it.picture = (0, 0, WIDTH, height)
    it.sign(edge + 24 if it.deck.logo else height - edge - 16)
    bottom = height - edge - (0 if it.deck.logo or not it.deck.label else 90)
    it.shaded_from = it.write((edge, round(height * 0.45), WIDTH - edge, bottom), "left", 1)[1]


def _closing(it: Layout) -> None:
    height, edge = it.deck.height, it.edge
    it.sign(height - edge - 24, centred=True)
    top, bottom = edge + 40, height - edge - 56 - _GAP
    if it.slide.image:
        radius, middle = height * 3 // 16, WIDTH // 2
        it.disc(middle, edge + radius + 14, radius + 14, it.tint(0.14))
        it.picture = (middle - radius, edge + 14, middle + radius, edge + 14 + 2 * radius)
        it.picture_radius, top = radius, edge + 2 * radius + 28 + _GAP
    else:
        it.disc(60, 40, 300, it.tint(0.07))
        it.disc(WIDTH - 40, height - 60, 240, it.tint(0.07))
    it.write((edge, top, WIDTH - edge, bottom), "centre", 0.5)


_LAYOUTS: dict[LayoutName, Callable[[Layout], None]] = {
    "centered": _centered,
    "cover": _cover,
    "point": _point,
    "card": _card,
    "split": _split,
    "photo": _photo,
    "closing": _closing,
}


def lay_out(deck: Deck, number: int) -> Layout:
    """Lay out a deck's slide, counted from 1."""
    layout = Layout(deck, number)
    _LAYOUTS[layout.slide.layout](layout)
    return layout
