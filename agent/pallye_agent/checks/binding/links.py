"""How the tokens of a sentence hang together: what is compared with what, lists of figures, and directions.

Korean puts a label before its figure and a verb after it, so these go by position and by particles alone.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from pallye_agent.checks.binding.lexicon import ADNOMINAL, SLOTS, Slot
from pallye_agent.checks.binding.tokens import Token

_WITHIN_PHRASE = re.compile(
    r"[ ‘’'\"“”]*(?:의|인|이?던|였던|이었던)? ?(?:[가-힣]{0,3}[^\W은는이가도을를로고며데서면] ?){0,2}[’'\"”]? ?"
)
_WITHIN_OBJECT = re.compile(r"[’'\"”]?(?: [가-힣]{1,3})?[을를만은는]? ?")
_SHARE_OF = re.compile(r"[’'\"”]?(?: ?소재| ?키워드)?(?:의| ?중| ?가운데|에서) (?:[가-힣]{1,3} )?")
_LISTED = re.compile(r"(?:이|이었|였)?(?: ?(?:,|와|과|고|이?랑|·|/|대|vs\.?|및|그리고|에서|부터|~|-|[을를] 거쳐))* ?")
_FROM = re.compile(r" ?(?:수준|선|정도|대)?(?:에서|부터|[을를] 거쳐|(?:이었|였|이)(?:던|다가))")
# A word with one of these particles starts another statement, about something that is no metric.
ANOTHER_TOPIC = re.compile(
    r" (?!많이|밖에|같이|없이|가까이|차이가|정도|만큼)[가-힣]*[가-힣][이가은는도을를] |효율|성과|반응"
)
_TO_A_LEVEL = re.compile(
    r" ?(?:대|선|수준|정도|안팎|가까이|아래|밑|위|이하|미만)?(?:으?로|까지|이[고며라어었]|인|였|에|,)"
)
# After these a figure's clause has ended.
CLAUSE_END = re.compile(r"뿐?(?:이|이었|였)?(?:[라니고며]|어서|여서|인데|는데|지만|으[니나])")
# A figure that describes the label after it: "21,450원의 CPA", "300만 원을 쓴 릴스", "304%는 전주".
DESCRIBES = re.compile(
    rf"[가-힣]{{0,3}}(?: [가-힣]{{1,5}}(?<![이가])){{0,2}}(?:(?<=[^면만])(?<={ADNOMINAL})|의|짜리) [‘'\"“]?"
)
ACTIONS = frozenset({"raised", "cut"})
CHANGES = frozenset({"up", "down", "improved", "worsened"}) | ACTIONS


@dataclass(slots=True)
class Base:
    """What a figure is compared with: the 전주 of "전주보다", or the 목표 280% of "목표 280% 대비"."""

    labels: dict[Slot, Token] = field(default_factory=dict)
    figure: Token | None = None
    goal: bool = False
    average: bool = False
    # "리뷰 모음의 45%" may also be that ad's own rate.
    doubtful: bool = False
    # Whether the figure is a percentage of it, as in "8월 매출의 45%".
    is_total: bool = False


def opening(tokens: list[Token], index: int) -> int:
    """Return the index of the bracket that closes at `index`, or `index` itself if it is too long or never opened."""
    inside = range(index - 1, max(-1, index - 30), -1)
    return next((i for i in inside if tokens[i].kind == "open" and tokens[i].depth == tokens[index].depth), index)


def after_brackets(tokens: list[Token], index: int) -> int:
    """Return the index that closes a bracket straight after the token at `index`, or `index` if there is none."""
    if index + 1 < len(tokens) and tokens[index + 1].kind == "open" and not tokens[index].gap.strip():
        ahead = range(index + 2, min(len(tokens), index + 30))
        return next((i for i in ahead if tokens[i].kind == "close" and tokens[i].depth == tokens[index].depth), index)
    return index


def _phrase_ending_at(tokens: list[Token], last: int) -> tuple[Base, list[Token]]:
    """Parse a base and its tokens back from `last`: figure, metric, subject and period, up to a topic particle."""
    base, taken, index = Base(), list[Token](), last
    while index >= 0 and len(taken) < 12:
        token = tokens[index]
        if (
            token.kind == "figure"
            and taken
            and not base.figure
            and token.gap.strip() in ("인", "의", "이던", "였던", "이었던")
        ):
            base.figure = token
            return base, [*taken, token]
        if index != last and not _WITHIN_PHRASE.fullmatch(token.gap):
            break
        group = tokens[opening(tokens, index) : index + 1] if token.kind == "close" else [token]
        whose = base.labels.keys() - {"metric"}
        if base.figure and any(each.kind == "figure" for each in group):
            break
        if token.kind in base.labels or (token.kind in ("figure", "metric") and (whose or base.goal)):
            break
        if token.kind in ("than", "direction", "arrow", "open", "reference") or (token.kind == "figure" and taken):
            break
        # In "리뷰 모음 전주 대비", the last label alone is what is compared with.
        if token.kind in SLOTS and (whose or base.goal) and not (base.figure or "metric" in base.labels):
            break
        for each in group:
            if each.kind in SLOTS:
                base.labels.setdefault(each.kind, each)
            elif each.kind == "figure":
                base.figure = each
            if each.kind == "cue" and "average" in each.value and index == last:
                base.average = True
            base.goal |= each.kind == "cue" and "goal" in each.value
        taken += group
        index -= len(group)
    return base, taken


def bases(tokens: list[Token]) -> dict[int, Base]:
    """Return each base of comparison by the token index from which it applies, and set `is_base` on its tokens."""
    found: dict[int, Base] = {}
    for index, token in enumerate(tokens):
        if token.kind not in ("figure", "direction", "than") and token.role != "against":
            continue
        before = tokens[index - 1]
        is_part = token.kind == "figure" and token.value.unit in ("percent", "multiple")
        is_object = token.kind == "direction" and token.role not in CHANGES and before.gap in ("을 ", "를 ", "에 ")
        if token.role == "against":
            found[index], taken = Base({"period": token}), [token]
        elif not index:
            continue
        elif is_object and before.kind in ("subject", "period", "close", "cue"):
            # As in "릴스를 앞섰다" and "6월에 못 미친다".
            if before.kind == "period" and before.gap == "에 " and token.end - token.start < 3:
                continue
            found[index], taken = _phrase_ending_at(tokens, index - 1)
        elif token.kind == "than":
            known = _WITHIN_PHRASE.fullmatch(before.gap)
            found[index], taken = _phrase_ending_at(tokens, index - 1) if known else (Base(), [])
        elif token.kind == "figure" and token.value.sign and before.kind == "period" and before.value.shift:
            found[index], taken = Base({"period": before}), [before]
        elif is_part and not before.is_base and before.kind != "than" and _SHARE_OF.fullmatch(before.gap):
            # "A에서 45%로" is a change, and "릴스의 117%를 앞섰다" gives that ad's own value.
            is_outdone = token.gap[:1] in tuple("을를") and any(
                t.role == "better" for t in tokens[index + 1 : index + 2]
            )
            if is_outdone or (before.kind == "figure" and before.gap.startswith("에서")):
                continue
            found[index], taken = _phrase_ending_at(tokens, index - 1)
            found[index].doubtful = token.value.unit == "percent" and not token.value.fraction
            found[index].is_total = token.value.unit == "percent" and "metric" in found[index].labels
        else:
            continue
        for each in taken:
            each.is_base = True
    return found


def left_out(tokens: list[Token]) -> list[Token]:
    """The subjects and periods that are taken out of a total, as in "금요일을 뺀 지난주"."""
    return [
        label
        for label, cue in pairwise(tokens)
        if label.kind in ("subject", "period") and label.value and cue.kind == "cue" and "without" in cue.value
        if _WITHIN_OBJECT.fullmatch(label.gap)
    ]


def labelled(tokens: list[Token], kinds: tuple[Slot, ...]) -> Iterator[frozenset[Any]]:
    """Yield the subjects or the periods that each label stands for, skipping generic words such as 소재 or 최근."""
    for token in tokens:
        if token.kind == "subject" in kinds and token.value:
            yield token.value
        elif token.kind == "period" in kinds and (token.value.days or token.value.future or not token.value.vague):
            yield token.value.spans


def narrows(tokens: list[Token]) -> bool:
    """Whether some subjects or days are picked out, by a list, a threshold or a word such as 빼고."""
    return any(
        (token.kind == "figure" and token.value.hedge in ("over", "under"))
        or (token.kind == "cue" and "without" in token.value)
        or (token.kind == "subject" and token.members)
        for token in tokens
    )


def runs(tokens: list[Token]) -> dict[int, tuple[list[int], int]]:
    """Group figures that follow each other with no label between, as in "각각 1, 2" and "1 → 2".

    Returns, by the index of each figure, the indices of its run and its place among them.
    """
    found: dict[int, tuple[list[int], int]] = {}
    continues: dict[int, list[int]] = {}
    for index, token in enumerate(tokens):
        if token.kind != "figure" or token.value.unit == "other":
            continue
        run = continues.get(index)
        if run is None or tokens[run[-1]].value.unit not in (token.value.unit, "bare") or token.value.ranged:
            run = []
        found[index] = run, len(run)
        run.append(index)
        last = after_brackets(tokens, index)
        last += (
            last + 1 < len(tokens) and tokens[last + 1].kind in ("arrow", "reference") and not tokens[last].gap.strip()
        )
        is_followed = last + 1 < len(tokens) and tokens[last + 1].kind == "figure"
        if is_followed and _LISTED.fullmatch(tokens[last].gap.replace("약 ", "")):
            continues[last + 1] = run
    return found


def changes_to(tokens: list[Token], index: int) -> int | None:
    """Return the index of the figure that the one at `index` changes into, as in "A → B" and "A에서 지난주 B로"."""
    figure, last = tokens[index].value, after_brackets(tokens, index)
    last += last + 1 < len(tokens) and tokens[last + 1].kind == "reference" and not tokens[last].gap.strip()
    arrow = last + 1 < len(tokens) and tokens[last + 1].kind == "arrow"
    if figure.ranged or not (arrow or _FROM.match(tokens[last].gap)):
        return None
    for ahead in range(last + 1, min(len(tokens), last + 9)):
        token = tokens[ahead]
        if token.kind == "figure" and token.depth <= tokens[index].depth:
            if any(each.kind == "cue" and "without" in each.value for each in tokens[ahead + 1 : ahead + 2]):
                return None
            if figure.unit in (token.value.unit, "bare") and (arrow or not is_size(tokens, ahead)):
                return ahead
    return None


def starts_a_change(tokens: list[Token], index: int) -> bool:
    """Whether the figure is where a change starts from, as in "2.4%에서 0.5%p 내렸다"."""
    return bool(_FROM.match(tokens[index].gap)) and not tokens[index].value.ranged


def is_size(tokens: list[Token], index: int) -> bool:
    """Whether a figure says by how much, as in "12% 올랐다", and not to where, as in "12%로 올랐다"."""
    last = after_brackets(tokens, index)
    following = [token for token in tokens[last + 1 : last + 3] if token.kind != "close"][:2]
    if following and following[0].kind == "metric" and tokens[last].gap == "의 " and following[0].gap == " ":
        return len(following) > 1 and following[1].kind == "direction"
    if following and following[0].kind == "cue" and "difference" in following[0].value:
        del following[0]
    gap = tokens[last].gap or (tokens[last + 1].gap if following and tokens[last + 1].kind == "close" else "")
    is_level = _TO_A_LEVEL.match(gap) or ANOTHER_TOPIC.search(gap)
    return bool(following) and following[0].kind == "direction" and len(gap) < 9 and not is_level


def holders(tokens: list[Token], index: int) -> list[int]:
    """Return the indices of the figures that the direction word at `index` is about, the nearest first."""
    direction, found, compared, listed = tokens[index], list[int](), False, index
    describes_a_subject = direction.gap == " " and [t.kind for t in tokens[index + 1 : index + 2]] == ["subject"]
    for back in range(index - 1, max(-1, index - 30), -1):
        token = tokens[back]
        # "효율이 나빠졌다" is about the figure before it, and "효율이 나빠진 릴스" is not.
        is_verdict = direction.role in ("improved", "worsened") and not describes_a_subject
        if not is_verdict and ANOTHER_TOPIC.search(token.gap):
            break
        if token.kind == "cue" and not token.is_base and token.gap.startswith(("을", "를")):
            break
        # In "A(1%)나 B(2%)보다" both are what it is compared with.
        if compared and token.kind == "close" and token.gap.strip() in ("나", "이나", "와", "과", "·"):
            listed = opening(tokens, back) - 1
        if token.is_base or back >= listed:
            compared = True
            continue
        # "A이고 B보다 낮다" goes on about the same value, and "A이고 B보다 낫다" may be about anything.
        goes_on = compared and direction.role not in ("better", "worse")
        if token.kind == "figure" and not goes_on and CLAUSE_END.match(tokens[after_brackets(tokens, back)].gap):
            return found
        if token.kind == "figure" and token.value.unit != "other":
            found.append(back)
        # "12%의 CPA 하락" has its metric in between.
        is_between = (
            token.kind == "metric" and back and tokens[back - 1].kind == "figure" and tokens[back - 1].gap == "의 "
        )
        if (
            token.depth <= direction.depth
            and token.kind in ("figure", "direction", "metric", "subject")
            and not is_between
        ):
            break
    if not found and index + 1 < len(tokens) and len(direction.gap.split()) <= 2 and "," not in direction.gap:
        following = index + 1 + (tokens[index + 1].kind == "cue" and index + 2 < len(tokens))
        # In "전주보다 줄어든 릴스 매출 130만 원" it describes what is named after it.
        describes = DESCRIBES.fullmatch(direction.gap) and (compared or tokens[following].kind == "metric")
        while describes and following < min(index + 5, len(tokens) - 1) and tokens[following].kind in (*SLOTS, "open"):
            following += 1
        found = [following] if tokens[following].kind == "figure" else []
    return found
