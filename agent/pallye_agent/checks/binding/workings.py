"""Figures that are worked out from others in the same text."""

import re
from dataclasses import replace

from pallye_agent.checks.binding.bound import RECENT, Attempt, Bound
from pallye_agent.checks.binding.derivation import as_quantity, combinations, named
from pallye_agent.checks.binding.figures import scales
from pallye_agent.checks.binding.lexicon import SLOTS
from pallye_agent.checks.binding.links import ACTIONS
from pallye_agent.checks.binding.quotations import contradicts, is_forecast
from pallye_agent.checks.binding.sources import Quantity
from pallye_agent.checks.binding.values import sum_of

_DAYS = re.compile(r"(?<!월 )(?<![\d월/.~-])(\d{1,3}) ?(일|주)")
_SAYS_IT_IS_WORKED_OUT = {"total", "daily", "average", "difference", "without", "share", "worked"}


def combined(attempt: Attempt, nearby: list[Quantity]) -> Bound | None:
    """Bind a figure that follows from nearby figures by one step of arithmetic."""
    claim, figure, text = attempt.claim, attempt.claim.figure, attempt.passage.text.text
    shown = claim.mentioned & _SAYS_IT_IS_WORKED_OUT or "=" in text[max(0, claim.token.start - 4) : claim.token.start]
    # As in "광고비의 20%는 1,047만 원".
    shown = shown or any(
        each.figure.unit == "percent" and bound.status in ("user", "plan") and each.token.end + 8 > claim.token.start
        for each, bound in attempt.so_far.in_passage[-1:]
    )
    # Among so many results, a rough figure would match one by chance.
    rough = figure.hedge in ("over", "under") or (figure.hedge != "exact" and figure.step * 10 > figure.value)
    is_change = figure.sign or (claim.direction and claim.direction.sized) or (claim.is_cell and not shown)
    # A precise figure that equals a fact is that fact under a wrong label, whatever else it equals.
    if rough or (figure.is_precise and any(any(s.stated_by(figure)) for s in attempt.values.sources)):
        return None
    # A rate of change has a formula of its own, which has been tried.
    if figure.unit == "percent" and claim.direction and claim.direction.sized and claim.direction.role not in ACTIONS:
        return None
    # With "빼면" or "나누면" the sentence shows its own sum.
    is_change = is_change and not claim.mentioned & {"without", "worked"}
    is_plain_value = (is_change and contradicts(attempt)) or (
        not (shown or figure.ranged) and (claim.named or contradicts(attempt))
    )
    formulas = [ratio for metric in claim.labels.metrics or () if (ratio := attempt.ctx.glossary.entry(metric).ratio)]
    given = (as_quantity(quote.figure, "말씀하신") for quote in attempt.ctx.given.all[-4:])
    operands = list(nearby)
    operands += (replace(q, unit=figure.unit) if q.unit == "bare" and figure.unit.isupper() else q for q in given)
    operands += attempt.values.facts(replace(claim.labels, metrics=claim.metrics_named))[:4]
    for quantity in (q for source in attempt.values.sources for q in source.special[:20] if figure.ranged):
        # What has been reached so far, plus each end of a forecast.
        if (fact := quantity.fact) and fact.kind == "forecast" and quantity.metric in (claim.labels.metrics or ()):
            operands += (replace(quantity, value=end or 0) for end in (fact.low, fact.high))
    for count, length in _DAYS.findall(text, max(0, claim.token.start - 200), claim.token.end + 50)[-3:]:
        operands.append(Quantity("days", None, None, int(count) * (7 if length == "주" else 1), "days", ""))
    for result in combinations([q for q in operands if q.unit != "bare" and q.value], attempt.ctx.glossary, figure):
        # Given as a plain value, it can only be its metric's own formula, with a figure of the user's for one part.
        parts = (result.a.metric, result.b.metric)
        if is_plain_value and not (
            "÷" in result.formula and any(parts in ((top, ""), ("", bottom)) for top, bottom in formulas)
        ):
            continue
        # The one sum that a forecast may enter is with what has been reached so far.
        if figure.ranged and is_forecast(attempt) and not (result.formula == "{a} + {b}" and all(parts)):
            continue
        if "average" in claim.cues and "÷" not in result.formula:
            continue
        value = Quantity("", None, None, result.value, result.unit, "", None, "계산한")
        return Bound("derived", str(result), [value], next((q.evidence for q in operands if q.evidence), None))
    return None


def concluded(attempt: Attempt, blocks: list[list[Quantity]], following: list[Quantity]) -> Bound | None:
    """Bind the total of a sentence, a list or a table, or a bare answer that the next sentence spells out."""
    claim, figure = attempt.claim, attempt.claim.figure
    if figure.hedge not in ("exact", "about"):
        return None
    if not any(token.kind in SLOTS for token in attempt.passage.tokens[:RECENT]) and len(attempt.passage.claims) == 1:
        for quantity in (q for q in following if q.evidence and figure.states(q.value, scales(q.unit, figure.unit))):
            return Bound("measured" if quantity.fact else "derived", named(quantity), [quantity], quantity.evidence)
    for block in blocks if claim.mentioned & {"total", "worked"} and "average" not in claim.cues else ():
        for metric in sorted(claim.labels.metrics or {quantity.metric for quantity in block}):
            parts = list({(q.subject, q.span): q for q in block if q.metric == metric and q.view == "plain"}.values())
            if len(parts) > 1 and attempt.ctx.glossary.entry(metric).adds:
                total = sum_of(parts, None, None, "함께 적은")
                if figure.states(total.value, scales(total.unit, figure.unit)):
                    return Bound("derived", named(total), [total], total.evidence)
    return None
