"""Turning the writer's words into a deck: layouts, colours and sizes that suit the brand and the text."""

from pathlib import Path

from pallye_agent.checks.decks.colours import contrast, mixed
from pallye_agent.checks.decks.deck import NEED_AN_IMAGE, Deck, LayoutName, Ratio, Slide
from pallye_agent.checks.decks.layouts import lay_out
from pallye_agent.checks.decks.pictures import is_cut_out, picture
from pallye_agent.checks.decks.typesetting import open_font, undrawable
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.deliverables import Brand, CardNews, SlideRole
from pallye_agent.contracts.errors import InputError

# WCAG's ratio, with room for rounding.
_LEGIBLE = 4.7
_POINTS: dict[LayoutName, int] = {
    "cover": 84, "photo": 68, "point": 68, "card": 60, "split": 54, "closing": 64, "centered": 52,
}  # fmt: skip
_BODY_POINTS, _LEAST_POINTS, _LEAST_BODY_POINTS = 36, 34, 24
_WIDEST_LABEL = 680


class Design(Strict):
    """What a user has chosen for one deck."""

    ratio: Ratio = "1:1"
    # By slide, from 1. The rest are chosen by role.
    layouts: dict[int, LayoutName] = {}


def _ink(background: str, *wanted: str) -> str:
    """The first of the wanted colours that can be read on the background, or else the more legible of two poles."""
    legible = (each for each in (*wanted, "#FFFFFF", "#1D2025") if contrast(each, background) >= _LEGIBLE)
    return next(legible, max("#FFFFFF", "#000000", key=lambda pole: contrast(pole, background)))


def _shade(ink: str, background: str) -> float:
    """The least shade under which the text can be read, whether the photo is white or black there."""

    def is_enough(shade: float) -> bool:
        # The end that is on the text's side has to be brought past it.
        nearest = min("#FFFFFF", "#000000", key=lambda pole: contrast(pole, ink))
        return contrast(ink, mixed(nearest, background, shade)) >= _LEGIBLE

    return next((step / 20 for step in range(12, 20) if is_enough(step / 20)), 1)


def _layout(role: SlideRole, number: int, has_photo: bool) -> LayoutName:
    if role == "body":
        return "split" if has_photo and number % 3 == 0 else "point"
    return "closing" if role == "close" else "photo" if has_photo else "cover"


def _is_cut_out(photo: Path) -> bool:
    try:
        return is_cut_out(picture(photo))
    except InputError:
        # The checks report it, and the page still has to open.
        return False


def _fit(deck: Deck, number: int) -> None:
    """Shrink a slide's text until it fits, with a headline of three lines at most, or is as small as it may be."""
    slide = deck.slides[number - 1]
    while slide.font_pt > _LEAST_POINTS:
        layout = lay_out(deck, number)
        headline = [line for line in layout.lines if line.font.size == open_font(None, slide.font_pt).size]
        if layout.spare >= 0 and len(headline) <= 3:
            return
        slide.font_pt = max(_LEAST_POINTS, slide.font_pt - 4)
        slide.body_pt = max(_LEAST_BODY_POINTS, min(slide.body_pt, round(slide.font_pt * 0.66)))


def design_deck(
    draft: CardNews, design: Design | None = None, brand: Brand | None = None, folder: Path = Path(), name: str = ""
) -> Deck:
    """Design a deck. The brand's colours go before the writer's, and its files are in `folder`. `name` signs it."""
    design, brand = design or Design(), brand or Brand()
    main, paper = brand.color or draft.color, brand.background or ("#FFFFFF" if brand.color else draft.background)
    photo, slides = folder / brand.photo if brand.photo else None, []
    is_shown_whole = photo is not None and _is_cut_out(photo)
    for number, words in enumerate(draft.slides, 1):
        layout = design.layouts.get(number)
        if layout is None or (layout in NEED_AN_IMAGE and not photo):
            layout = _layout(words.role, number, bool(photo))
        background, other = (main, paper) if layout in ("cover", "photo", "closing") else (paper, main)
        ink, image = _ink(background, other), photo if layout in (*NEED_AN_IMAGE, "closing") else None
        if layout == "photo" and not is_shown_whole:
            # A thin dark shade keeps more of a photo than the thick one that a middle tone would need.
            background, ink = mixed(main, "#000000", 0.88), "#FFFFFF"
        slides.append(
            Slide(
                role=words.role,
                layout=layout,
                text=words.text[:2000],
                body=words.body[:2000],
                font_pt=_POINTS[layout],
                body_pt=_BODY_POINTS,
                color=ink,
                background=background,
                accent=other if contrast(other, background) >= 1.2 else ink,
                image=image,
                shade=_shade(ink, background),
                alt=f"{name or '제품'} 사진" if image else "",
            )
        )
    fits = not undrawable(name) and open_font(None, _LEAST_BODY_POINTS).getlength(name) <= _WIDEST_LABEL
    logo = folder / brand.logo if brand.logo else None
    label = name if fits and not logo else ""
    deck = Deck(slides=slides, keywords=draft.keywords, ratio=design.ratio, logo=logo, label=label)
    for number in range(1, len(slides) + 1):
        _fit(deck, number)
    return deck
