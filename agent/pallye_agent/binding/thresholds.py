"""Statements that values are over or under a figure, or that they meet the goal."""

import re
from dataclasses import replace

from pallye_agent.binding.bound import Attempt, Bound
from pallye_agent.binding.derivation import named
from pallye_agent.binding.figures import Figure, scales
from pallye_agent.binding.grounds import Quantity
from pallye_agent.binding.tokens import lexicon

# How many characters may stand between 목표 and 달성했다.
_REACH = 24
_EACH = re.compile(r"[가-힣](?<![은는이가]) (?:모두|다|전부) ")


def _holds(figure: Figure, quantity: Quantity) -> bool:
    return figure.states(quantity.value, scales(quantity.unit, figure.unit))


def _said_to_be_met(attempt: Attempt, start: int) -> bool:
    words, text = lexicon(attempt.grounds), attempt.passage.text.text
    said = words.meets.search(text, start, start + _REACH)
    return bool(said and not words.denied.match(text, said.end()))


def _exception(attempt: Attempt, figure: Figure) -> Quantity | None:
    """A value that belies "세 소재 모두" or "3주 연속"."""
    claim, labels = attempt.claim, attempt.claim.labels
    if claim.counted and labels.subjects is None and _EACH.search(attempt.passage.text.text, 0, claim.token.start):
        each = [q for q in attempt.values.facts(labels) if q.subject and scales(q.unit, figure.unit)]
        # With more subjects than it counts, the sentence may speak of some of them.
        if len({q.span for q in each}) == 1 and len({q.subject for q in each}) == claim.counted:
            return next((q for q in each if not _holds(figure, q)), None)
    if "throughout" not in claim.mentioned or not labels.when or not (days := labels.when.days):
        return None
    series = {
        q.span: q
        for q in attempt.values.select(labels.metrics, labels.subjects, None)
        if q.span and q.span.days < days.days and scales(q.unit, figure.unit)
        if labels.when.vague or days.start <= q.span.start <= q.span.end <= days.end
    }
    if len({(q.metric, q.subject) for q in series.values()}) != 1:
        return None
    held = sum(span.days for span, q in series.items() if _holds(figure, q))
    return None if held >= days.days else next((q for q in series.values() if not _holds(figure, q)), None)


def wrong_side(attempt: Attempt, found: Bound) -> str:
    """What is untrue in saying that a value is over or under this figure, if anything is."""
    claim, figure = attempt.claim, attempt.claim.figure
    if not claim.labels.metrics or not claim.cited or "attributed" in claim.mentioned:
        return ""
    if said := lexicon(attempt.grounds).passes.match(attempt.passage.text.text, claim.token.end):
        figure = replace(figure, hedge="over" if said["over"] else "under")
    elif "goal" in claim.cues and _said_to_be_met(attempt, claim.token.end):
        higher = any(attempt.grounds.glossary.entry(metric).better == "higher" for metric in claim.labels.metrics)
        against = _exception(attempt, replace(figure, hedge="over" if higher else "under"))
        return f"모두 그렇지는 않습니다. {named(against)}입니다." if against else ""
    if (said or found.is_level) and figure.hedge in ("over", "under") and (against := _exception(attempt, figure)):
        return f"모두 그렇지는 않습니다. {named(against)}입니다."
    if not said or found.is_level or found.status == "derived":
        return ""
    values = [q for q in attempt.values.views(claim, attempt.values.facts(claim.labels)) if scales(q.unit, figure.unit)]
    values += [q for _, bound in attempt.so_far.in_passage if values for q in bound.quantities[:1] if bound.is_level]
    if "forecast" in claim.mentioned:
        given = (bound.quantities[0] for _, bound in attempt.so_far.in_passage)
        values = [q for q in given if q.fact and q.fact.kind == "forecast" and q.metric in claim.labels.metrics]
    holds = not values or any(_holds(figure, quantity) for quantity in values)
    return "" if holds else f"방향이 맞지 않습니다. {named(values[0])}입니다."


def missed_goal(attempt: Attempt, found: Bound) -> str:
    """Says so, if the sentence has the goal met and each of its values falls short."""
    claim = attempt.claim
    if not claim.mentioned & {"goal"} or claim.mentioned & {"forecast", "attributed"}:
        return ""
    cues = (t for t in attempt.passage.tokens[:50] if t.kind == "cue" and "goal" in t.value and t.gap[:1] != "의")
    if not any(_said_to_be_met(attempt, cue.end) for cue in cues):
        return ""
    values = [q for _, bound in attempt.so_far.in_passage if bound.is_level for q in bound.quantities]
    pairs = [(q, goal) for q in values for goal in attempt.grounds.goals if q.metric == goal.metric]
    signs = {"higher": 1, "lower": -1, None: 0}
    if any((q.value - goal.value) * signs[attempt.grounds.glossary.entry(q.metric).better] >= 0 for q, goal in pairs):
        return ""
    own = [(q, goal) for q, goal in pairs if q is found.quantities[0]]
    return "".join(f"목표에 못 미칩니다. {named(goal)}, {named(q)}입니다." for q, goal in own[:1])
