"""Which of the evidence's periods a date, or a word such as 지난주, names."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property

from pallye_agent.checks.binding.figures import NOT_AN_AMOUNT, UNIT
from pallye_agent.checks.binding.finder import Finder
from pallye_agent.contracts.facts import Span

_WEEKDAYS = "월화수목금토일"
_ORDINALS = {"첫": 1, "첫째": 1, "둘째": 2, "두번째": 2, "셋째": 3, "세번째": 3, "넷째": 4, "다섯째": 5}
_COUNTS = {"한": 1, "일": 1, "두": 2, "세": 3, "네": 4, "이틀": 2, "사흘": 3, "나흘": 4, "닷새": 5, "열흘": 10}
_MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
_NAMED_DAY = rf"(?: ?\([{_WEEKDAYS}](?:요일)?\))?"
_YEAR = r"(?:(?:19|20)\d\d|\d\d(?=년))"
_DAY = (
    rf"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}\.? \d\d?|(?:{_YEAR}년 ?)?\d\d?월 ?\d\d?(?:일|(?= ?[~-] ?\d))"
    rf"|(?:19|20)?\d\d(?:-\d\d?-|/\d\d?/|\. ?\d\d?\. ?)\d\d?\.?"
    rf"|\d\d?/\d\d?|0\d[-.]\d\d|\d\d?\.\d\d?\.?(?= ?\([{_WEEKDAYS}]\))"
)
_NO_UNIT = rf"(?![\d]|[,.]\d|(?<![일)])(?!만 (?!원|달러|[회건명]))(?:[만천억]| ?(?:{UNIT})(?!\d)))"
_WEEK = r"주(?:(?![가-힣])|(?=[간차은는이가을를의도만에와과로보부까대였입]))"
_TO = r"(?: ?[~-] ?|부터 ?|에서 (?=[^까]{2,12}까지))"
_DATE = Finder(
    rf"[\dQJFMASOND마직그앞최지첫둘두셋세넷다이사나닷열한일{_WEEKDAYS}](?<![\d.,$₩가-힣].){NOT_AN_AMOUNT}",
    r"(?=[\dA-Z])"
    rf"(?P<first>{_DAY}|\d\d?일(?={_NAMED_DAY}{_TO}\d)|\d\d?(?= ?~ ?\d\d?일)|\d\d?\.\d\d?\.?(?= ?~ ?\d\d?\.\d))"
    rf"{_NAMED_DAY}(?:{_TO}(?P<last>{_DAY}|\d\d?[-.]\d\d?\.?|\d\d?+일?+(?! ?(?:간|동안|{_WEEK})))"
    rf"{_NAMED_DAY}(?:까지)?)?{_NO_UNIT}"
    rf"(?P<week_of> ?{_WEEK})?"
    rf"|(?:(?P<year>{_YEAR})년 ?)?(?:(?:(?P<of_month>\d\d?)월 ?)?"
    rf"(?:(?P<nth>{'|'.join(_ORDINALS)}|[두세] 번째) ?주|(?P<nth_week>[1-5])(?:주 ?차|째 ?주|(?<=월 \d)주))(?![문요])"
    r"|(?:(?P<from_month>\d\d?)월? ?(?:~|부터) ?)?(?P<month>\d\d?)월|(?P<quarter>[1-4])분기|Q(?P<q>[1-4]))"
    r"|(?P<iso_month>(?:19|20)\d\d-\d\d)(?!\d)|(?P<whole_year>(?:19|20)\d\d)년"
    rf"|(?P<recent>(?:최근|지난|마지막|(?P<prior>직전|이전|그 ?전|그 ?앞|앞선?)) ?)?"
    rf"(?P<count>\d{{1,3}}|[한일두세네] ?(?=[주달])|이틀|사흘|나흘|닷새|열흘)"
    r"(?P<length>일|주일?|개월|달|(?<=[틀흘새]))"
    r"(?(recent)|(?=[을를]? ?(?:간|동안|치|평균|합|누적|사이|연속|내내|모두|통틀)))"
    rf"|(?P<weekday>[{_WEEKDAYS}])(?:(?:요일)? ?~ ?(?P<to_weekday>[{_WEEKDAYS}])(?:요일)?|요일|욜|(?=:))"
    rf"|(?P<weekdays>월화수목금?|월화수?|화수목금?|수목금|목금토일?|금토일?|토일)"
    rf"|(?P<day>\d\d?)일(?! ?(?:[전뒤후째씩당]|것|겁|거|기준 기여|클릭 기여)){_NAMED_DAY}"
    rf"(?P<week_of_day> {_WEEK})?",
)
_OPEN_ENDED = re.compile(r" ?(?:(?P<since>부터|이후|[뒤후]|이래)|(?P<starting>~(?! ?\d))|까지|이?전(?![체환주월]))")
# Words for the period before another, and how many days before.
SHIFTS = {
    "week_before": 7,
    "day_before": 1,
    "two_days_before": 2,
    "two_weeks_before": 14,
    "month_before": 30,
    "day_after": -1,
    "before": 0,
}
_LENGTHS = {"a_week": range(5, 8), "a_month": range(20, 32)}
CURRENT = ("today", "this_week", "this_month")


@dataclass(frozen=True, slots=True)
class When:
    """A period as the text names it."""

    # The periods of the evidence that it fits.
    spans: frozenset[Span] = frozenset()
    # The days that it stands for, if they are known.
    days: Span | None = None
    future: bool = False
    # Set for a word such as 전주, which counts back from another period.
    shift: int | None = None
    # A single date may be the day of an event, and not the period of a figure.
    vague: bool = False
    # Whether it only says how long, as 이틀 사이 does.
    is_length: bool = False


def _month(year: int, first: int, months: int = 1) -> Span:
    start, end = (date(year + index // 12, index % 12 + 1, 1) for index in (first - 1, first - 1 + months))
    return Span(start, end - timedelta(1))


def _ending(end: date, days: int) -> Span:
    return Span(end - timedelta(days - 1), end)


class Calendar:
    """Resolves dates and period words to the evidence's periods. `past` gives each one's days with data (0 is all).

    With no `today`, the latest period is taken to have just ended or, with `running`, to be the current one.
    """

    def __init__(
        self, past: Mapping[Span, int], ahead: Collection[Span], today: date | None, data: Span | None, running: bool
    ) -> None:
        self.past, self._ahead, self._data = frozenset(past), frozenset(ahead), data
        self._with_blanks = {span: days for span, days in past.items() if days}
        self._hull = data or (Span(min(s.start for s in past), max(s.end for s in past)) if past else None)
        self.guessed = today is None and self._hull is not None
        self._today = today or (self._hull and self._hull.end + timedelta(0 if running else 1))
        weeks = [span for span in past if span.days == 7] if self.guessed else []
        self._week_origin = max(weeks).start if weeks else date.min
        self._known: dict[object, When] = {}

    @cached_property
    def latest(self) -> frozenset[Span]:
        """The periods that no later one of about their length follows."""
        found: list[Span] = []
        for span in sorted(self.past, reverse=True):
            if not any(later.start > span.end and later.days * 3 > span.days for later in found[:20]):
                found.append(span)
        return frozenset(found)

    @cached_property
    def _years(self) -> list[int]:
        days = [day for span in self.past | self._ahead for day in span] + [self._today or date(2000, 1, 1)]
        return sorted({day.year for day in days}, reverse=True)[:5]

    @cached_property
    def _by_data(self) -> dict[Span | None, list[Span]]:
        """The past periods, grouped by their span clipped to the data, so that running past the data is ignored."""
        alike: dict[Span | None, list[Span]] = {}
        for span in self.past:
            alike.setdefault(_clipped(span, self._hull), []).append(span)
        return alike

    def _where(self, fits: Callable[[Span], bool]) -> When:
        return When(frozenset(filter(fits, self.past)))

    def _named(self, options: Iterable[Span], exact: bool = False) -> When:
        """Return the periods that match a name. `options` are its possible readings, the likeliest first."""
        spans, readings = set[Span](), list(options)
        for days in readings:
            spans.update({days} & self.past, {days} & self._ahead)
            if (self._data or not exact) and (inside := _clipped(days, self._hull)):
                spans.update(self._by_data.get(inside, ()))
            # A period with a blank day at one end may go by the days that have data.
            spans.update(
                s for s, count in self._with_blanks.items() if count == days.days and _clipped(days, s) == days
            )
            if not exact:
                spans.update(span for span in self._ahead if _clipped(span, days))
        if not readings:
            return When()
        days = next((each for each in readings if _clipped(each, self._hull)), readings[0])
        future = bool(self._today and days.start > self._today)
        return When(frozenset(spans), days if exact and not self._data else _clipped(days, self._hull), future)

    def _week(self, back: int) -> list[Span]:
        assert self._today
        start = self._today - timedelta((self._today - self._week_origin).days % 7 + 7 * back)
        # Some teams start the week on Sunday.
        return [_ending(start + timedelta(6 - early), 7) for early in ((0,) if self.guessed else (0, 1))]

    def _word(self, role: str) -> When:
        today = self._today
        if role in SHIFTS:
            return When(shift=SHIFTS[role])
        if role == "future":
            return When(self._ahead, future=True)
        if role in _LENGTHS:
            return replace(self._where(lambda span: span.days in _LENGTHS[role]), vague=True)
        if role in ("weekend", "weekdays"):
            return self._on(5, 6) if role == "weekend" else self._on(0, 4)
        if role in ("latest", "any_period") or today is None:
            return When(self.latest if role == "latest" else self.past, vague=True)
        for back, (day, week, month) in enumerate(
            zip(("today", "yesterday", "two_days_ago"), ("this_week", "last_week", "two_weeks_ago"),
                ("this_month", "last_month", "two_months_ago"), strict=True)
        ):  # fmt: skip
            if role == day:
                return replace(self._named([_ending(today - timedelta(back), 1)], exact=True), vague=not back)
            if role in (week, month):
                found = self._named(self._week(back) if role == week else [_month(today.year, today.month - back)])
                return replace(found, vague=not back)
        year = (max(self.past).start if self.guessed else today).year - (role == "last_year")
        return replace(self._where(lambda span: span.end.year == year), days=_month(year, 1, 12), vague=True)

    def word(self, role: str) -> When:
        if role not in self._known:
            self._known[role] = self._word(role)
        return self._known[role]

    def before(self, spans: Iterable[Span], shift: int) -> frozenset[Span]:
        """Return the periods `shift` days before `spans`, or all earlier ones if there are none or `shift` is 0."""
        anchors = sorted(spans, reverse=True)[:10]
        starts = {
            _month(s.start.year, s.start.month - 1).start if shift == 30 else s.start - timedelta(shift)
            for s in anchors
        }
        fitting = frozenset(span for start in starts for span in self._by_start.get(start, ())) if shift else None
        if not anchors or fitting:
            return fitting or frozenset()
        if (key := ("before", anchors[0].start)) not in self._known:
            self._known[key] = self._where(lambda span: span.end < anchors[0].start)
        return self._known[key].spans

    @cached_property
    def _by_start(self) -> dict[date, list[Span]]:
        spans: dict[date, list[Span]] = {}
        for span in self.past:
            spans.setdefault(span.start, []).append(span)
        return spans

    def _readings(self, first: str, last: str | None) -> Iterator[Span]:
        """Yield each span that a date may mean when it omits its year or month. A range's end inherits them."""
        begin, finish = (
            [int(part) if part.isdigit() else _MONTHS.index(part) + 1 for part in re.findall(r"\d+|^[A-Z]..", text)]
            for text in (first, last or first)
        )
        months = sorted({(day.year, day.month) for span in self._sample for day in span}, reverse=True)
        prefixes: Iterable[tuple[int, ...]] = [(), [(y,) for y in self._years], months][3 - len(begin)] or [()]
        for prefix in prefixes:
            parts = [*prefix, *begin]
            with suppress(ValueError, TypeError):
                start, end = (
                    date(y + 2000 if y < 100 else y, m, d) for y, m, d in (parts, parts[: 3 - len(finish)] + finish)
                )
                if end < start and len(finish) < 3:
                    end = _month(end.year, end.month + (12 if len(finish) == 2 else 1)).start.replace(day=end.day)
                yield Span(start, end)

    @cached_property
    def _sample(self) -> list[Span]:
        return sorted(self.past | self._ahead)[-400:]

    def _dated(self, match: re.Match[str], rest: re.Match[str] | None) -> When:
        readings = list(self._readings(match["first"] or match["day"], match["last"]))
        if match["last"]:
            return self._named(readings, exact=True)
        starts = {span.start for span in readings}
        if rest and rest["starting"]:
            return self.starting(starts)
        if match["week_of"] or match["week_of_day"]:
            return self._named((_ending(start + timedelta(6), 7) for start in starts), exact=True)
        if rest and rest["since"]:
            found = self._where(lambda span: any(0 <= (span.start - start).days < 200 for start in starts))
        elif rest:
            found = self._where(lambda span: any(0 <= (start - span.end).days < 200 for start in starts))
        else:
            found = self._named(readings, exact=True)
        return replace(found, vague=True)

    def within(self, days: Span | None) -> frozenset[Span]:
        return self._where(lambda span: _clipped(span, days) == span).spans

    def starting(self, days: Iterable[date]) -> When:
        return When(frozenset(span for day in days for span in self._by_start.get(day, ())))

    def _nth_week(self, nth: int, month: str | None) -> When:
        """Return the `nth` week of a month, counted from its first day, its first Monday or its first Thursday."""
        weeks = sorted(span for span in self.past if 2 < span.days <= 7)

        def fits(span: Span) -> bool:
            days = (span.start + timedelta(offset) for offset in (0, 3, 6))
            return any((day.day - 1) // 7 + 1 == nth and month in (None, str(day.month)) for day in days)

        return When(frozenset(filter(fits, weeks) if month else [*filter(fits, weeks), *weeks[nth - 1 : nth]]))

    def _on(self, first: int, last: int) -> When:
        """Return the periods that lie within the days from weekday `first` to weekday `last`."""
        count = (last - first) % 7 + 1
        return self._where(lambda span: (span.start.weekday() - first) % 7 + span.days <= count)

    def _lasting(self, match: re.Match[str]) -> When:
        count = match["count"].strip()
        days = (_COUNTS.get(count) or int(count)) * {"주": 7, "개": 30, "달": 30}.get(match["length"][:1], 1)
        if match["prior"]:
            return When(shift=days)
        ends = [self._hull.end, self._today - timedelta(1), self._today] if self._hull and self._today else []
        readings = [_ending(end, days) for end in ends if days]
        if match["length"] in ("개월", "달") and readings and (ends[0] + timedelta(1)).day == 1:
            readings.insert(0, _month(ends[0].year, ends[0].month + 1 - days // 30, days // 30))
        found = self._named(readings, exact=True)
        alike = (span for span in self.past | self._ahead if abs(span.days - days) <= days // 20)
        spans = frozenset(span for span in alike if not match["recent"] or span in self.latest)
        return When(found.spans | spans, found.days, vague=not match["recent"], is_length=not match["recent"])

    def _date(self, match: re.Match[str], rest: re.Match[str] | None) -> When:
        if match["first"] or match["day"]:
            return self._dated(match, rest)
        if match["nth"] or match["nth_week"]:
            return self._nth_week(int(match["nth_week"] or _ORDINALS[match["nth"].replace(" ", "")]), match["of_month"])
        if days := match["weekdays"] or match["weekday"]:
            return replace(
                self._on(_WEEKDAYS.index(days[0]), _WEEKDAYS.index(match["to_weekday"] or days[-1])), vague=True
            )
        if match["count"]:
            return self._lasting(match)
        if match["whole_year"]:
            year = int(match["whole_year"])
            return replace(self._where(lambda span: span.end.year == year), days=_month(year, 1, 12))
        given = match["year"] or (match["iso_month"] or "")[:4]
        if quarter := match["quarter"] or match["q"]:
            first, last = int(quarter) * 3 - 2, int(quarter) * 3
        else:
            last = int(match["month"] or match["iso_month"][5:])
            first = int(match["from_month"] or last)
        years = [int(given) % 2000 + 2000] if given else self._years
        return self._named(_month(year - (first > last), first, (last - first) % 12 + 1) for year in years)

    def dates_in(self, text: str) -> Iterator[tuple[int, int, When]]:
        for match in _DATE.find(text):
            rest = _OPEN_ENDED.match(text, match.end())
            if (key := (match[0], rest and rest[0])) not in self._known:
                self._known[key] = self._date(match, rest)
            when = self._known[key]
            # 1.8~2.3 is a range of figures, unless the evidence has that period or it runs backwards.
            ends = re.fullmatch(r"([1-9]\d?\.\d\d?)(?: ?~ ?(\d\d?\.\d\d?))?", match[0])
            if not ends or when.spans or float(ends[1]) > float(ends[2] or "inf"):
                yield match.start(), match.end(), when

    def narrowed(self, outer: When, inner: When) -> When:
        """Merge two names of one period, as in 지난주(5월 11일~17일), or a period and its part, as in 지난주 화요일."""
        if outer.shift is not None and not inner.days:
            return replace(inner, spans=inner.spans - self._latest_of(inner.spans)) if inner.spans else outer
        if inner.shift is not None or outer.future:
            return inner if inner.shift is not None or inner.days else outer
        if not inner.spans and inner.vague and not inner.days:
            return outer
        if inner.vague and not inner.days and outer.days and not outer.spans:
            return replace(outer, spans=frozenset(s for s in inner.spans if _clipped(s, outer.days) == s))
        if both := outer.spans & inner.spans:
            return When(both, inner.days if inner.days in both else outer.days or inner.days)
        if inner.vague and inner.days and inner.days.days > 1 and not outer.vague:
            return outer
        if outer.days is None or (self.guessed and inner.days) or (outer.vague and not inner.vague):
            return inner
        within = frozenset(s for s in inner.spans if (shared := _clipped(s, outer.days)) and shared.days * 2 > s.days)
        return replace(inner, spans=within, vague=False)

    @staticmethod
    def _latest_of(spans: frozenset[Span]) -> set[Span]:
        return {max(spans)} if len(spans) > 1 else set()


def _clipped(span: Span, bounds: Span | None) -> Span | None:
    if bounds is None:
        return None
    start, end = max(span.start, bounds.start), min(span.end, bounds.end)
    return Span(start, end) if start <= end else None
