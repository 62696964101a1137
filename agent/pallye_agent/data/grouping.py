"""Splitting a view's rows by its breakdowns, and the measures of each group. A blank is unknown, never zero."""

import math
import re
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from pallye_agent.contracts.facts import Span
from pallye_agent.data.measures import TIMES, Measure
from pallye_agent.workspace.imports.overlap import Floats, Ints, Mask, combined
from pallye_agent.workspace.imports.view import View, day_of

WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
# Up to here, every combination of values gets a slot, which saves hashing the rows.
_MOST_SLOTS = 1_500_000
_RANGE = re.compile(r"(\d+)(?::[\d:]+)?\D{0,2}[-~–] ?(\d+)(?::[\d:]+)?\D{0,2}")
_NUMBER = re.compile(r"[^\d+-]{0,3}([-+]?\d[\d,]*(?:\.\d+)?) ?(%?)[^\d]{0,3}")


def time_label(name: str, day: date) -> str:
    if name == "weekday":
        return WEEKDAYS[day.weekday()]
    if name == "month":
        return f"{day:%Y-%m}"
    return str(day - timedelta(day.weekday()) if name == "week" else day)


def fits_in(name: str, span: Span) -> bool:
    """Whether a period lies within one day, week or month."""
    return span.days == 1 or (name in ("week", "month") and len({time_label(name, day) for day in span}) == 1)


def _time_codes(view: View, name: str) -> tuple[Ints, "pd.Index[str]"]:
    first = view.start[0]
    labels = [time_label(name, day_of(day)) for day in range(first, view.end.max() + 1)]
    distinct = pd.Index(WEEKDAYS if name == "weekday" else dict.fromkeys(labels), dtype="str")
    by_day = distinct.get_indexer(pd.Index(labels))
    codes = by_day[view.start - first]
    if not view.is_daily:
        fits = view.start == view.end if name == "weekday" else codes == by_day[view.end - first]
        codes = np.where(fits, codes, -1)
    return codes, distinct


def codes_of(view: View, name: str) -> tuple[Ints, "pd.Index[str]"]:
    """Each row's place among a breakdown's values, or -1 if it has none, and those values."""
    if name in TIMES:
        return view.kept(name, lambda: _time_codes(view, name))
    if name != "platform":
        return view.codes(name)
    sources, names = view.codes("source")
    if name not in view.frame:
        return sources, names
    # A report that is not split by platform is all on the one that it came from.
    codes, labels = view.codes(name)
    both = labels.append(names).unique()
    return view.kept(name, lambda: np.where(codes < 0, both.get_indexer(names)[sources], codes)), both


def number_in(cell: str) -> float:
    """The number that a cell of an export or a condition gives, or NaN. A percentage is a fraction."""
    if not (found := _NUMBER.fullmatch(cell.strip())):
        return math.nan
    digits = re.sub(r",(?=\d{3}(?!\d))", "", found[1]).replace(",", ".")
    return math.nan if digits.count(".") > 1 else float(digits) / (100 if found[2] else 1)


def numbers_of(view: View, name: str, end: int | None = None) -> Floats:
    """The number that each of a text column's values gives. With `end`, a range gives its first or its last."""

    def read(cell: str) -> float:
        ends = _RANGE.fullmatch(cell) if end is not None else None
        return float(ends.groups()[end or 0]) if ends else number_in(cell)

    return view.kept(("numbers", name, end), lambda: np.array(list(map(read, codes_of(view, name)[1].tolist()))))


class Grouping(NamedTuple):
    # Each row's group, or `size` for a row that lacks one of the breakdowns.
    key: Ints
    size: int
    # Some groups' codes in one breakdown.
    codes: Callable[[Ints, str], Ints]


def _grouping(view: View, by: Sequence[str]) -> Grouping:
    # The rows are in order of time, so that slots which begin with it are filled in order too.
    names = sorted(by, key=lambda name: name not in TIMES)
    columns, sizes = [codes_of(view, name)[0] for name in names], [len(codes_of(view, name)[1]) for name in names]
    if (size := math.prod(sizes)) <= _MOST_SLOTS:
        key = np.zeros(len(view.start), np.intp)
        for column, length in zip(columns, sizes, strict=True):
            key = key * length + column

        def codes(groups: Ints, name: str) -> Ints:
            return np.unravel_index(groups, sizes)[names.index(name)]
    else:
        key = combined(columns, len(view.start))
        row = np.empty(size := int(key.max()) + 1, np.intp)
        row[key] = np.arange(len(key))

        def codes(groups: Ints, name: str) -> Ints:
            return columns[names.index(name)][row[groups]]

    for column in columns:
        key[column < 0] = size
    return Grouping(key, size, codes)


def grouping(view: View, by: Sequence[str]) -> Grouping:
    return view.kept(("by", *by), lambda: _grouping(view, by))


class GroupValues(NamedTuple):
    """One measure by group. `low` is `high` unless only bounds are known."""

    low: Floats
    high: Floats


