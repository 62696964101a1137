"""What a sentence says that each of its figures is. Where Korean allows two readings, both are kept."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from pallye_agent.contracts.facts import Span
from pallye_agent.contracts.printing import RATES
from pallye_agent.binding import links
from pallye_agent.binding.dates import Calendar, When
from pallye_agent.binding.figures import Figure, scales
from pallye_agent.binding.grounds import UNNAMED, Grounds
from pallye_agent.binding.links import Base
from pallye_agent.binding.sentences import Mark
from pallye_agent.binding.tokens import PER, SLOTS, WHOLE, Slot, Token, lexicon, union

Subjects = frozenset[str | None] | None
_TOPIC = re.compile(r"[’'\"”]?(?: ?(?:소재|키워드|쪽))?(?:에서?)?(?:[은는의도만]|의 경우| ?[:=—-])")
_STATED = re.compile(r"\s*(?:$|[,.;|/·]|입|이[었에고며라다지어야]|였|예|인|임|라|여[서야]|으?로|까지|[와과]|정도|수준|[을를이가] (?:기록|보[였이입여]|찍|달성|나[왔와옵]|됐|되|유지|차지)|[을를이가]? ?[(\[])")
_SIZES = {"두": 2, "세": 3, "네": 4, "다섯": 5}
_HOW_MANY = re.compile(r"(?:상위|[tT][oO][pP]|탑) ?(\d\d?|두|세|네|다섯)")
_LARGEST_TALLY = 99
_RECENT = 12


@dataclass(slots=True)
class Labels:
    """None is any metric, any subject, or the latest period."""

    metrics: frozenset[str] | None = None
    subjects: Subjects = WHOLE | {UNNAMED}
    when: When | None = None
    # Periods that it may also mean.
    also: frozenset[Span] = frozenset()
    # The subjects that it may be the sum of.
    together: frozenset[str | None] = frozenset()
    # Whether it is said of every one of `together`, or of their sum, and not of just one.
    every: bool = False
    # Whether it may be a total over periods.
    summed: bool = False
    # Whether it is the campaign less `together`, and the periods that it leaves out.
    without: bool = False
    except_in: frozenset[Span] = frozenset()
    # The 3 of "상위 3개".
    sizes: frozenset[int] = frozenset()


@dataclass(slots=True)
class Context:
    """What a heading, a table's header or an earlier sentence leaves in force."""

    labels: Labels = field(default_factory=Labels)
    base: Base | None = None
    cues: frozenset[str] = frozenset()
    # In a table, the header names a cell's metric as firmly as a word beside it would.
    is_cell: bool = False
    # The subjects that were last named, in order, for a later "각각".
    order: tuple[Token, ...] = ()


@dataclass(slots=True)
class Direction:
    role: str
    base: Base | None
    # The metrics last named before the word.
    metrics: frozenset[str] | None
    # Whether the figure says by how much.
    sized: bool = False
    # Whether it belongs to another figure, and holds for this one only if this is a change too.
    borrowed: bool = False
    # For "A는 1, B는 2로 B가 높다": which of the subjects just given it is said of.
    of: Subjects = None
    # Whether 더 comes before it, which compares even with no base named.
    is_relative: bool = False


@dataclass(slots=True)
class Claim:
    token: Token
    labels: Labels
    # Whether a metric stands right beside it, and whether the sentence itself gives its period.
    named: bool = False
    dated: bool = False
    # The cues right beside it, and all those of its sentence and context.
    cues: frozenset[str] = frozenset()
    mentioned: frozenset[str] = frozenset()
    base: Base | None = None
    # Its labels, if what looks like a base is its own subject or period after all.
    otherwise: Labels | None = None
    direction: Direction | None = None
    # The figure that it changed from, and whether another changed from it.
    source: "Claim | None" = None
    is_source: bool = False
    # For a source: whether the figure that it changed into is given another period.
    has_own_period: bool = False
    # Whether its base was named for an earlier statement, and may not hold for this one.
    base_is_old: bool = False
    metrics_named: frozenset[str] = frozenset()
    is_cell: bool = False
    # Whether it may be about another subject than the figure before it, though it has the same labels.
    is_listed: bool = False
    cited: bool = False
    mark: Mark | None = None

    @property
    def figure(self) -> Figure:
        figure: Figure = self.token.value
        return figure


