"""Parsing one sentence into claims. Where Korean allows two readings, both are kept."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from pallye_agent.checks.binding import links
from pallye_agent.checks.binding.claims import Claim, Direction, Labels, either
from pallye_agent.checks.binding.cursor import Cursor, Scope
from pallye_agent.checks.binding.figures import Figure
from pallye_agent.checks.binding.lexicon import SLOTS, WHOLE
from pallye_agent.checks.binding.links import Base
from pallye_agent.checks.binding.resolution import as_a_group, in_a_row, metrics_of, resolved, set_period, subjects_of
from pallye_agent.checks.binding.tokens import PER, Token


def _says_by_how_much(at: Cursor, holder: int) -> bool:
    """Whether the figure is a margin, as in "목표를 54원 넘겼다", and not a threshold, as in "2만 원을 넘겼다"."""
    has_base = at.scope.base is not None and not at.scope.base_is_old
    return at.tokens[holder].gap == " " and has_base and at.tokens[holder - 1].gap[:1] in tuple("을를에")


def _is_a_gap(at: Cursor, holder: int) -> bool:
    """Whether the figure is a gap, as in "차이가 5%p로 크다", where 크다 does not say which value is higher."""
    topic = at.tokens[holder - 1]
    return holder > 0 and topic.kind == "cue" and "difference" in topic.value and topic.gap[:1] in tuple("이가은는도")


def _of_a_subject(at: Cursor, index: int, last: int) -> Direction | None:
    """Return the direction if it is said of a subject after the figures, as in "A는 1, B는 2로 B가 높다"."""
    if index - last >= 6 or not at.is_fresh("subject") or at.is_fresh("metric"):
        return None
    subject, link = at.tokens[at.last("subject")], at.tokens[links.after_brackets(at.tokens, last)].gap
    is_subject = subject.gap.lstrip("안 쪽")[:1] in ("이", "가") and not links.ANOTHER_TOPIC.search(subject.gap)
    fits = subject.value and is_subject and link.strip(", ") in ("로", "으로")
    return Direction(at.tokens[index].role, None, None, of=subject.value) if fits else None


def directions_at(at: Cursor, index: int, taken: Collection[int]) -> Iterator[tuple[int, Direction]]:
    """Yield (figure index, direction) for the direction word at `index`. `taken` figures already have one."""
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


_SIZES = {"두": 2, "세": 3, "네": 4, "다섯": 5}
_HOW_MANY = re.compile(r"(?:상위|[tT][oO][pP]|탑) ?(\d\d?|두|세|네|다섯)")
_ALL_OF = re.compile(
    r"(?<![가-힣\d])(\d|두|세|네|다섯)개? [가-힣]{2,8} (?:[가-힣]+ ){0,2}?(?:모두|다 |전부|합[쳐치친하한해계산]|묶)"
)
_LARGEST_TALLY = 99
_CONFIDENCES = (80, 90, 95, 99, 100)


def _is_small_count(figure: Figure) -> bool:
    return figure.unit == "count" and figure.value <= _LARGEST_TALLY and figure.step >= 0.5


def _is_certainty(figure: Figure) -> bool:
    """Whether it could say how sure something is, as the 95% of "95% 확신" does."""
    return figure.unit == "percent" and figure.value in _CONFIDENCES and not figure.ranged


def _cite(tokens: list[Token], claims: Mapping[int, Claim]) -> None:
    """Give each claim the citation or mark that comes next after it. `claims` are by the index of their token."""
    cited, mark, following = False, None, None
    for index in reversed(range(len(tokens))):
        token = tokens[index]
        if token.kind == "reference":
            joined = following == "reference" and not token.gap.strip()
            cited, mark = token.value or (joined and cited), token.mark or (mark if joined else None)
        elif index in claims:
            claims[index].cited, claims[index].mark = cited, mark
        following = token.kind


def unlabelled_claims(tokens: list[Token]) -> list[Claim] | None:
    """The claims of a sentence that is checked on values alone, or None if it has to be parsed all the same.

    Labels still decide whether a number is a figure at all, and whether it is a rate, a change or a forecast.
    """
    claims = {}
    for index, token in enumerate(tokens):
        if token.kind == "figure":
            figure = token.value
            if figure.is_plain_integer or _is_small_count(figure) or figure.text[-1] == "개" or _is_certainty(figure):
                return None
            if figure.unit != "other":
                claims[index] = Claim(token, Labels())
        elif (
            token.kind == "direction"
            or token.role in PER
            or (token.kind == "period" and token.value.future)
            or (token.kind == "cue" and "forecast" in token.value)
        ):
            return None
    _cite(tokens, claims)
    return list(claims.values())


def _group_sizes(at: Cursor) -> tuple[frozenset[tuple[int, str]], int | None]:
    """Return the sentence's `Labels.tops` and `Claim.counted`."""
    sizes = [_SIZES.get(size) or int(size) for size in _HOW_MANY.findall(at.text)[:3]]
    tops = frozenset((size, metric) for size in sizes for metric in ("", *at.metrics))
    return tops, (_SIZES.get(counted[1]) or int(counted[1])) if (counted := _ALL_OF.search(at.text)) else None