class Sums:
    """Sums by group over some rows of one period."""

    def __init__(self, view: View, period: Span, chosen: Mask | None, groups: Grouping | None = None) -> None:
        self._view, self._period, (self._rows, inside) = view, period, view.within(period)
        self._size, self._sums = groups.size if groups else 1, dict[tuple[str, ...], list[Floats]]()
        key = groups.key[self._rows] if groups else None
        if masks := [mask for mask in (inside, None if chosen is None else chosen[self._rows]) if mask is not None]:
            mask = np.logical_and.reduce(masks)
            # A few rows are quicker to pick out, and many to leave in place with a slot of their own.
            if mask.sum() < len(mask) / 3:
                at = np.flatnonzero(mask)
                self._rows, key = at + self._rows.start, None if key is None else key[at]
            else:
                key = np.where(mask, 0 if key is None else key, self._size)
        self._key: Ints | None = key

    @cached_property
    def _weights(self) -> Floats | None:
        return None if self._key is None else (self._key == 0).astype(float)

    @cached_property
    def _runs(self) -> Ints | None:
        """Where each group starts, if its rows stand together, as a day's do. They then add up much quicker."""
        key = self._key
        if key is None or self._size > len(key) / 20 or any((some[1:] < some[:-1]).any() for some in (key[::999], key)):
            return None
        return np.flatnonzero(np.concatenate([[True], key[1:] != key[:-1]]))

    def _sum(self, values: Floats) -> Floats:
        if self._size == 1:
            # Not `dot`, whose threads cost more than they save.
            picked = values[self._rows]
            return np.array([picked.sum() if self._weights is None else np.einsum("i,i", picked, self._weights)])
        assert self._key is not None
        if (runs := self._runs) is not None:
            found = np.zeros(self._size + 1)
            found[self._key[runs]] = np.add.reduceat(values[self._rows], runs)
            return found[:-1]
        return np.asarray(np.bincount(self._key, values[self._rows], self._size + 1)[:-1], float)

    @cached_property
    def counts(self) -> Ints:
        if self._key is None:
            return np.array([len(self._view.start[self._rows])])
        if self._size == 1:
            return np.array([len(self._key) - np.count_nonzero(self._key)])
        return np.bincount(self._key, minlength=self._size + 1)[:-1]

    def _parts(self, *parts: str) -> list[Floats]:
        """How many rows of each group have all these columns, and the columns' sums over those rows."""
        if parts not in self._sums:
            columns, known = self._view.amounts(*parts)
            if known is None and len(parts) > 1:
                return [self._parts(parts[0])[0], *(self._parts(part)[1] for part in parts)]
            count = self.counts if known is None else self._sum(known) if len(known) else np.zeros(self._size)
            self._sums[parts] = [count, *(map(self._sum, columns) if columns else [count] * len(parts))]  # type: ignore[list-item]
        return self._sums[parts]

    def parts(self, groups: Ints, *parts: str) -> list[Floats]:
        found = self._parts(*parts)
        is_all = len(groups) == self._size and (groups[1:] > groups[:-1]).all()
        count, *sums = found if is_all else (each[groups] for each in found)
        return sums if np.count_nonzero(count) == len(count) else [np.where(count > 0, each, np.nan) for each in sums]

    def has_blanks(self, groups: Ints, parts: Sequence[str]) -> Mask:
        """Whether one of these columns is in some of a group's rows, but in fewer than another is."""
        counts = [self._parts(part)[0][groups] for part in parts]
        return np.asarray(np.any([(each > 0) & (each < np.max(counts, axis=0)) for each in counts], axis=0))

    def _extreme(self, groups: Ints, values: Floats, pick: np.ufunc) -> Floats:
        values = values[self._rows]
        if self._key is None:
            return np.array([pick.reduce(values, initial=np.nan)])[groups]
        found = np.full(self._size + 1, np.nan)
        pick.at(found, self._key, values)
        return found[groups]

    def values(self, groups: Ints, measure: Measure) -> GroupValues:
        with np.errstate(divide="ignore", invalid="ignore"):
            if measure.kind == "by_row":
                [name] = measure.parts
                cells = np.append(numbers_of(self._view, name), np.nan)[codes_of(self._view, name)[0]]
                return GroupValues(self._extreme(groups, cells, np.fmin), self._extreme(groups, cells, np.fmax))
            sums = self.parts(groups, *measure.parts)
            if measure.kind in ("reach", "frequency"):
                largest = sums[-1]
                if not np.isnan(largest).all():
                    largest = self._extreme(groups, self._view.frame["reach"].to_numpy(float), np.fmax)
                if measure.kind == "reach":
                    return GroupValues(largest, sums[0])
                return GroupValues(*(np.where(people > 0, sums[0] / people, np.nan) for people in (sums[1], largest)))
            if measure.kind == "waste":
                # What was spent beyond the usual cost of the group's conversions.
                spent, bought = Sums(self._view, self._period, None).parts(np.zeros(1, np.intp), *measure.parts)
                found = sums[0] - sums[1] * (spent / bought if bought > 0 else 0)
            else:
                found = sums[0] if measure.kind == "sum" else np.where(sums[1] > 0, sums[0] / sums[1], np.nan)
            return GroupValues(found := found if measure.scale == 1 else found * measure.scale, found)

    def days(self, groups: Ints) -> Ints:
        """On how many days each group spent, or 0 if any of its rows is a total over a longer period."""
        start = self._view.start[self._rows]
        if not len(start):
            return np.zeros(len(groups), np.intp)
        # The rows are in order of their days, so each day's are one run.
        edges = np.unique(np.searchsorted(start, np.arange(start[0], start[-1] + 2)))
        place, found = np.full(self._size + 1, len(groups)), np.zeros(len(groups) + 1, np.intp)
        place[groups] = np.arange(len(groups))
        slots = (
            np.zeros(len(start), np.intp) if self._key is None else self._key if self._size == 1 else place[self._key]
        )
        idle = self._view.kept("idle", lambda: self._view.frame["spend"].to_numpy() == 0)[self._rows]
        slots = np.where(idle, len(groups), slots) if idle.any() else slots
        for first, last in pairwise(edges):
            seen = np.zeros(len(found), bool)
            seen[slots[first:last]] = True
            found += seen
        if not self._view.is_daily:
            found[slots[start < self._view.end[self._rows]]] = 0
        return found[:-1]
