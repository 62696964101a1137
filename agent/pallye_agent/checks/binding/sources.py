"""What an answer may rest on: the facts and the text of its evidence, and the user's words."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import islice
from operator import attrgetter
from typing import TYPE_CHECKING, Literal

from pallye_agent.checks.binding.dates import Calendar
from pallye_agent.checks.binding.figures import Figure, conversions, numbers, scales
from pallye_agent.checks.binding.glossary import Glossary, shipped_glossary
from pallye_agent.checks.binding.subjects import SubjectNames, subject_names
from pallye_agent.contracts.evidence import Evidence
from pallye_agent.contracts.facts import ALL_CLICKS, CALCULATED, Fact, Span
from pallye_agent.contracts.printing import RATES
from pallye_agent.contracts.text import normalise

if TYPE_CHECKING:
    from pallye_agent.checks.check import Check

# Work for one figure is bounded, so that the cost of an answer grows only with its length.
MOST_CANDIDATES = 400
_MOST_NAMES = 500
# Among a figure's subjects when the text names none. It is the campaign, or the one subject that has such a fact.
UNNAMED = ""
_MARK = re.compile(r"\d+%")
_METRIC_BEFORE = re.compile(r"([A-Za-z]+) $")


@dataclass(slots=True)
class Quantity:
    """A fact of the evidence, or a value that was worked out from some."""

    metric: str
    subject: str | None
    span: Span | None
    value: float
    unit: str
    evidence: str
    fact: Fact | None = None
    # For the reader, if it was worked out.
    working: str = ""
    view: Literal["plain", "share", "daily"] = "plain"
    # For a sum: whose values it holds, and how many.
    parts: frozenset[str | None] = frozenset()
    terms: int = 1
    # How many days of the period have data, if not all do.
    counted_days: int | None = None


@dataclass(slots=True)
class Quote:
    """A figure found in the user's words, or in evidence text that has no fact for it."""

    figure: Figure
    line: str


_value = attrgetter("figure.value")


class Quotes:
    def __init__(self, quotes: Iterable[Quote]) -> None:
        self.all = list(quotes)
        self._by_unit: dict[str, list[Quote]] = {}
        for quote in sorted(self.all, key=_value):
            self._by_unit.setdefault(quote.figure.unit, []).append(quote)

    def restated_by(self, figure: Figure) -> Iterator[Quote]:
        low, high = (figure if figure.hedge in ("exact", "about") else replace(figure, hedge="about")).limits
        for unit, quotes in self._by_unit.items():
            for scale in conversions(unit, figure.unit):
                first = bisect_left(quotes, low / scale, key=_value)
                for quote in quotes[first : first + 8]:
                    if quote.figure.value * scale > high:
                        break
                    if quote.figure.sign * figure.sign >= 0:
                        yield quote


def _is_share(fact: Fact, facts: Sequence[Fact]) -> bool:
    is_of_one = fact.kind == "calculation" and len(fact.of) == 1
    return is_of_one and fact.unit == "ratio" and facts[fact.of[0]].unit not in RATES


