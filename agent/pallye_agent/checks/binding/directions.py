"""Which figures a word for up or down is about."""

from collections.abc import Collection, Iterator

from pallye_agent.checks.binding import links
from pallye_agent.checks.binding.claims import Direction
from pallye_agent.checks.binding.cursor import Cursor


def _says_by_how_much(at: Cursor, holder: int) -> bool:
    """The words "목표를 54원 넘겼다" do, and "2만 원을 넘겼다" says only that it is more."""
    has_base = at.scope.base is not None and not at.scope.base_is_old
    return at.tokens[holder].gap == " " and has_base and at.tokens[holder - 1].gap[:1] in tuple("을를에")


def _is_a_gap(at: Cursor, holder: int) -> bool:
    """In "차이가 5%p로 크다" it is the gap that is large, whichever value is higher."""
    topic = at.tokens[holder - 1]
    return holder > 0 and topic.kind == "cue" and "difference" in topic.value and topic.gap[:1] in tuple("이가은는도")


def _of_a_subject(at: Cursor, index: int, last: int) -> Direction | None:
    """As in "A는 1, B는 2로 B가 높다"."""
    if index - last >= 6 or not at.is_fresh("subject") or at.is_fresh("metric"):
        return None
    subject, link = at.tokens[at.last("subject")], at.tokens[links.after_brackets(at.tokens, last)].gap
    is_subject = subject.gap.lstrip("안 쪽")[:1] in ("이", "가") and not links.ANOTHER_TOPIC.search(subject.gap)
    fits = subject.value and is_subject and link.strip(", ") in ("로", "으로")
    return Direction(at.tokens[index].role, None, None, of=subject.value) if fits else None


def directions_at(at: Cursor, index: int, taken: Collection[int]) -> Iterator[tuple[int, Direction]]:
    """By the place of each figure. `taken` are the figures that have one already."""
    token, scope, text = at.tokens[index], at.scope, at.text
    # "110달러밖에 늘지 않았다" says that it rose.
    denied = at.lexicon.denied.match(text, token.end) and not text.endswith("밖에 ", 0, token.start)
    if denied or at.lexicon.superlative.search(text, max(0, token.start - 4), token.start):
        return
    metrics = at.tokens[at.last("metric")].value if at.is_fresh("metric") else None
    is_change = token.role in links.CHANGES
    for place, holder in enumerate(reversed(links.holders(at.tokens, index))):
        figure = at.tokens[holder].value
        if holder == index - 1 and figure.hedge in ("over", "under") and token.role in ("higher", "lower"):
            if not _says_by_how_much(at, holder):
                continue
            figure.hedge = "exact"
        sized = holder < index and links.is_size(at.tokens, holder)
        if not sized and (
            _is_a_gap(at, holder) or (holder < index and not place and links.starts_a_change(at.tokens, holder))
        ):
            continue
        base = scope.base if is_change or sized or not scope.base_is_old else None
        if sized or token.role not in links.ACTIONS:
            is_relative = text.endswith("더 ", 0, token.start)
            yield holder, Direction(token.role, base, metrics, sized, borrowed=place > 0, is_relative=is_relative)
    last = scope.last_figure
    if not is_change and last in at.runs and last not in taken and (found := _of_a_subject(at, index, last)):
        yield last, found
