"""Whether an answer did what its case expects."""

from collections.abc import Iterator

from pallye.suite.case import Expectations
from pallye.suite.reading import mentions, states, without_notices
from pallye_agent.binding.sentences import citations, without_citations
from pallye_agent.contracts.record import TurnRecord


def _outcomes(expect: Expectations, record: TurnRecord) -> Iterator[str]:
    kinds = [work.kind for work in record.deliverables]
    delegated = any(step.name.startswith("ask_") for step in record.steps)
    for wanted, actual, what in (
        (expect.asks_back, record.asks_back, "ask back"),
        (expect.hypothesis, bool(record.hypotheses), "make a hypothesis"),
        (expect.delegates, delegated, "call a specialist"),
        (expect.deliverable and True, bool(kinds), "attach a deliverable"),
    ):
        if wanted is not None and wanted != actual:
            yield f"should {'' if wanted else 'not '}{what}"
    if isinstance(expect.deliverable, str) and kinds and expect.deliverable not in kinds:
        yield f"should attach a deliverable of kind {expect.deliverable}"
    lines = sum(len(work.slides or work.ad_copy) for work in record.deliverables)
    if expect.copy_lines not in (None, lines):
        yield f"should deliver {expect.copy_lines} lines of copy, not {lines}"


def unmet(expect: Expectations, record: TurnRecord) -> Iterator[str]:
    text = without_notices(record)
    cited = [item for item in record.evidence if item.id in citations(text)]
    sources = {source for item in cited for source in (item.tool, item.document)}
    warned = {item.document for item in record.evidence if item.id in record.warns_against}
    yield from _outcomes(expect, record)
    yield from (f"should give the figure {' or '.join(f)}" for f in expect.figures if not states(text, f))
    yield from (f"should name {' or '.join(n)}" for n in expect.names if not mentions(without_citations(text), n))
    yield from (f"should cite {' or '.join(c)}" for c in expect.cites if not sources & set(c))
    yield from (f"should warn against {name}" for name in expect.warns_against if name not in warned)