class IndexedEvidence:
    """One item of evidence, indexed."""

    def __init__(self, item: Evidence, glossary: Glossary) -> None:
        self.item, self._glossary = item, glossary
        self.values: dict[str, dict[str | None, dict[Span | None, list[Quantity]]]] = {}
        # Ranges, contributions, goals and the like, which are few.
        self.special: list[Quantity] = []
        # The share that a tool gave for a value, by that value's metric, subject and period.
        self.shares: dict[tuple[str, str | None, Span | None], Quantity] = {}
        for fact in item.facts:
            metric = glossary.key_of(fact.metric)
            quantity = Quantity(
                metric, fact.subject, fact.span, fact.value or 0, glossary.unit_of(metric, fact.unit), item.id, fact
            )
            quantity.counted_days = fact.days
            if fact.kind == "value":
                by_span = self.values.setdefault(metric, {}).setdefault(fact.subject, {})
                by_span.setdefault(quantity.span, []).append(quantity)
            elif _is_share(fact, item.facts):
                self.shares[metric, fact.subject, quantity.span] = replace(quantity, unit="ratio", view="share")
            elif fact.kind != "missing" and (fact.kind != "change" or not fact.of):
                self.special.append(quantity)

    def select(
        self, metrics: Collection[str] | None, subjects: Collection[str | None] | None, spans: Collection[Span] | None
    ) -> Iterator[Quantity]:
        """Yield the values with these metrics, subjects and periods. None, or a fact with no period, matches any."""
        for metric in self.values if metrics is None else metrics:
            by_subject = self.values.get(metric, {})
            for subject in islice(by_subject if subjects is None else subjects, MOST_CANDIDATES):
                if by_span := by_subject.get(subject):
                    keys = by_span if spans is None or len(spans) >= len(by_span) else (*spans, None)
                    for span in islice(keys, MOST_CANDIDATES):
                        if spans is None or span is None or span in spans:
                            yield from by_span.get(span, ())[:4]

    @cached_property
    def _sorted(self) -> list[Quantity]:
        every = (
            q for subjects in self.values.values() for spans in subjects.values() for qs in spans.values() for q in qs
        )
        return sorted(every, key=lambda quantity: abs(quantity.value))

    def stated_by(self, figure: Figure) -> Iterator[Quantity]:
        """Yield the values that the figure equals, whatever its labels."""
        low, high = figure.limits
        for scale in (1, 100):
            first = bisect_left(self._sorted, low / scale, key=lambda quantity: abs(quantity.value))
            for quantity in self._sorted[first : first + 20]:
                if abs(quantity.value) * scale > high:
                    break
                if scale in scales(quantity.unit, figure.unit):
                    yield quantity

    @cached_property
    def quotes(self) -> Quotes:
        item = self.item
        lines = normalise(f"{item.title}\n{item.text}" if item.notes is None else "\n".join(item.notes)).split("\n")
        found = [Quote(f, line) for line in lines if line for f in numbers(line) if self._is_quantity(f, line)]
        # A figure that is also a fact has to be bound as one.
        if self.values and item.notes is None:
            found = [quote for quote in found if not any(self.stated_by(quote.figure))]
        return Quotes(found)

    @cached_property
    def printed(self) -> Quotes:
        """Every figure that a model was shown."""
        return Quotes(Quote(f, line) for line in normalise(self.item.text).split("\n") for f in numbers(line))

    def _is_quantity(self, figure: Figure, line: str) -> bool:
        """Whether a number in evidence text is a rate or an amount, unlike the 82 of an ad called "Video 82"."""
        if not figure.is_plain_integer:
            return figure.unit != "other"
        if word := _METRIC_BEFORE.search(line, max(0, figure.start - 20), figure.start):
            return word[1].casefold() in self._glossary.named
        return line[figure.end : figure.end + 1] != "_"


