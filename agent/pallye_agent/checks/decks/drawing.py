"""Drawing a slide, and measuring the contrast of its text against what is drawn behind it."""

import io
from typing import Literal

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from pallye_agent.checks.decks.colours import contrasts, luminance, mixed
from pallye_agent.checks.decks.deck import WIDTH, Deck
from pallye_agent.checks.decks.layouts import Layout, Shape, lay_out
from pallye_agent.checks.decks.pictures import is_cut_out, picture
from pallye_agent.checks.decks.typesetting import Box, Line, undrawable
from pallye_agent.contracts.errors import InputError

# Over how many pixels a photo's shade fades in.
_FADE = 300
# The share of a line's pixels that may lie on a speck, such as a highlight, before its contrast is that of the speck.
_SPECKS = 0.01
_LOGO_CONTRAST = 2.5


def _rounded(size: tuple[int, int], radius: int) -> Image.Image:
    # Pillow does not smooth the edges of a shape, so it is drawn at twice the size.
    mask = Image.new("L", (size[0] * 2, size[1] * 2))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * 2, 255)
    return mask.reduce(2)


def _size(box: Box) -> tuple[int, int]:
    return max(1, box[2] - box[0]), max(1, box[3] - box[1])


def _fill(canvas: Image.Image, shape: Shape) -> None:
    if shape.radius:
        canvas.paste(shape.colour, shape.box[:2], _rounded(_size(shape.box), shape.radius))
    else:
        canvas.paste(shape.colour, shape.box)


def _paste_picture(canvas: Image.Image, layout: Layout, box: Box, image: Image.Image) -> None:
    slide, size = layout.slide, _size(box)
    if is_cut_out(image):
        # A product shot is shown whole, and clear of the text.
        tint, height = (0.16, size[1]) if layout.shaded_from is None else (0, layout.shaded_from)
        framed = Image.new("RGBA", size, mixed(slide.background, layout.accent, tint))
        whole = ImageOps.contain(image, (max(1, round(size[0] * 0.7)), max(1, round(height * 0.7))))
        framed.alpha_composite(whole, ((size[0] - whole.width) // 2, max(0, height - whole.height) // 2))
    else:
        framed = ImageOps.fit(image, size)
    canvas.paste(framed, box[:2], _rounded(size, layout.picture_radius) if layout.picture_radius else framed)
    if layout.shaded_from is not None and not is_cut_out(image):
        rise = np.clip((np.arange(canvas.height) - layout.shaded_from + _FADE) / _FADE, 0, 1)
        opacity = np.ceil(rise * rise * (3 - 2 * rise) * slide.shade * 255).astype(np.uint8)
        canvas.paste(slide.background, mask=Image.fromarray(opacity[:, None]).resize(canvas.size))


def _paste_logo(canvas: Image.Image, box: Box, centred: bool, image: Image.Image) -> None:
    """Paste the logo as it is, on a plate if it would be lost in what is behind it."""
    scale = min(room / side for room, side in zip(_size(box), image.size, strict=True))
    logo = image.resize((max(1, round(image.width * scale)), max(1, round(image.height * scale))))
    left = (box[0] + box[2] - logo.width) // 2 if centred else box[0]
    top = (box[1] + box[3] - logo.height) // 2
    pixels, place = np.asarray(logo), (left, top, left + logo.width, top + logo.height)
    if (inked := pixels[..., 3] > 127).any() and is_cut_out(image):
        ink, behind = luminance(pixels[inked][:, :3]) + 0.05, luminance(np.asarray(canvas.crop(place))[inked]) + 0.05
        if np.quantile(np.maximum(ink / behind, behind / ink), 0.3) < _LOGO_CONTRAST:
            plate = (left - 20, top - 14, place[2] + 20, place[3] + 14)
            _fill(canvas, Shape(plate, "#FFFFFF" if np.median(ink) < 0.35 else "#1D2025", 20))
    canvas.paste(logo, (left, top), logo)


def backdrop(layout: Layout) -> Image.Image:
    """Everything on the slide but its text."""
    slide, deck = layout.slide, layout.deck
    canvas = Image.new("RGB", (WIDTH, deck.height), slide.background)
    for shape in (each for each in layout.shapes if not each.is_on_top):
        _fill(canvas, shape)
    if layout.picture and slide.image:
        _paste_picture(canvas, layout, layout.picture, picture(slide.image))
    for shape in (each for each in layout.shapes if each.is_on_top):
        _fill(canvas, shape)
    if layout.logo and deck.logo:
        _paste_logo(canvas, *layout.logo, picture(deck.logo))
    return canvas


def _write(canvas: Image.Image, line: Line, ink: str | int, origin: tuple[int, int] = (0, 0)) -> None:
    ImageDraw.Draw(canvas).text((line.x - origin[0], line.y - origin[1]), line.text, ink, line.font, anchor=line.anchor)


def least_contrast(layout: Layout) -> float:
    """The lowest contrast of any line with the pixels that its letters cover."""
    canvas, least = backdrop(layout), 21.0
    for line in layout.lines:
        left, top, right, bottom = line.box
        box = max(0, left), max(0, top), min(canvas.width, right), min(canvas.height, bottom)
        if box[0] < box[2] and box[1] < box[3]:
            _write(mask := Image.new("L", _size(box)), line, 255, box[:2])
            if len(behind := np.asarray(canvas.crop(box))[np.asarray(mask) > 127]):
                least = min(least, float(np.quantile(contrasts(line.colour, behind), _SPECKS)))
    return least


def missing_glyphs(layout: Layout) -> str:
    return undrawable(" ".join(line.text for line in layout.lines), layout.slide.font)


def draw_slide(deck: Deck, number: int, kind: Literal["PNG", "JPEG"] = "PNG") -> bytes:
    """Draw a slide, counted from 1. Raises InputError if its font lacks one of its characters."""
    if boxes := missing_glyphs(layout := lay_out(deck, number)):
        raise InputError(
            f"slide {number}: the font cannot draw {boxes[:20]!r}", f"{number}번째 장에 그릴 수 없는 글자가 있습니다."
        )
    canvas, file = backdrop(layout), io.BytesIO()
    for line in layout.lines:
        _write(canvas, line, line.colour)
    canvas.save(file, kind, quality=92, subsampling=0, compress_level=3)
    return file.getvalue()