class Parser:
    def __init__(self, at: Cursor) -> None:
        self._at, self._tokens = at, at.tokens
        self._left_out = links.left_out(at.tokens)[:3] if "without" in at.cues else []
        self._base_of: dict[int, Base] = {}
        for base in at.bases.values():
            self._base_of |= dict.fromkeys(map(id, (base.figure, *base.labels.values())), base)
        self._tops, self._counted = _group_sizes(at) if at.runs and at.ctx.facts else (frozenset(), None)
        self._claims: dict[int, Claim] = {}
        self._directions: dict[int, Direction] = {}

    def _follows_a_thing(self, token: Token) -> bool:
        return bool(self._at.lexicon.thing_before.search(self._at.text, max(0, token.start - 12), token.start))

    def _is_a_result(self, index: int, named: bool) -> bool:
        """Whether a small count is of results, and not of things to do or things that exist."""
        at, token = self._at, self._tokens[index]
        of_results, before = token.value.text.endswith(("건", "명")), self._tokens[index - 1] if index else token
        goes_on = token.value.text.endswith("회") and at.scope.labels["metric"] and before.gap == " "
        if (of_results and named) or ((of_results or goes_on) and before.kind == "subject" and before.value):
            return True
        if self._follows_a_thing(token):
            return False
        metrics = (
            m for each in self._tokens[max(0, index - 1) : index + 2] if each.kind == "metric" for m in each.value
        )
        counts = any(at.ctx.units.get(metric, "count") == "count" for metric in metrics)
        return of_results or (named and (at.context.is_cell or counts))

    def _is_figure(self, index: int, named: bool) -> bool:
        """Whether a number has to be bound. Dates, list numbers, ranks and counts of things to do need not be."""
        at, token, figure = self._at, self._tokens[index], self._tokens[index].value
        run, place = at.runs[index]
        if place and run[0] in self._claims:
            return True
        if figure.is_plain_integer:
            before = self._tokens[index - 1] if index else token
            beside = before.kind in SLOTS and len(before.gap.strip()) < 2
            in_a_slot = at.text[max(0, token.start - 3) : token.start].rstrip('" ').endswith((":", "="))
            return in_a_slot or (named and (beside or at.context.is_cell or len(run) > 1))
        if _is_small_count(figure):
            return self._is_a_result(index, named)
        if figure.text.endswith("개"):
            metrics = at.in_force("metric", index)[-1:]
            is_counted = not metrics or any(at.ctx.units.get(m, "count") == "count" for m in metrics[0].value)
            return named and is_counted and not self._follows_a_thing(token)
        return not (_is_certainty(figure) and at.lexicon.certain.match(at.text, token.end))

    def _as_base(self, base: Base, labels: Labels) -> None:
        at = self._at
        if subject := base.labels.get("subject"):
            labels.subjects = subject.value
        if metric := base.labels.get("metric"):
            labels.metrics = metric.value
        if period := base.labels.get("period"):
            earlier = [self._tokens[place] for place in at.scope.labels["period"]]
            labels.when, labels.also = resolved([*earlier, period], at.context.labels, at.calendar)[-1], frozenset()
        elif not subject and base.figure:
            labels.also, labels.subjects = at.calendar.past, either(labels.subjects, WHOLE)

    def _take_out(self, token: Token, labels: Labels) -> None:
        for label in (label for label in self._left_out if label.start < token.start):
            if label.kind == "period":
                labels.except_in |= label.value.spans
            elif not self._at.is_fresh("subject") or labels.subjects is None or None in labels.subjects:
                labels.without, labels.together = True, label.value - WHOLE

    def _claim(self, index: int) -> Claim | None:
        at, token, labels = self._at, self._tokens[index], Labels()
        base, (run, place) = self._base_of.get(id(token)), at.runs[index]
        own = at.described(index) | base.labels if base else at.described(index)
        labels.metrics, named = metrics_of(at, index, own.get("metric"))
        named = named or bool(base and "metric" in base.labels)
        if not self._is_figure(index, named):
            return None
        claim = Claim(token, labels, named, cues=at.cues_beside(index), mentioned=at.cues)
        claim.dated = set_period(at, index, own.get("period"), labels)
        # Text has no subjects or periods to tell apart.
        if not at.ctx.facts:
            return claim
        labels.subjects = subjects_of(at, index, own.get("subject"))
        if base:
            self._as_base(base, labels)
        in_a_row(at, index, labels)
        as_a_group(at, index, labels, is_alone=len(run) == 1 and not (token.value.ranged or base or "subject" in own))
        is_chosen = claim.dated and labels.when and labels.when.spans
        labels.summed, labels.tops = bool(at.cues & {"total", "average"}) and not is_chosen, self._tops
        self._take_out(token, labels)
        claim.base, claim.base_is_old = None if base else at.scope.base, at.scope.base_is_old
        claim.metrics_named, claim.is_cell = at.metrics, at.context.is_cell
        claim.counted = None if base or len(run) > 1 else self._counted
        follows = place and not links.changes_to(self._tokens, run[place - 1])
        claim.is_listed = bool(follows or own or at.is_fresh("subject"))
        if (doubted := at.bases.get(index)) and doubted.doubtful:
            claim.otherwise = replace(labels)
            self._as_base(doubted, claim.otherwise)
        return claim

    def _stays_in_force(self, token: Token) -> bool:
        """Whether a label applies to later figures. Of a base, only its metric and 릴스 in "릴스의 전주 CPA보다" do."""
        if not token.is_base:
            is_absent = token.kind == "metric" and token.gap.startswith(" 없")
            return not is_absent and not (self._left_out and any(token is each for each in self._left_out))
        if (base := self._base_of.get(id(token))) is None or token.kind == "metric":
            return base is not None
        if base.is_total and token.kind == "period" and token.value.shift is None:
            return not any(self._at.scope.labels[slot] for slot in ("metric", "period"))
        if not base.labels.keys() >= {"subject", "period"}:
            return False
        kept = "subject" if base.labels["period"].value.shift else "period"
        return token.kind == kept and not any(places for slot, places in self._at.scope.labels.items() if slot == kept)

    def _close(self, index: int, outer: Scope) -> None:
        """Leave a bracket's scope. Its labels carry on only if it has no figure, as in "성과(5월 11일~17일)"."""
        inner, self._at.scope = self._at.scope, outer
        outer.last_figure = inner.last_figure
        leads = index > self._at.last_figure or (index + 1 in self._at.runs and self._tokens[index].gap == " ")
        if inner.last_figure < links.opening(self._tokens, index) and (leads or not self._claims):
            outer.labels = inner.labels
        outer.base = outer.base if self._claims else inner.base

    def _add(self, index: int, claim: Claim) -> None:
        at, following = self._at, self._tokens[index + 1 : index + 2]
        self._claims[index] = claim
        if not claim.token.is_base:
            # A metric that this figure took from after it is not the next one's.
            took = claim.named and not at.is_fresh("metric") and [t.value for t in following] == [claim.labels.metrics]
            at.scope.last_figure = index + 1 if took else index

    def _link(self) -> None:
        """Set each claim's direction and the figure that it changes into, right to left."""
        tokens = self._tokens
        following: Claim | None = None
        for index, claim in reversed(self._claims.items()):
            token = claim.token
            inherited = None if token.value.sign or token.is_base else self._at.context.direction
            claim.direction = self._directions.get(index) or inherited
            shared = following.direction if following else None
            # In "CPA는 12%, CPC는 5% 올랐다" one verb serves both.
            if shared and not claim.direction and token.gap.strip() in (",", "와", "과"):
                claim.direction = replace(shared, borrowed=True, sized=False, metrics=None)
            if following and not token.is_base and (target := self._claims.get(links.changes_to(tokens, index) or -1)):
                target.source, claim.is_source = claim, True
                claim.has_own_period = claim.dated and claim.labels.when != target.labels.when
            elif shared and shared.sized:
                claim.is_source = links.starts_a_change(tokens, index)
            following = claim

    def claims(self) -> list[Claim]:
        at = self._at
        outer: list[Scope] = []
        for index, token in enumerate(self._tokens):
            if index in at.bases:
                at.scope.base, at.scope.base_is_old = at.bases[index], False
            if token.kind in SLOTS:
                if self._stays_in_force(token):
                    at.scope.add(token.kind, index)
            elif index in at.runs:
                if claim := self._claim(index):
                    self._add(index, claim)
            elif token.kind == "open":
                outer.append(at.scope.copy())
            elif token.kind == "close" and outer:
                self._close(index, outer.pop())
            elif token.kind == "cue" and "goal" in token.value and not token.is_base:
                at.scope.base, at.scope.base_is_old = Base(goal=True), False
            elif token.kind == "direction":
                self._directions.update(list(directions_at(at, index, self._directions)))
                at.scope.base_is_old |= bool(self._claims)
        if self._claims:
            _cite(self._tokens, self._claims)
            self._link()
        return list(self._claims.values())
