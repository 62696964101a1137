"""Checking a deck against the criteria that its rubric assigns to code."""

from collections.abc import Callable, Collection, Iterator
from typing import Literal

from PIL import ImageColor

from pallye_agent.checks.advertising.check import check_copy
from pallye_agent.checks.advertising.policy import Policy
from pallye_agent.checks.decks.deck import Deck, Layout, Slide, picture, undrawable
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


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in ImageColor.getrgb(colour))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(slide: Slide) -> float:
    dark, light = sorted(map(_luminance, (slide.color, slide.background)))
    return (light + 0.05) / (dark + 0.05)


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
        word for word in deck.keywords if not any(squeezed(word) in squeezed(slide.text) for slide in deck.slides)
    ]
    return f"빠진 낱말: {', '.join(absent)}." if absent and 1 - len(absent) / len(deck.keywords) < share else ""


# Each takes the criterion's limit, and says what it measured if that fails.
_OF_A_SLIDE: dict[str, Callable[[Slide, float], str]] = {
    "font_size": lambda slide, least: f"{slide.font_pt:g}pt입니다." if slide.font_pt < least else "",
    "contrast": lambda slide, least: f"{contrast(slide):.2f} 대 1입니다." if contrast(slide) < least else "",
    "margin": lambda slide, least: f"여백이 {room:.1%}입니다." if (room := Layout.of(slide).margin) < least else "",
    "characters": lambda slide, most: (
        f"{count}자입니다." if not 0 < (count := len(squeezed(slide.text))) <= most else ""
    ),
    "alt_text": lambda slide, _: "그림 설명이 없습니다." if slide.image and not slide.alt.strip() else "",
    "glyphs": lambda slide, _: f"그릴 수 없는 글자: {boxes}" if (boxes := undrawable(slide)) else "",
}
_OF_THE_DECK = {
    "consistent_fonts": _fonts,
    "consistent_colors": _colours,
    "structure": _structure,
    "keywords": _keywords,
}
DECK_CHECKS = (*_OF_A_SLIDE, *_OF_THE_DECK, "advertising")


def _advertising(deck: Deck, policies: Collection[Policy]) -> Iterator[DeckFinding]:
    product = Product(category=deck.category, certified=deck.certified)
    for number, slide in enumerate(deck.slides, 1):
        # A line break on a slide is only layout, and the disclosure belongs on the first.
        found = check_copy(" ".join(slide.text.split()), product, deck.sponsored, policies)
        found = [each for each in found if each.text or number == 1] + check_copy(slide.alt, product, False, policies)
        yield from (
            DeckFinding(rule="advertising", verdict=each.verdict, slide=number, message=str(each)) for each in found
        )


def check_deck(deck: Deck, rubric: Rubric | None, policies: Collection[Policy]) -> list[DeckFinding]:
    if rubric is None:
        raise InputError(f"rubrics/{DECK_RUBRIC}.yaml is missing, so no deck can be checked")
    for image in {slide.image for slide in deck.slides if slide.image}:
        picture(image)
    findings: list[DeckFinding] = []
    for criterion in (each for each in rubric.criteria if each.check):
        rule, limit = str(criterion.check), criterion.limit or 0
        if rule == "advertising":
            findings += _advertising(deck, policies)
        elif rule not in DECK_CHECKS:
            raise InputError(
                f"rubrics/{rubric.name}.yaml: criteria.check: {rule!r} is not one of {', '.join(DECK_CHECKS)}"
            )
        else:
            slides = enumerate(deck.slides, 1)
            problems = (
                [(None, _OF_THE_DECK[rule](deck, limit))]
                if rule in _OF_THE_DECK
                else [(n, _OF_A_SLIDE[rule](s, limit)) for n, s in slides]
            )
            findings += [
                DeckFinding(rule=rule, slide=n, message=f"{criterion.text} {problem}")
                for n, problem in problems
                if problem
            ]
    return findings