@dataclass(slots=True)
class _Scope:
    labels: dict[Slot, list[int]] = field(default_factory=lambda: {slot: [] for slot in SLOTS})
    last_figure: int = -1
    base: Base | None = None
    base_is_old: bool = True

    def copy(self) -> "_Scope":
        return _Scope({slot: list(found) for slot, found in self.labels.items()}, self.last_figure, self.base, self.base_is_old)

    def add(self, slot: Slot, index: int) -> None:
        self.labels[slot] = [*self.labels[slot][-_RECENT:], index]


def _either(first: Subjects, second: Subjects) -> Subjects:
    return None if first is None or second is None else first | second


class SentenceReader:
    def __init__(self, text: str, tokens: list[Token], context: Context, grounds: Grounds, calendar: Calendar) -> None:
        self._text, self._tokens, self._context = text, tokens, context
        self._grounds, self._calendar, self._lexicon = grounds, calendar, lexicon(grounds)
        self._bases = links.bases(tokens)
        self._left_out = links.left_out(tokens)[:3]
        self._own_base = {id(base.figure): base for base in self._bases.values() if base.figure and base.figure.is_base}
        self._runs = {index: (run, place) for run in links.runs(tokens) for place, index in enumerate(run)}
        self._last_figure = max(self._runs, default=-1)
        self._cues = context.cues.union(*(token.value for token in tokens if token.kind == "cue"))
        self._named = frozenset[str]().union(*(t.value for t in tokens if t.kind == "metric" and t.role not in PER))
        trailing = sorted(reversed(tokens[self._last_figure + 1 :]), key=lambda token: token.value is not None)
        self._trailing = {t.kind: t for t in trailing if t.kind in SLOTS and not t.is_base}
        self._all_subjects = frozenset().union(*(t.value for t in tokens if t.kind == "subject" and t.value))
        self._sizes = frozenset(_SIZES.get(size) or int(size) for size in _HOW_MANY.findall(text))
        self.scope = _Scope(base=context.base, base_is_old=not context.is_cell)
        self.claims: dict[int, Claim] = {}

    def _fits(self, metrics: frozenset[str], figure: Figure) -> bool:
        """Whether the figure has the unit of one of these metrics. One with no facts may have any."""
        units = [self._grounds.units.get(metric) for metric in metrics]
        known = [unit for unit in units if unit]
        return not known or any(scales(unit, figure.unit) or scales(unit, figure.unit, True) for unit in known)

    def _is_direct(self, label: int, index: int) -> bool:
        """Whether little but particles and other labels stands between a label and a figure."""
        between = self._tokens[label:index]
        words = sum(len(token.gap.split(" ")[1:-1]) for token in between[:_RECENT])
        apart = any(token.kind == "direction" for token in between) or (self._tokens[label].kind == "metric" and "," in between[0].gap)
        return len(between) < _RECENT and words < 2 and not apart

    def _described(self, index: int) -> dict[Slot, Token]:
        """The labels after a figure that are its own."""
        tokens, found = self._tokens, dict[Slot, Token]()
        last = links.after_brackets(tokens, index)
        if inside := tokens[index + 2 : last]:
            if not any(token.kind in ("figure", "than", "direction") for token in inside):
                return {token.kind: token for token in inside if token.kind in SLOTS}
        elif tokens[index].depth and last + 1 < len(tokens) and tokens[last + 1].kind == "close":
            return found
        first = next((i for i in range(last + 1, min(len(tokens), last + 4)) if tokens[i].kind in SLOTS), None)
        if first is None or any(token.kind == "figure" for token in tokens[last + 1 : first]):
            return found
        link = self._text[tokens[last].end : tokens[first].start]
        labelling_next = not re.search("[,a-z]", tokens[first].gap) and any(i in self._runs for i in range(first + 1, first + 3))
        # "304%는 전주 값" names it, and "700만 원은 메타와 맞춘 값" does not.
        if link in ("은 ", "는 ") and tokens[first].gap[:1] in tuple("와과을를"):
            return found
        if links.DESCRIBES.fullmatch(link) or (link in ("", " ") and not labelling_next):
            for token in tokens[first : first + 3]:
                if token.kind not in SLOTS or token.is_base or token.kind in found or "subject" in found:
                    break
                found[token.kind] = token
                if token.gap.strip() not in ("", "의"):
                    break
        return found

    def _member(self, label: Token, index: int) -> Token:
        """Of a list such as "A와 B", the one at this figure's place in its own list."""
        run, place = self._runs[index]
        size = len(label.members)
        if size and len(run) == size:
            return label.members[place]
        return label.members[place * size // len(run)] if size and label.kind != "period" and len(run) == 2 * size else label

    def _in_force(self, slot: Slot, index: int) -> list[Token]:
        return [self._member(self._tokens[at], index) for at in self.scope.labels[slot]]

    def _is_fresh(self, slot: Slot) -> bool:
        return bool(self.scope.labels[slot]) and self.scope.labels[slot][-1] > self.scope.last_figure

    def _ratios(self, tops: Iterable[str] | None = None, bottoms: Iterable[str] | None = None) -> frozenset[str]:
        """The ratios with one of these above the line and one of those below it. None is any."""
        ratios = ((key, entry.ratio) for key, entry in self._grounds.glossary.metrics.items() if entry.ratio)
        return frozenset(
            key for key, (top, bottom) in ratios if (tops is None or top in tops) and (bottoms is None or bottom in bottoms)
        )

    def _metrics(self, index: int, own: Token | None) -> tuple[frozenset[str] | None, bool]:
        """The metrics that a figure may be of, and whether one is named right beside it."""
        token, figure, named = self._tokens[index], self._tokens[index].value, self._in_force("metric", index)
        direct = self._is_fresh("metric") and self._is_direct(self.scope.labels["metric"][-1], index) and not named[-1].is_base
        verb = self._lexicon.verb.match(self._text, self._tokens[links.after_brackets(self._tokens, index)].end)
        by_verb = self._grounds.glossary.verbs[verb[1].replace(" ", "")] if verb else frozenset()
        if direct and named[-1].role in PER:
            figure.unit = "percent" if named[-1].role == "per_hundred" and figure.unit == "count" else figure.unit
            figure.unit = "multiple" if named[-1].value <= self._ratios(bottoms=["spend"]) and figure.unit.isupper() else figure.unit
            return named[-1].value & self._ratios(tops=by_verb) or named[-1].value, True
        is_size = figure.sign or links.is_size(self._tokens, index)
        if direct and (self._fits(named[-1].value, figure) or is_size):
            return named[-1].value, True
        # "주문은 평균 6만 원" is a ratio with that below the line, and "구매 비율은 2%" one with it above.
        near = by_verb.union(*(label.value for label in named[-1:]))
        implied = self._ratios(self._named, self._named)
        if "average" in self._beside(index):
            implied |= self._ratios(bottoms=None if by_verb else near)
        elif figure.unit == "percent" and not is_size:
            implied |= self._ratios(tops=[metric for metric in near if self._grounds.units.get(metric) == "count"])
        for after in (own and own.value, by_verb):
            if after and self._fits(after, figure):
                return after | (near & self._ratios(tops=after)) | (implied if "average" in self._beside(index) else frozenset()), True
        fitting = [label for label in named if label.value & self._grounds.metrics and self._fits(label.value, figure)]
        if direct:
            return implied.union(named[-1].value, *(label.value for label in fitting)), True
        if by_verb and figure.unit == "percent":
            return implied.union(by_verb, *(label.value for label in named[-1:] if self._is_fresh("metric"))), False
        return self._distant_metrics(index, named, fitting, own, implied)

    def _distant_metrics(
        self, index: int, named: list[Token], fitting: list[Token], own: Token | None, implied: frozenset[str]
    ) -> tuple[frozenset[str] | None, bool]:
        token, figure, inherited = self._tokens[index], self._tokens[index].value, self._context.labels.metrics
        recent = [label for at, label in zip(self.scope.labels["metric"], named, strict=True) if at > self.scope.last_figure]
        restarted = self._is_fresh("subject") or self._is_fresh("period") or len(self._runs[index][0]) > 1
        restarted = restarted or any(label.is_base for label in named[-1:])
        labels = [*recent, *named[-1:], *(fitting if restarted or recent else fitting[-1:]), *filter(None, [own])]
        if not fitting and (after := self._label_after("metric", index)):
            labels.append(after)
        allowed = implied.union(*(label.value for label in labels))
        is_rate = figure.unit in ("percent", "point", "multiple")
        # In "135만 원이 빠져나갔다" a verb that no list holds may name it.
        by_verb = not recent and not _STATED.match(token.gap) and figure.hedge in ("exact", "about")
        by_verb = by_verb and not links.is_size(self._tokens, index) and figure.unit not in ("point", "multiple")
        if by_verb and is_rate and token.gap[:1] in tuple("을를이가만"):
            rates = (metric for metric, unit in self._grounds.units.items() if unit in RATES)
            return allowed.union(rates, inherited or ()) if fitting or inherited else None, False
        if fitting:
            return None if by_verb and token.gap[:1] in tuple("을를이가만") else allowed, False
        if self._context.is_cell and inherited and not labels:
            return inherited, True
        allowed |= inherited or frozenset()
        if (by_verb and not is_rate) or not allowed & self._grounds.metrics or not (is_rate or self._fits(allowed, figure)):
            return None, False
        return allowed, False

    def _subject(self, label: Token, earlier: list[Token]) -> Subjects:
        if label.role in ("former", "latter"):
            order = [each for token in earlier for each in token.members or [token] if each.value] or self._context.order
            return order[0 if label.role == "former" else -1].value if order else None
        if label.value is None and label.role == "some":
            # "이 소재" is the one that was just named.
            pointing = self._text[max(0, label.start - 3) : label.start].strip() in ("이", "그", "해당")
            named = [each for each in earlier if each.value and each.value != WHOLE]
            if pointing and not named:
                return self._context.labels.together or None
            return named[-1].value if named and (pointing or label.gap.strip()) else None
        subjects: Subjects = label.value
        return subjects

    def _label_after(self, slot: Slot, index: int) -> Token | None:
        """A label that follows the last figure, or that follows "으로", as in "48건으로 릴스가 1위"."""
        if self._tokens[index].gap in ("로 ", "으로 ") and index + 1 < len(self._tokens):
            if (following := self._tokens[index + 1]).kind == slot and not following.is_base:
                return following
        return self._trailing.get(slot)

    def _subjects(self, index: int, own: Token | None) -> Subjects:
        named, inherited = self._in_force("subject", index), self._context.labels.subjects
        if own and own.value:
            return _either(own.value, named[-1].value or WHOLE) if self._is_fresh("subject") else own.value
        (run, place), order = self._runs[index], self._context.order
        if not named and len(run) == len(order) > 1 and not links.changes_to(self._tokens, run[0]):
            return frozenset(order[place].value)
        after = self._label_after("subject", index)
        if not named:
            if after and after.value and (own or inherited is None):
                return frozenset(after.value)
            if after and after.value:
                return _either(inherited, after.value)
            return None if own or (after and after is not self._trailing.get("subject")) else inherited
        at, subjects = self.scope.labels["subject"][-1], self._subject(named[-1], named[:-1])
        trailing = None if self._is_fresh("subject") and subjects else after
        if trailing and trailing.value:
            subjects = trailing.value if subjects is None else subjects | trailing.value
        metric = next((i for i in self.scope.labels["metric"] if i > at), None)
        # In "릴스가 부진해 CPA가 올랐다" the ad is a cause, and the figure may be the campaign's.
        aside = metric is not None and not self._is_direct(at, self.scope.labels["metric"][-1])
        # One word of a name may be meant as the ordinary word, unless it stands where a subject does.
        unclear = named[-1].role == "part" and (not self._is_direct(at, index) or self._tokens[at].gap[:1] in tuple("에을를으로보"))
        if (aside or unclear) and not _TOPIC.match(self._tokens[at].gap):
            subjects = _either(subjects, self._subject(named[-2], []) if len(named) > 1 else inherited)
        # "전체는 A, 릴스는 B이고 ROAS는 C" may have gone back to the first.
        if len(named) > 1 and named[0].value and not self._is_fresh("subject") and self._is_fresh("metric"):
            subjects = _either(subjects, named[0].value)
        return subjects

    def resolved(self, when: When, earlier: list[When]) -> When:
        """전주 counts back from the period that was named last, or from the latest."""
        if when.shift is None:
            return when
        anchors = [each.spans for each in (*reversed(earlier), self._context.labels.when) if each and each.spans]
        if abs(when.shift) in (1, 2) and (days := frozenset(s for s in self._context.labels.also if s.days == 1)):
            anchors.insert(len([each for each in earlier if each.spans]), days)
        found = (self._calendar.before(spans, when.shift) for spans in (*anchors[:2], self._calendar.latest))
        return replace(when, spans=when.spans | next(filter(None, found), frozenset()))

    def _periods(self, index: int, own: Token | None, labels: Labels) -> bool:
        named, whens = self._in_force("period", index), list[When]()
        for label in (*named, *filter(None, [own])):
            whens.append(self.resolved(label.value, whens))
        inherited = self._context.labels
        labels.when, labels.also = inherited.when, inherited.also
        if not whens:
            if trailing := self._trailing.get("period"):
                after = self.resolved(trailing.value, [])
                if trailing.gap.strip().startswith("기준") and after.spans and not after.vague:
                    labels.when, labels.also = after, frozenset()
                    return True
                labels.also |= after.spans
            return False
        at, fresh = self.scope.labels["period"][-1] if named else -1, self._is_fresh("period")
        beside = bool(own) or self._is_direct(at, min([index, *(i for i in self._runs_after(at))]))
        before = whens[-2] if len(whens) > 1 else inherited.when
        outer = (before.spans if before else self._calendar.latest) | (inherited.also if len(whens) == 1 else frozenset())
        when = whens[-1]
        if when.vague and not when.days and before and before.days and before.days.days > 1 and (within := self._calendar.narrowed(before, when)).spans:
            when = within if when.spans != self._calendar.past else when
        labels.when, labels.also = when, frozenset()
        # A period that is far from its figure may be that of an event or an action.
        unknown = not when.spans and not when.future and when.shift is None and (not when.days or (when.vague and when.days.days > 1))
        beside = beside and not (when.future and self._tokens[at].gap.startswith(":"))
        if (not beside and (when.vague or when.future)) or unknown or (own and fresh):
            labels.also = outer
        elif not fresh and not own and (len(whens) > 1 or when.shift is not None) and self._is_fresh("metric"):
            labels.also = whens[0].spans if len(whens) > 1 else outer if self._runs_before(at) else frozenset()
        return not labels.also

    def _runs_after(self, at: int) -> list[int]:
        return [i for i in range(at + 1, at + _RECENT) if i in self._runs][:1]

    def _runs_before(self, at: int) -> bool:
        return any(i in self._runs for i in range(at - _RECENT, at))

    def _beside(self, index: int) -> frozenset[str]:
        """The cues in the figure's own phrase."""
        tokens, cues = self._tokens, set[str]()
        for token in reversed(tokens[max(0, index - 5) : index]):
            if token.kind in ("figure", "than", "direction", "close") or len(token.gap.split(" ")) > 2 or "," in token.gap:
                break
            cues |= token.value if token.kind == "cue" else set()
        if index + 1 < len(tokens) and tokens[index + 1].kind == "cue" and tokens[index].gap.strip() in ("", "의"):
            cues |= tokens[index + 1].value - {"daily", "total"}
        elif index + 1 < len(tokens) and tokens[index + 1].kind == "cue" and tokens[index].gap in ("로 ", "으로 "):
            is_verb = tokens[index + 1].gap[:1] in tuple("됩돼합해되")
            cues |= tokens[index + 1].value & {"forecast"} if is_verb else set()
        return frozenset(cues) | (self._context.cues if self._context.is_cell else frozenset())

    def _is_figure(self, index: int, named: bool) -> bool:
        """Dates, list numbers, ranks and counts of things to do are not."""
        token, figure = self._tokens[index], self._tokens[index].value
        run = self._runs[index][0]
        follows = index != run[0] and run[0] in self.claims
        if figure.is_plain_integer:
            before = self._tokens[index - 1] if index else None
            beside = before is not None and before.kind in SLOTS and len(before.gap.strip()) < 2
            slot = self._text[max(0, token.start - 3) : token.start].rstrip('" ').endswith((":", "="))
            return follows or slot or (named and (beside or self._context.is_cell or len(run) > 1))
        if figure.unit == "count" and figure.value <= _LARGEST_TALLY and figure.step >= 0.5 and not follows:
            of_results = figure.text.endswith(("건", "명"))
            counted = self._lexicon.thing_before.search(self._text, max(0, token.start - 12), token.start)
            if index and self._tokens[index - 1].kind == "subject" and self._tokens[index - 1].value and of_results:
                return True
            fitting = named and (of_results or self._context.is_cell or self._counts(index))
            return (fitting and (of_results or not counted)) or (of_results and not counted)
        return not (figure.unit == "percent" and figure.value == 100 and self._lexicon.certain.match(self._text, token.end))

    def _counts(self, index: int) -> bool:
        neighbours = self._tokens[max(0, index - 1) : index + 2]
        metrics = (metric for token in neighbours if token.kind == "metric" for metric in token.value)
        return any(self._grounds.units.get(metric, "count") == "count" for metric in metrics)

    def _claim(self, index: int) -> Claim | None:
        token, own = self._tokens[index], self._described(index)
        base, labels = self._own_base.get(id(token)), Labels()
        own |= base.labels if base else {}
        labels.metrics, named = self._metrics(index, own.get("metric"))
        if base and "metric" in base.labels:
            labels.metrics, named = base.labels["metric"].value, True
        if not self._is_figure(index, named):
            return None
        labels.subjects = self._subjects(index, own.get("subject"))
        dated = self._periods(index, own.get("period"), labels)
        if base:
            self._as_base(base, labels)
        run = self._runs[index][0]
        listed = any(len(self._tokens[found[-1]].members) > 1 for found in self.scope.labels.values() if found)
        if len(run) > 1 and not listed and not any(links.changes_to(self._tokens, i) for i in run[:2]):
            # Nothing says which figure is whose.
            is_open = UNNAMED in (labels.subjects or ()) or (index != run[0] and len(self._all_subjects) < len(run) and len(labels.metrics or ()) < 2)
            labels.subjects = None if is_open else _either(labels.subjects, self._all_subjects)
            labels.also = self._calendar.past
        if token.gap.lstrip().startswith(("중", "가운데")):
            labels.subjects = _either(labels.subjects, WHOLE)
        labels.together = (labels.subjects or frozenset()) - WHOLE - {UNNAMED} or self._all_subjects - WHOLE or self._context.labels.together
        if self._is_fresh("subject") and len(run) == 1 and not token.value.ranged and not base and "subject" not in own:
            at = self.scope.labels["subject"][-1]
            label, between = self._tokens[at], self._tokens[at:index]
            labels.together = label.value - WHOLE if label.members and label.value else labels.together
            totalled = any(t.kind == "cue" and "total" in t.value for t in between)
            chosen = any(t.kind == "direction" for t in between) or label.gap.lstrip().startswith(("중", "가운데"))
            labels.every = not chosen and (bool(label.members) or (totalled and labels.subjects is None and label.role in ("some", "several")))
        labels.summed, labels.sizes = "total" in self._cues, self._sizes
        for label in (label for label in self._left_out if label.start < token.start):
            if label.kind == "period":
                labels.except_in |= label.value.spans
            elif not self._is_fresh("subject") or labels.subjects is None or None in labels.subjects:
                labels.without, labels.together = True, label.value - WHOLE
        claim = Claim(token, labels, named, dated, self._beside(index), self._cues, None if base else self.scope.base)
        claim.metrics_named, claim.base_is_old = self._named, self.scope.base_is_old
        claim.is_cell = self._context.is_cell
        is_change = index != run[0] and links.changes_to(self._tokens, run[run.index(index) - 1] if len(run) < 50 else run[0])
        claim.is_listed = (len(run) > 1 and index != run[0] and not is_change) or self._is_fresh("subject") or bool(own)
        if (doubted := self._bases.get(index)) and doubted.doubtful:
            claim.otherwise = replace(labels)
            self._as_base(doubted, claim.otherwise)
        return claim

    def _as_base(self, base: Base, labels: Labels) -> None:
        if subject := base.labels.get("subject"):
            labels.subjects = subject.value
        if metric := base.labels.get("metric"):
            labels.metrics = metric.value
        if period := base.labels.get("period"):
            earlier = [self._tokens[at].value for at in self.scope.labels["period"]]
            labels.when, labels.also = self.resolved(period.value, earlier), frozenset()
        elif not subject and base.figure:
            labels.also, labels.subjects = self._calendar.past, _either(labels.subjects, WHOLE)

    def _keeps_label(self, token: Token) -> bool:
        """A base's metric is the sentence's too, and so are both labels of "릴스의 전주 CPA보다"."""
        base = next((base for base in self._bases.values() if base.labels.get(token.kind) is token), None)  # type: ignore[call-overload]
        if base and token.kind == "metric":
            return True
        if base is None or self.scope.labels[token.kind]:  # type: ignore[index]
            return False
        both = base.labels.keys() >= {"subject", "period"}
        return (both and token.kind == ("subject" if base.labels["period"].value.shift else "period"))

    def _direct(self, index: int, pending: dict[int, Direction]) -> None:
        token = self._tokens[index]
        # "110달러밖에 늘지 않았다" says that it rose.
        if self._lexicon.denied.match(self._text, token.end) and not self._text.endswith("밖에 ", 0, token.start):
            return
        metrics = self._tokens[self.scope.labels["metric"][-1]].value if self._is_fresh("metric") else None
        for place, holder in enumerate(reversed(links.holders(self._tokens, index))):
            figure = self._tokens[holder]
            if holder == index - 1 and figure.value.hedge in ("over", "under") and token.role in ("higher", "lower"):
                continue
            sized = holder < index and links.is_size(self._tokens, holder)
            base = None if self.scope.base_is_old and token.role not in links.CHANGES and not sized else self.scope.base
            if sized or token.role not in links.ACTIONS:
                is_relative = self._text.endswith("더 ", 0, token.start)
                pending[holder] = Direction(token.role, base, metrics, sized, place > 0, None, is_relative)
        if token.role not in links.CHANGES and self._is_fresh("subject") and not self._is_fresh("metric") and self.claims:
            last, subject = next(reversed(self.claims)), self._tokens[self.scope.labels["subject"][-1]]
            if self._tokens[links.after_brackets(self._tokens, last)].gap.strip(", ") in ("로", "으로") and last not in pending:
                if index - last < 6 and subject.value and subject.gap.lstrip("안 쪽")[:1] in ("이", "가") and not links.ANOTHER_TOPIC.search(subject.gap):
                    pending[last] = Direction(token.role, None, None, of=subject.value)

    def read(self) -> list[Claim]:
        tokens, outer, directions = self._tokens, list[_Scope](), dict[int, Direction]()
        for index, token in enumerate(tokens):
            if index in self._bases:
                self.scope.base, self.scope.base_is_old = self._bases[index], False
            if token.kind == "open":
                outer.append(self.scope.copy())
            elif token.kind == "close" and outer:
                inner, self.scope = self.scope, outer.pop()
                self.scope.last_figure = inner.last_figure
                # A bracket with no figure, as in "성과(5월 11일~17일)", labels what follows.
                for slot in SLOTS if inner.last_figure < links.opening(tokens, index) else ():
                    self.scope.labels[slot] = inner.labels[slot] if index > self._last_figure or not self.claims else self.scope.labels[slot]
                self.scope.base = inner.base if not self.claims else self.scope.base
            elif token.kind in SLOTS:
                if (not token.is_base or self._keeps_label(token)) and not any(token is each for each in self._left_out):
                    self.scope.add(token.kind, index)
            elif token.kind == "cue" and "goal" in token.value and not token.is_base:
                self.scope.base, self.scope.base_is_old = Base(goal=True), False
            elif token.kind == "direction":
                self._direct(index, directions)
                self.scope.base_is_old |= bool(self.claims)
            elif index in self._runs and (claim := self._claim(index)):
                self.claims[index] = claim
                if not token.is_base:
                    # A metric that this figure took from after it is not the next one's.
                    takes = index + 1 < len(tokens) and tokens[index + 1].kind == "metric" and claim.labels.metrics == tokens[index + 1].value
                    self.scope.last_figure = index + (takes and not self._is_fresh("metric") and claim.named)
        self._link(directions)
        return list(self.claims.values())

    def _link(self, directions: dict[int, Direction]) -> None:
        tokens, following, reference = self._tokens, None, None
        for index in reversed(range(len(tokens))):
            token, claim = tokens[index], self.claims.get(index)
            if token.kind == "reference":
                together = reference and not token.gap.strip() and tokens[index + 1].kind == "reference"
                reference = (token.value or reference[0], token.role or reference[1]) if reference and together else (token.value, token.role)
            if claim is None:
                continue
            claim.cited, claim.mark = (reference[0], reference[1] or None) if reference else (False, None)
            claim.direction = directions.get(index)
            # In "CPA는 12%, CPC는 5% 올랐다" one verb serves both.
            if not claim.direction and following and following.direction and token.gap.strip() in (",", "와", "과"):
                claim.direction = replace(following.direction, borrowed=True, sized=False, metrics=None)
            if (target := self.claims.get(links.changes_to(tokens, index) or -1)) and not token.is_base:
                target.source, claim.is_source = claim, True
                claim.has_own_period = claim.dated and claim.labels.when != target.labels.when
            elif following and following.direction and following.direction.sized:
                claim.is_source = links.starts_a_change(tokens, index)
            following = claim
