"""Which subjects a figure may be of."""

import re

from pallye_agent.binding import links
from pallye_agent.binding.claims import Labels, Subjects, either
from pallye_agent.binding.cursor import REACH, Cursor
from pallye_agent.binding.grounds import UNNAMED
from pallye_agent.binding.tokens import WHOLE, Token

_TOPIC = re.compile(r"[’'\"”]?(?: ?(?:소재|키워드|쪽))?(?:에서?)?(?:[은는의도만]|의 경우| ?[:=—-])")
_NO_SUBJECT = re.compile(r"[에을를으로보]| [가-힣]+ [전후뒤]")
_POINTS = re.compile(r"(?<![가-힣])(?:이|그|해당) ")
AMONG = ("중", "가운데")


def _meant_by(at: Cursor, label: Token, earlier: list[Token]) -> Subjects:
    """What a label stands for, since 전자 and "이 소재" point back."""
    meant = label
    if label.role in ("former", "latter"):
        order = [each for token in earlier for each in token.members or [token] if each.value] or list(at.context.order)
        meant = order[0 if label.role == "former" else -1] if order else label
    elif label.value is None and label.role == "some":
        pointing = _POINTS.search(at.text, max(0, label.start - 3), label.start + 2)
        named = [each for each in earlier if each.value and each.value != WHOLE]
        if pointing and not named:
            return at.context.labels.together or None
        is_several = at.text.endswith(("두 ", "세 ", "네 "), 0, label.start)
        meant = named[-1] if named and not is_several and (pointing or label.gap.strip()) else label
    subjects: Subjects = meant.value
    return subjects


def _with_none_before(at: Cursor, index: int, own: Token | None) -> Subjects:
    (run, place), order, inherited = at.runs[index], at.context.order, at.context.labels.subjects
    if len(run) == len(order) > 1 and not links.changes_to(at.tokens, run[0]):
        return frozenset(order[place].value)
    after = at.label_after("subject", index)
    if after and after.value:
        return frozenset(after.value) if own or inherited is None else either(inherited, after.value)
    return None if own or (after and after is not at.trailing.get("subject")) else inherited


def subjects_of(at: Cursor, index: int, own: Token | None) -> Subjects:
    """`own` is a subject that the figure describes."""
    named, fresh = at.in_force("subject", index), at.is_fresh("subject")
    if own and own.value:
        return either(own.value, named[-1].value or WHOLE) if fresh else frozenset(own.value)
    if not named:
        return _with_none_before(at, index, own)
    place, subjects = at.last("subject"), _meant_by(at, named[-1], named[:-1])
    if not (fresh and subjects) and (after := at.label_after("subject", index)) and after.value:
        subjects = after.value if subjects is None else subjects | after.value
    gap, metrics = at.tokens[place].gap, at.scope.labels["metric"]
    # In "릴스가 부진해 CPA가 올랐다" the ad is a cause, and the figure may be the campaign's.
    aside = metrics and metrics[-1] > place and not at.is_direct(place, metrics[-1])
    # One word of a name may be meant as the ordinary word, unless it stands where a subject does.
    unclear = named[-1].role == "part" and (_NO_SUBJECT.match(gap) or not at.is_direct(place, index))
    unclear = unclear and not (gap == "에서 " and place + 1 == index)
    if (aside or unclear) and not _TOPIC.match(gap):
        subjects = either(subjects, _meant_by(at, named[-2], []) if len(named) > 1 else at.context.labels.subjects)
    # "전체는 A, 릴스는 B이고 ROAS는 C" may have gone back to the first.
    is_a_part = any(token.gap.lstrip().startswith(AMONG) for token in at.tokens[max(place + 1, index - REACH) : index])
    if len(named) > 1 and named[0].value and not fresh and (is_a_part or at.is_fresh("metric")):
        subjects = either(subjects, named[0].value)
    return subjects


def in_a_row(at: Cursor, index: int, labels: Labels) -> None:
    """Figures in a row, with no list of labels to go by, may be any subject's or any period's."""
    run, place = at.runs[index]
    listed = any(at.tokens[places[-1]].members for places in at.scope.labels.values() if places)
    if len(run) > 1 and not listed and not any(links.changes_to(at.tokens, each) for each in run[:2]):
        outnumbered = place and len(at.subjects) < len(run) and len(labels.metrics or ()) < 2
        labels.subjects = (
            None if outnumbered or UNNAMED in (labels.subjects or ()) else either(labels.subjects, at.subjects)
        )
        labels.also = at.calendar.past


def as_a_group(at: Cursor, index: int, labels: Labels, is_alone: bool) -> None:
    """Says which subjects a figure may be the sum of, and whether it has to hold for each of them."""
    if at.tokens[index].gap.lstrip().startswith(AMONG):
        labels.subjects = either(labels.subjects, WHOLE)
    named = (labels.subjects or WHOLE) - WHOLE - {UNNAMED}
    labels.together = named or at.subjects - WHOLE or at.context.labels.together
    if is_alone and at.is_fresh("subject"):
        place = at.last("subject")
        label, between = at.tokens[place], at.tokens[place : min(index, place + REACH)]
        labels.together = label.value - WHOLE if label.members and label.value else labels.together
        totalled = labels.subjects is None and any(t.kind == "cue" and "total" in t.value for t in between)
        chosen = any(token.kind == "direction" for token in between) or label.gap.lstrip().startswith(AMONG)
        labels.every = not chosen and bool(label.members or (totalled and label.role in ("some", "several")))
