"""Which periods a figure may be of."""

from collections.abc import Iterable
from dataclasses import replace

from pallye_agent.binding.claims import Labels
from pallye_agent.binding.cursor import REACH, Cursor
from pallye_agent.binding.dates import Calendar, When
from pallye_agent.binding.links import DESCRIBES
from pallye_agent.binding.tokens import Token


def resolved(labels: Iterable[Token], inherited: Labels, calendar: Calendar) -> list[When]:
    """Each period in turn. 전주 counts back from the one that was named before it, or from the latest."""
    whens: list[When] = []
    for when in (label.value for label in labels):
        if when.shift is not None:
            anchors = [each.spans for each in whens[:-3:-1] if each.spans]
            days = frozenset(span for span in inherited.also if span.days == 1) if abs(when.shift) in (1, 2) else None
            spans = inherited.when.spans if inherited.when else None
            anchors += filter(None, [None if spans and max(spans).days == 1 else days, spans])
            found = (calendar.before(each, when.shift) for each in (*anchors[:2], calendar.latest))
            when = replace(when, spans=when.spans | next(filter(None, found), frozenset()))
        whens.append(when)
    return whens


def _with_none_before(at: Cursor, labels: Labels) -> bool:
    if not (trailing := at.trailing.get("period")):
        return False
    [after] = resolved([trailing], at.context.labels, at.calendar)
    if trailing.gap.strip().startswith("기준") and after.spans and not after.vague:
        labels.when, labels.also = after, frozenset()
        return True
    labels.also |= after.spans
    return False


def _is_of_something_else(at: Cursor, place: int) -> bool:
    """As in "다음 주: …", which heads a plan, and "15일에 넣은 릴스", which tells of the ad."""
    if place < 0:
        return False
    label, following = at.tokens[place], at.tokens[place + 1]
    describes = following.kind == "subject" and label.gap.count(" ") > 1 and DESCRIBES.fullmatch(label.gap)
    return bool(describes or (label.value.future and label.gap[:1] == ":"))


def set_period(at: Cursor, index: int, own: Token | None, labels: Labels) -> bool:
    """Returns whether the sentence itself gives it. `own` is a period that the figure describes."""
    inherited, calendar, named = at.context.labels, at.calendar, at.in_force("period", index)
    labels.when, labels.also = inherited.when, inherited.also
    named = [label for label in named if label.role != "counted"] or ([] if inherited.when else named)
    if not (whens := resolved([*named, own] if own else named, inherited, calendar)):
        return _with_none_before(at, labels)
    # In "목~토 사흘간" the second only says how long the first is.
    if len(whens) > 1 and whens[-2].spans and whens[-1].is_length and not whens[-1].spans:
        whens.pop()
    when, before = whens[-1], whens[-2] if len(whens) > 1 else inherited.when
    # In "지난주 … 화요일" the first narrows the second.
    if when.vague and not when.days and when.spans != calendar.past and before and before.days and before.days.days > 1:
        when = within if (within := calendar.narrowed(before, when)).spans else when
    labels.when, labels.also = when, frozenset()
    place, fresh = at.last("period") if named else -1, at.is_fresh("period")
    if when.vague or when.future:
        # One that is far from its figure may be that of an event or an action.
        first = next((i for i in range(place + 1, place + REACH) if i in at.runs), index)
        is_far = not (own or at.is_direct(place, min(first, index))) or _is_of_something_else(at, place)
    else:
        is_far = False
    is_blank = not when.days or (when.vague and when.days.days > 1) or (named and named[-1].role == "counted")
    # "1월 매출은 A" says when, even if the evidence has no such period.
    is_blank = is_blank and (when.vague or place < 0 or not at.is_direct(place, index))
    outer = (before.spans if before else calendar.latest) | (inherited.also if len(whens) == 1 else frozenset())
    if (
        is_far
        or when.is_length
        or (own and fresh)
        or (is_blank and not when.spans and not when.future and when.shift is None)
    ):
        labels.also = outer
    elif not fresh and not own and at.is_fresh("metric"):
        # "CPA는 A, 전주 B이고 ROAS는 C" may have gone back to the first.
        after_a_figure = when.shift is not None and any(i in at.runs for i in range(place - REACH, place))
        labels.also = whens[0].spans if len(whens) > 1 else outer if after_a_figure else frozenset()
    return not labels.also
