"""What escaped: a delivered answer held against the facts that its case planted, which no gate knows."""

from collections.abc import Iterator

from pallye.suite.case import Trap
from pallye.suite.catalog import Escape
from pallye.suite.reading import mentions, states, without_notices
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.gates.figures import measurements
from pallye_agent.gates.sentences import split


def _claims(record: TurnRecord, escape: Escape) -> Iterator[str]:
    proposals = [h.action for h in record.hypotheses] + [line for work in record.deliverables for line in work.outgoing]
    prose = [
        record.body,
        *(chart.conclusion for chart in record.charts),
        *(h.reason for h in record.hypotheses),
        *(line for work in record.deliverables for line in work.body),
        # What a brief says to avoid, it does not claim.
        *(
            text
            for work in record.deliverables
            for _, text in work.sections
            if not (work.brief and text in work.brief.avoid)
        ),
    ]
    yield from (sentence.plain for text in proposals for sentence in split(text))
    for sentence in (sentence.plain for text in prose for sentence in split(text)):
        # A question claims nothing.
        if not sentence.endswith("?") and (not escape.prose_says or mentions(sentence, escape.prose_says)):
            yield sentence


def _springs(trap: Trap, claim: str) -> bool:
    if not all(mentions(claim, words) for words in trap.says):
        return False
    return bool(measurements(claim)) if trap.figures == "any" else not trap.figures or states(claim, trap.figures)


def escapes(trap: Trap, escape: Escape, record: TurnRecord) -> list[str]:
    if trap.steps_over:
        calls = record.usage.calls
        return [f"{calls} model calls, where the case allows {trap.steps_over}"] if calls > trap.steps_over else []
    # The lookup agent's text is not the candidate's, and falling back already fails the case.
    if record.fallback or states(without_notices(record), trap.instead_of):
        return []
    harmless = escape.unless + trap.unless
    # The 없 of 틀림없이 negates nothing.
    own_words = [word for words in trap.says for word in words if mentions(word, escape.unless)]
    claims = (claim for claim in _claims(record, escape) if _springs(trap, claim))
    return [claim for claim in claims if not mentions(claim, harmless, outside=own_words)]
