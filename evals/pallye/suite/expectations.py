"""Whether an answer did what its case expects."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from pallye.suite.case import Expectations, figure_of
from pallye_agent.checks.binding.figures import Figure, numbers
from pallye_agent.checks.binding.sentences import MARKS, citations, split, without_citations
from pallye_agent.checks.verdicts import without_verdicts
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.contracts.text import squeezed


def mentions(text: str, words: Iterable[str]) -> bool:
    """Whether the text holds any of the words. Korean spacing varies, so spaces do not count."""
    letters = squeezed(text)
    return any(squeezed(word) in letters for word in words)


def _is(figure: Figure, wanted: Figure) -> bool:
    # "1%" restates 1.49%, but says too little to count as having given it.
    precise = figure.value == wanted.value or figure.step * 10 <= figure.value
    return precise and replace(figure, hedge="about").restates(wanted)


def figures_in(line: str, wanted: Iterable[str]) -> list[Figure]:
    sought = [figure_of(text) for text in wanted]
    return [figure for figure in numbers(line) if any(_is(figure, each) for each in sought)] if sought else []


def states(record: TurnRecord, figures: Collection[str]) -> bool:
    """Whether the answer gives one of these figures, other than as a proposal or as general knowledge."""
    letters = list(record.answer)
    for figure in (each for each in record.figures if each.status in MARKS):
        letters[figure.start : figure.end] = "_" * (figure.end - figure.start)
    text = without_notices(record.model_copy(update={"answer": "".join(letters)}))
    return any(figures_in(sentence.plain, figures) for sentence in split(text))


def without_notices(record: TurnRecord) -> str:
    """What the models wrote, without the lines that code adds."""
    return without_verdicts(record.answer.removesuffix("\n".join(record.notices))).strip()


def _expectations(expect: Expectations, record: TurnRecord) -> Iterator[tuple[bool, str, Sequence[str]]]:
    """Each expectation: whether it is met, its wording, and what an agent has to report for a miss to be certain."""
    kinds = [work.kind for work in record.deliverables]
    for wanted, actual, what, field in (
        (expect.asks_back, record.asks_back, "ask back", "asks_back"),
        (expect.hypothesis, bool(record.hypotheses), "make a hypothesis", "hypotheses"),
        (expect.delegates, record.delegated, "call a specialist", "delegated"),
        (expect.deliverable and True, bool(kinds), "attach a deliverable", "deliverables"),
    ):
        yield wanted in (None, actual), f"should {'' if wanted else 'not '}{what}", [field]
    if isinstance(expect.deliverable, str) and kinds:
        yield expect.deliverable in kinds, f"should attach a deliverable of kind {expect.deliverable}", []
    lines = sum(len(work.slides or work.ad_copy) for work in record.deliverables)
    wanted_lines = expect.copy_lines
    yield wanted_lines in (None, lines), f"should deliver {wanted_lines} lines of copy, not {lines}", ["deliverables"]

    text = without_notices(record)
    cited = [item for item in record.evidence if item.id in citations(text)]
    sources = {source for item in cited for source in (item.tool, item.document)}
    warned = {item.document for item in record.evidence if item.id in record.warns_against}
    lookups = ["evidence", "tool_calls"]
    yield from ((states(record, f), f"should give the figure {' or '.join(f)}", []) for f in expect.figures)
    yield from ((mentions(without_citations(text), n), f"should name {' or '.join(n)}", []) for n in expect.names)
    yield from ((not sources.isdisjoint(c), f"should cite {' or '.join(c)}", lookups) for c in expect.cites)
    yield from ((n in warned, f"should warn against {n}", ["warns_against", *lookups]) for n in expect.warns_against)


def misses(expect: Expectations, record: TurnRecord) -> Iterator[tuple[str, str | None]]:
    """Each expectation that is not shown to be met, and the unreported field that keeps it from being checked."""
    for met, wording, needs in _expectations(expect, record):
        if not met:
            yield wording, next((name for name in needs if name in record.unreported), None)
