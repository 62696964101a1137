"""Checking a deck against the criteria that its rubric assigns to code."""

from collections.abc import Callable, Collection, Iterator
from typing import Literal

from PIL import ImageColor

from pallye_agent.checks.advertising.check import check_copy
from pallye_agent.checks.advertising.policy import Policy
from pallye_agent.checks.decks.deck import Deck
from pallye_agent.checks.decks.drawing import least_contrast, missing_glyphs
from pallye_agent.checks.decks.layouts import Layout, lay_out
from pallye_agent.checks.decks.pictures import picture
from pallye_agent.checks.decks.typesetting import PIXELS_A_POINT
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.deliverables import Product
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.text import squeezed
from pallye_agent.workspace.rubric import Rubric

DECK_RUBRIC = "card_news"


class DeckFinding(Strict):
    rule: str
    verdict: Literal["needs_evidence", "block"] = "block"
    # From 1. None for the deck as a whole.
    slide: int | None
    message: str


def _fonts(deck: Deck, most: float) -> str:
    count = len({slide.font for slide in deck.slides})
    return f"글꼴이 {count}가지입니다." if count > most else ""


def _colours(deck: Deck, most: float) -> str:
    count = max(
        len({ImageColor.getrgb(getattr(slide, part)) for slide in deck.slides}) for part in ("color", "background")
    )
    return f"글자색이나 배경색이 {count}가지입니다." if count > most else ""


def _structure(deck: Deck, most: float) -> str:
    roles = [slide.role for slide in deck.slides]
    ordered = roles == ["intro", *["body"] * max(1, len(roles) - 2), "close"]
    return "" if ordered and len(roles) <= most else f"지금은 {', '.join(roles)} 순서입니다."


def _keywords(deck: Deck, share: float) -> str:
    absent = [
        word for word in deck.keywords if not any(squeezed(word) in squeezed(slide.words) for slide in deck.slides)
    ]
    return f"빠진 낱말: {', '.join(absent)}." if absent and 1 - len(absent) / len(deck.keywords) < share else ""


def _font_size(layout: Layout, least: float) -> str:
    points = min((round(line.font.size / PIXELS_A_POINT, 2) for line in layout.lines), default=least)
    return f"{points:g}pt입니다." if points < least else ""


def _margin(layout: Layout, least: float) -> str:
    if layout.margin >= least:
        return ""
    return "글이 자리를 넘칩니다. 줄여 주세요." if layout.margin < 0 else f"여백이 {layout.margin:.1%}입니다."


# Each takes the criterion's limit, and says what it measured if that fails.
_OF_A_SLIDE: dict[str, Callable[[Layout, float], str]] = {
    "font_size": _font_size,
    "contrast": lambda it, least: f"{ratio:.2f} 대 1입니다." if (ratio := least_contrast(it)) < least else "",
    "margin": _margin,
    "characters": lambda it, most: (
        f"{count}자입니다." if not 0 < (count := len(squeezed(it.slide.words))) <= most else ""
    ),
    "alt_text": lambda it, _: "그림 설명이 없습니다." if it.slide.image and not it.slide.alt.strip() else "",
    "glyphs": lambda it, _: f"그릴 수 없는 글자: {boxes}" if (boxes := missing_glyphs(it)) else "",
}
_OF_THE_DECK = {
    "consistent_fonts": _fonts,
    "consistent_colors": _colours,
    "structure": _structure,
    "keywords": _keywords,
}
DECK_CHECKS = (*_OF_A_SLIDE, *_OF_THE_DECK, "advertising")


def check_wording(deck: Deck, policies: Collection[Policy]) -> Iterator[DeckFinding]:
    """Apply the advertising gate to all of a deck's words."""
    product = Product(category=deck.category, certified=deck.certified)
    found = [(None, each) for each in check_copy(deck.label, product, False, policies)]
    if deck.caption:
        found += [(None, each) for each in check_copy(deck.caption, product, deck.sponsored, policies)]
    on_slides = []
    for number, slide in enumerate(deck.slides, 1):
        # A line break on a slide is only layout, and the disclosure belongs on the first.
        said = check_copy(" ".join(slide.words.split()), product, deck.sponsored, policies)
        said = [each for each in said if each.text or number == 1] + check_copy(slide.alt, product, False, policies)
        on_slides += [(number, each) for each in said]
    for place, each in (*on_slides, *found):
        yield DeckFinding(rule="advertising", verdict=each.verdict, slide=place, message=str(each))


def check_deck(deck: Deck, rubric: Rubric | None, policies: Collection[Policy]) -> list[DeckFinding]:
    if rubric is None:
        raise InputError(f"rubrics/{DECK_RUBRIC}.yaml is missing, so no deck can be checked")
    for image in filter(None, {deck.logo, *(slide.image for slide in deck.slides)}):
        picture(image)
    layouts = [lay_out(deck, number) for number in range(1, len(deck.slides) + 1)]
    findings: list[DeckFinding] = []
    for criterion in (each for each in rubric.criteria if each.check):
        rule, limit = str(criterion.check), criterion.limit or 0
        if rule == "advertising":
            findings += check_wording(deck, policies)
        elif rule not in DECK_CHECKS:
            raise InputError(
                f"rubrics/{rubric.name}.yaml: criteria.check: {rule!r} is not one of {', '.join(DECK_CHECKS)}"
            )
        else:
            problems = (
                [(None, _OF_THE_DECK[rule](deck, limit))]
                if rule in _OF_THE_DECK
                else [(each.number, _OF_A_SLIDE[rule](each, limit)) for each in layouts]
            )
            findings += [
                DeckFinding(rule=rule, slide=n, message=f"{criterion.text} {problem}")
                for n, problem in problems
                if problem
            ]
    return findings
