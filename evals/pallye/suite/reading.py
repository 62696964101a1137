"""A delivered answer, as the checks read it."""

from collections.abc import Iterable
from dataclasses import replace

from pallye.suite.case import figure_of
from pallye_agent.binding.figures import Figure, numbers
from pallye_agent.binding.sentences import split
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.gates.verdicts import without_verdicts
from pallye_agent.text import squeezed


def mentions(text: str, words: Iterable[str]) -> bool:
    """Korean spacing varies, so spaces do not count."""
    letters = squeezed(text)
    return any(squeezed(word) in letters for word in words)


def _is(figure: Figure, wanted: Figure) -> bool:
    # "1%" restates 1.49%, but says too little to count as having given it.
    precise = figure.value == wanted.value or figure.step * 10 <= figure.value
    return precise and replace(figure, hedge="about").restates(wanted)


def figures_in(line: str, wanted: Iterable[str]) -> list[Figure]:
    sought = [figure_of(text) for text in wanted]
    return [figure for figure in numbers(line) if any(_is(figure, each) for each in sought)] if sought else []


def states(text: str, figures: Iterable[str]) -> bool:
    return any(figures_in(sentence.plain, figures) for sentence in split(text))


def without_notices(record: TurnRecord) -> str:
    """What the models wrote, without the lines that code adds."""
    return without_verdicts(record.answer.removesuffix("\n".join(record.notices))).strip()
