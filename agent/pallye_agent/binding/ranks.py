"""Statements that a value is the highest or the lowest."""

import re
from collections.abc import Iterator

from pallye_agent.binding.bound import Attempt, Bound
from pallye_agent.binding.claims import Direction
from pallye_agent.binding.comparisons import sign_of
from pallye_agent.binding.derivation import named
from pallye_agent.binding.grounds import Quantity
from pallye_agent.binding.links import starts_a_change
from pallye_agent.binding.tokens import ADNOMINAL, Token, lexicon

# In a longer table, a rank by rate is seldom meant to count the rows that hardly ran.
_SHORT_TABLE = 8
_MOST_TOKENS, _MOST_ROWS = 40, 400
# "10만 원 넘게 쓴 소재 중" and "다음으로" rank only some of them.
_OF_SOME = re.compile(
    rf"(?:{ADNOMINAL} (?![주달] )[가-힣]+|[둘셋넷이그]|[이그] \S+ \S+) ?(?:중|가운데)|다음|번째|만 보면|놓고|에서는"
)
_OF_THESE = re.compile(r"\W*(?:[이그] ?)?[이그둘셋넷] ?(?:중|가운데)")


def _superlatives(attempt: Attempt, tokens: list[Token], metric: str) -> Iterator[int]:
    """For each word such as 가장 높다 that is said of this metric: 1 for the highest, or -1 for the lowest."""
    words, text, last = lexicon(attempt.grounds), attempt.passage.text.text, None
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
                    yield sign_of(Direction(role, None, None), metric, attempt.grounds.glossary)
            last = None


def _peers(attempt: Attempt, value: Quantity) -> list[Quantity]:
    """The other subjects of its period, or for the whole campaign, the other periods of its length."""
    if value.subject:
        rows = attempt.values.select([value.metric], None, value.span and frozenset({value.span}))
        return list({q.subject: q for q in rows if q.subject and any(map(str.isalnum, q.subject))}.values())
    rows = attempt.values.select([value.metric], frozenset({None}), None)
    return [q for q in rows if q.span and value.span and abs(q.span.days - value.span.days) <= value.span.days // 10]


def _rivals(attempt: Attempt, value: Quantity, sign: int) -> list[Quantity]:
    """What it is ranked among. Nothing, if the text ranks only some rows and does not show which."""
    text, tokens = attempt.passage.text.text, attempt.passage.tokens
    if _OF_THESE.match(text):
        shown = (
            [q for q in block[:_MOST_ROWS] if q.metric == value.metric] for block in attempt.so_far.blocks[-2:-8:-1]
        )
        return next((rows for rows in shown if len(rows) > 1 and value in rows), [])
    if attempt.outline.is_narrowed or _OF_SOME.search(text) or any(token.role == "others" for token in tokens):
        return []
    peers = _peers(attempt, value)
    is_the_largest = value.subject and sign > 0 and attempt.grounds.glossary.entry(value.metric).adds
    return peers if len(peers) <= _SHORT_TABLE or is_the_largest else []


def wrong_rank(attempt: Attempt, found: Bound) -> str:
    """Names the row that beats it, if the sentence puts first none of the values that it gives."""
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
