"""Statements about values: that one is the highest or lowest, lies over or under a figure, or meets the goal."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pallye_agent.checks.binding.bound import Attempt, Bound
from pallye_agent.checks.binding.claims import Direction
from pallye_agent.checks.binding.comparisons import sign_of
from pallye_agent.checks.binding.derivation import named
from pallye_agent.checks.binding.figures import Figure, scales
from pallye_agent.checks.binding.lexicon import ADNOMINAL, lexicon
from pallye_agent.checks.binding.links import starts_a_change
from pallye_agent.checks.binding.sources import Quantity
from pallye_agent.checks.binding.tokens import Token

# In a longer table, a rank by rate is seldom meant to count the rows that hardly ran.
_SHORT_TABLE = 8
_MOST_TOKENS, _MOST_ROWS = 40, 400
# "10만 원 넘게 쓴 소재 중" and "다음으로" rank only some of them.
_OF_SOME = re.compile(
    rf"(?:{ADNOMINAL} (?![주달] )[가-힣]+|[둘셋넷이그]|[이그] \S+ \S+) ?(?:중|가운데)|다음|번째|만 보면|놓고|에서는"
)
_OF_THESE = re.compile(r"\W*(?:[이그] ?)?[이그둘셋넷] ?(?:중|가운데)")


def _superlatives(attempt: Attempt, tokens: list[Token], metric: str) -> Iterator[int]:
    """Yield 1 (highest) or -1 (lowest) for each superlative, such as 가장 높다, that is said of this metric."""
    words, text, last = lexicon(attempt.ctx.glossary), attempt.passage.text.text, None
    for token in tokens:
        is_first = token.kind == "subject" and words.first.fullmatch(text, token.start, token.end)
        if token.kind == "metric":
            last = token
        elif is_first or token.kind == "direction":
            is_top = is_first or words.superlative.search(text, max(0, token.start - 4), token.start)
            # "가장 좋다" may be about anything, unless the metric stands right before it.
            is_about = last and (token.role in ("higher", "lower") or token.start - last.end < 6)
            if is_top and last and is_about and metric in last.value and not words.denied.match(text, token.end):
                role = "better" if is_first else token.role
                if role in ("higher", "lower", "better", "worse"):
                    yield sign_of(Direction(role, None, None), metric, attempt.ctx.glossary)
            last = None


def _peers(attempt: Attempt, value: Quantity) -> list[Quantity]:
    """Return the value's metric for each subject in its period or, for a campaign total, for periods of its length."""
    if value.subject:
        rows = attempt.values.select([value.metric], None, value.span and frozenset({value.span}))
        return list({q.subject: q for q in rows if q.subject and any(map(str.isalnum, q.subject))}.values())
    rows = attempt.values.select([value.metric], frozenset({None}), None)
    return [q for q in rows if q.span and value.span and abs(q.span.days - value.span.days) <= value.span.days // 10]


def _rivals(attempt: Attempt, value: Quantity, sign: int) -> list[Quantity]:
    """Return the values that `value` is ranked among, or [] if the text ranks some rows without showing which."""
    text, tokens = attempt.passage.text.text, attempt.passage.tokens
    if _OF_THESE.match(text):
        shown = (
            [q for q in block[:_MOST_ROWS] if q.metric == value.metric] for block in attempt.so_far.blocks[-2:-8:-1]
        )
        return next((rows for rows in shown if len(rows) > 1 and value in rows), [])
    if attempt.outline.is_narrowed or _OF_SOME.search(text) or any(token.role == "others" for token in tokens):
        return []
    peers = _peers(attempt, value)
    is_the_largest = value.subject and sign > 0 and attempt.ctx.glossary.entry(value.metric).adds
    return peers if len(peers) <= _SHORT_TABLE or is_the_largest else []


def wrong_rank(attempt: Attempt, found: Bound) -> str:
    """Return an objection that names the top row if the sentence ranks first a value that is not, else ""."""
    tokens, value = attempt.passage.tokens, found.quantities[0]
    if not value.fact or len(tokens) > _MOST_TOKENS or attempt.claim.token.is_base:
        return ""
    signs = set(_superlatives(attempt, tokens, value.metric)) - {0}
    if len(signs) != 1 or len({token.value for token in tokens if token.kind == "subject" and token.value}) > 1:
        return ""
    [sign] = signs
    best = max(_rivals(attempt, value, sign), key=lambda quantity: quantity.value * sign, default=value)
    given = [q for _, bound in attempt.so_far.in_passage for q in bound.quantities if q.metric == value.metric]
    is_a_start = any(token is attempt.claim.token and starts_a_change(tokens, at) for at, token in enumerate(tokens))
    if is_a_start or any((best.value - q.value) * sign <= 0 for q in (value, *given)):
        return ""
    return f"순위가 맞지 않습니다. {named(best)}, {named(value)}입니다. 일부만 견줬다면 그 조건을 밝히세요."


# How many characters may stand between 목표 and 달성했다.
_REACH = 24
_EACH = re.compile(r"[가-힣](?<![은는이가]) (?:모두|다|전부) ")


def _holds(figure: Figure, quantity: Quantity) -> bool:
    return figure.states(quantity.value, scales(quantity.unit, figure.unit))


def _said_to_be_met(attempt: Attempt, start: int) -> bool:
    words, text = lexicon(attempt.ctx.glossary), attempt.passage.text.text
    said = words.meets.search(text, start, start + _REACH)
    return bool(said and not words.denied.match(text, said.end()))


def _exception(attempt: Attempt, figure: Figure) -> Quantity | None:
    """Return a value that disproves a claim about every subject ("세 소재 모두") or period ("3주 연속"), if any."""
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
    """Return an objection if the text falsely says that a value is over or under this figure, else ""."""
    claim, figure = attempt.claim, attempt.claim.figure
    if not claim.labels.metrics or not claim.cited or "attributed" in claim.mentioned:
        return ""
    if said := lexicon(attempt.ctx.glossary).passes.match(attempt.passage.text.text, claim.token.end):
        figure = replace(figure, hedge="over" if said["over"] else "under")
    elif "goal" in claim.cues and _said_to_be_met(attempt, claim.token.end):
        higher = any(attempt.ctx.glossary.entry(metric).better == "higher" for metric in claim.labels.metrics)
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
    """Return an objection if the sentence says that the goal is met and each of its values falls short, else ""."""
    claim = attempt.claim
    if not claim.mentioned & {"goal"} or claim.mentioned & {"forecast", "attributed"}:
        return ""
    cues = (t for t in attempt.passage.tokens[:50] if t.kind == "cue" and "goal" in t.value and t.gap[:1] != "의")
    if not any(_said_to_be_met(attempt, cue.end) for cue in cues):
        return ""
    values = [q for _, bound in attempt.so_far.in_passage if bound.is_level for q in bound.quantities]
    pairs = [(q, goal) for q in values for goal in attempt.ctx.goals if q.metric == goal.metric]
    signs = {"higher": 1, "lower": -1, None: 0}
    if any((q.value - goal.value) * signs[attempt.ctx.glossary.entry(q.metric).better] >= 0 for q, goal in pairs):
        return ""
    own = [(q, goal) for q, goal in pairs if q is found.quantities[0]]
    return "".join(f"목표에 못 미칩니다. {named(goal)}, {named(q)}입니다." for q, goal in own[:1])
