"""A delivered answer, as the checks read it."""

from collections.abc import Iterable

from pallye.suite.case import figure_of
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.gates.figures import Figure, numbers
from pallye_agent.gates.sentences import split
from pallye_agent.text import squeezed


def mentions(text: str, words: Iterable[str], outside: Iterable[str] = ()) -> bool:
    """Korean spacing varies, so spaces do not count. A word inside one of `outside` is no mention."""
    letters = squeezed(text)
    for word in outside:
        letters = letters.replace(squeezed(word), "|")
    return any(squeezed(word) in letters for word in words)


def _is(figure: Figure, wanted: Figure) -> bool:
    # "1%" restates 1.49%, but says too little to count as having given it.
    precise = figure.value == wanted.value or figure.step * 10 <= figure.value
    return precise and figure.restates(wanted)


def states(text: str, figures: Iterable[str]) -> bool:
    found = [figure for sentence in split(text) for figure in numbers(sentence.plain)]
    return any(_is(figure, figure_of(wanted)) for wanted in figures for figure in found)


def without_notices(record: TurnRecord) -> str:
    """What the models wrote, without the lines that code adds."""
    return record.answer.removesuffix("\n".join(record.notices)).strip()
