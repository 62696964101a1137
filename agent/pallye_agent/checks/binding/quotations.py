"""Figures that repeat the user's words, or evidence that is text."""

from dataclasses import replace

from pallye_agent.checks.binding.bound import Attempt, Bound
from pallye_agent.checks.binding.comparisons import SIGNS, pairs
from pallye_agent.checks.binding.derivation import as_quantity
from pallye_agent.checks.binding.figures import scales
from pallye_agent.checks.binding.lexicon import lexicon
from pallye_agent.checks.binding.links import ACTIONS
from pallye_agent.checks.binding.sources import Quote

_LONGEST_EXCERPT = 160
_REACH = 20


def contradicts(attempt: Attempt) -> bool:
    """Whether the evidence has a fact for the labels of a figure that matched none, and so contradicts it."""
    claim, figure, direction, metrics = (
        attempt.claim,
        attempt.claim.figure,
        attempt.claim.direction,
        attempt.claim.labels.metrics,
    )
    whose = claim.labels.subjects and None not in claim.labels.subjects
    if not attempt.cited or not (claim.named or whose or (metrics and metrics <= claim.metrics_named)):
        return False
    if metrics and (metrics - attempt.ctx.metrics if claim.named else not metrics & attempt.ctx.metrics):
        return False
    if figure.sign or (direction and direction.sized):
        is_result = not direction or direction.role not in ACTIONS
        return is_result and not figure.ranged and next(pairs(attempt), None) is not None
    return any(scales(quantity.unit, figure.unit) for quantity in attempt.values.facts(claim.labels))


def is_forecast(attempt: Attempt) -> bool:
    claim, when = attempt.claim, attempt.claim.labels.when
    ahead = "forecast" in claim.cues or (claim.dated and when is not None and when.future)
    if not ahead:
        return False
    is_set = any(attempt.ctx.glossary.entry(metric).setting for metric in claim.labels.metrics or ())
    is_range_of_one = claim.labels.metrics or any(
        t.kind == "metric" for t in attempt.passage.tokens_before(claim.token)
    )
    is_named = claim.named or bool(claim.figure.ranged and is_range_of_one)
    return is_named and not is_set and "goal" not in claim.cues


def _shares_a_word(attempt: Attempt, quote: Quote) -> bool:
    """Whether the sentence and the quote have a word in common near the figure, other than a label: 자사몰, say."""
    token, text = attempt.claim.token, attempt.passage.text.text
    before = text[max(0, token.start - 16) : token.start]
    for each in attempt.passage.tokens_before(token):
        if each.kind in ("metric", "period", "subject", "figure", "reference"):
            before = before.replace(text[each.start : each.end], " ")
    there = quote.line[max(0, quote.figure.start - 24) : quote.figure.end + 8]
    return any(word[:2] in there for word in before.split() if len(word) > 1 and word[:2].isalpha())


def _is_passed_off(attempt: Attempt) -> bool:
    """Whether the figure is presented as a measurement, and not as a quotation, a goal or a threshold."""
    claim = attempt.claim
    if claim.token.is_base or "goal" in claim.cues or claim.mentioned & {"attributed", "worked"}:
        return False
    words, text, end = lexicon(attempt.ctx.glossary), attempt.passage.text.text, claim.token.end
    denied = words.denied.match(text, end) or words.supposed.search(text, max(0, end - _REACH), end + _REACH)
    return claim.figure.hedge not in ("over", "under") and not denied and contradicts(attempt)


def _excerpt(quote: Quote) -> str:
    if len(quote.line) <= _LONGEST_EXCERPT:
        return quote.line.strip()
    return f"…{quote.line[max(0, quote.figure.start - 60) : quote.figure.end + 60]}…"


def quoted(attempt: Attempt) -> Bound | None:
    claim, figure, ctx = attempt.claim, attempt.claim.figure, attempt.ctx
    if claim.direction and claim.direction.sized and not figure.sign:
        figure = replace(figure, sign=SIGNS.get(claim.direction.role, 0))
    for source in (*ctx.sources(attempt.cited), None):
        for quote in (source.quotes if source else ctx.given).restated_by(figure):
            if attempt.values.sources and _is_passed_off(attempt) and not _shares_a_word(attempt, quote):
                continue
            if source is None:
                said = figure if quote.figure.unit == "bare" else quote.figure
                return Bound("user", _excerpt(quote), [as_quantity(said, "말씀하신")])
            # Text gives a forecast only as a range, and a search result gives none.
            item, ranged = source.item, figure.ranged or "bound" in claim.mentioned
            if not is_forecast(attempt) or (ranged and attempt.outline.looks_ahead and item.tool != "search_knowledge"):
                detail = f"{item.heading}: {_excerpt(quote)}" if item.title else _excerpt(quote)
                return Bound("quoted", detail, [as_quantity(quote.figure)], item.id)
    return None