class CheckContext:
    def __init__(
        self,
        evidence: Iterable[Evidence],
        user_words: Iterable[str],
        glossary: Glossary | None = None,
        today: date | None = None,
        data: Span | None = None,
        divisions: Iterable[Collection[str]] = (),
        title: str = "",
        checks: Sequence["Check"] = (),
    ) -> None:
        """`user_words` end with the question, and `checks` are the workspace's custom checks.

        The other arguments describe the campaign beyond its evidence: `data` is its first and last day, and each of
        `divisions` is a set of subjects that together make up the whole of it.
        """
        self.evidence = {item.id: item for item in evidence}
        self.facts = [fact for item in self.evidence.values() for fact in item.facts]
        self.user_words, self.checks = list(user_words), checks
        self.glossary = glossary or shipped_glossary()
        self._today, self._data, self._divisions, self.title = today, data, list(divisions), title
        self._subjects = frozenset({fact.subject for fact in self.facts if fact.subject})
        self.units = self._units() if self.facts else {}
        self.metrics = frozenset(self.units)
        self._sources: dict[str, IndexedEvidence] = {}
        # What the gates have checked so far. Declared figures do not count.
        self.figures_checked = 0
        self.ids_checked: set[str] = set()
        self._calendars: dict[bool, Calendar] = {}

    def sources(self, names: Iterable[str]) -> list[IndexedEvidence]:
        found = []
        for name in names:
            if name not in self._sources and name in self.evidence:
                self._sources[name] = IndexedEvidence(self.evidence[name], self.glossary)
            if name in self._sources:
                found.append(self._sources[name])
        return found

    @cached_property
    def latest_sources(self) -> list[IndexedEvidence]:
        return self.sources(list(self.evidence)[:-13:-1])

    @cached_property
    def goals(self) -> list[Quantity]:
        """The goal facts of all the evidence. The user set them, so they need no citation."""
        holding = (name for name, item in self.evidence.items() if any(fact.kind == "goal" for fact in item.facts))
        return [q for source in self.sources(holding) for q in source.special if q.fact and q.fact.kind == "goal"]

    @cached_property
    def names(self) -> SubjectNames:
        known = (name for division in self._divisions for name in islice(division, _MOST_NAMES))
        return subject_names(self._subjects.union(known), self.glossary, self.title)

    def is_whole(self, subjects: frozenset[str | None]) -> bool:
        """Whether these subjects together are the whole campaign."""
        divisions = self._divisions or ([self._subjects] if len(self._subjects) > 1 else [])
        return any(0 < len(division) <= len(subjects) and subjects.issuperset(division) for division in divisions)

    @cached_property
    def bases(self) -> re.Pattern[str] | None:
        """Words that say which measure is meant, and are no subject or figure: CTR(전체), or 75% 재생."""
        if not self.facts:
            return None
        bases = " ".join({f"{fact.basis} {fact.metric}" for fact in self.facts if fact.kind == "value"})
        marks = sorted(set(_MARK.findall(bases)))
        patterns = [rf"(?<![\d.])(?:{'|'.join(marks)})(?= ?{self.glossary.pattern('watched')})"] if marks else []
        patterns += [self.glossary.pattern("all_clicks")] if ALL_CLICKS in bases else []
        return re.compile("|".join(patterns)) if patterns else None

    def _units(self) -> dict[str, str]:
        given = {fact.metric: fact.unit for fact in self.facts if fact.kind not in CALCULATED}
        keys = {metric: self.glossary.key_of(metric) for metric in given}
        units = {key: self.glossary.unit_of(key, given[metric]) for metric, key in keys.items()}
        # A ratio is known if both its parts are.
        for key, (top, bottom) in self.glossary.ratios.items():
            if key not in units and top in units and bottom in units:
                units[key] = self.glossary.unit_of(key, "ratio" if units[top] == units[bottom] else units[top])
        return units

    def calendar(self, running: bool = False) -> Calendar:
        if running not in self._calendars:
            spans = {
                (fact.kind == "forecast", fact.start, fact.end, fact.days or 0) for fact in self.facts if fact.start
            }
            past = {Span(a, b): days for ahead, a, b, days in sorted(spans) if a and b and not ahead}
            ahead = [Span(a, b) for ahead, a, b, _ in spans if a and b and ahead]
            self._calendars[running] = Calendar(past, ahead, self._today, self._data, running)
        return self._calendars[running]

    @cached_property
    def given(self) -> Quotes:
        lines = (line for words in self.user_words for line in normalise(words).split("\n"))
        said = [Quote(figure, line) for line in lines for figure in numbers(line) if figure.unit != "other"]
        # Marketers drop the unit: "예산 300" is 300만 원, and "2억 8천" is 2억 8천만 원.
        short = (
            q for q in said if q.figure.is_plain_integer or (q.figure.unit == "bare" and q.figure.text[-1] in "천백")
        )
        return Quotes(said + [Quote(_in_won(quote.figure), quote.line) for quote in short])


def _in_won(figure: Figure) -> Figure:
    hundred_millions, rest = divmod(figure.value, 10**8)
    return replace(figure, value=hundred_millions * 10**8 + rest * 10_000, unit="KRW")


def same_kind(unit: str, other: str) -> bool:
    return unit == other or (unit in RATES and other in RATES)
