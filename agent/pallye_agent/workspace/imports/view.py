"""Rows that can be added up, with the arrays that queries on them share."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import cached_property
from typing import TypeVar

import numpy as np
import pandas as pd

from pallye_agent.contracts.facts import Span
from pallye_agent.workspace.imports.overlap import Floats, Ints, Mask
from pallye_agent.workspace.tables.table import coded

T = TypeVar("T")
_EPOCH = date(1970, 1, 1)
# Each may be as long as the rows.
_MOST_KEPT = 96


def day_number(days: "pd.Series[pd.Timestamp]") -> Ints:
    return days.to_numpy().astype("datetime64[D]").view(np.intp)


def day_of(number: int | np.integer) -> date:
    return _EPOCH + timedelta(int(number))


class View:
    def __init__(self, frame: pd.DataFrame) -> None:
        """`frame` is sorted by `start`. A breakdown is NaN in the rows of a report that does not have it."""
        self.frame, self.start, self.end = frame, day_number(frame["start"]), day_number(frame["end"])
        self.is_daily = bool((self.start == self.end).all())
        self._kept: dict[object, object] = {}

    def kept(self, key: object, make: Callable[[], T]) -> T:
        """Return what `make` gave the last time that it was asked for under this key."""
        if (found := self._kept.get(key)) is None:
            found = make()
            self._kept = dict([*self._kept.items(), (key, found)][-_MOST_KEPT:])
        return found  # type: ignore[return-value]

    def within(self, period: Span) -> tuple[slice, Mask | None]:
        """The rows that start in the period, and a mask of those among them that end in it, if not all do."""
        first, last = ((day - _EPOCH).days for day in period)
        rows = slice(*np.searchsorted(self.start, [first, last + 1]))
        return rows, None if self.is_daily else self.end[rows] <= last

    def codes(self, name: str) -> tuple[Ints, "pd.Index[str]"]:
        """Each row's place among a text column's values, or -1 if its report lacks the column, and those values."""
        return self.kept(("codes", name), lambda: coded(self.frame[name]))

    def amounts(self, *measures: str) -> tuple[list[Floats], Floats | None]:
        """The measures, with zeros in the rows that lack any of them, and ones for the other rows if not all.

        If no row has them all, both are empty.
        """

        def make() -> tuple[list[Floats], Floats | None]:
            columns = [self.frame[name].to_numpy(float) for name in measures]
            known = ~np.isnan(np.sum(columns, axis=0))
            if not known.any():
                return [], np.zeros(0)
            return (columns, None) if known.all() else ([np.where(known, c, 0) for c in columns], known.astype(float))

        return self.kept(("amounts", *measures), make)

    @cached_property
    def spans(self) -> pd.DataFrame:
        """For each source and period: how many rows it has, and how many of them have each of the main measures."""
        groups = self.frame.groupby(["source", "start", "end"])
        counts = groups[["spend", "impressions", "clicks", "conversions", "revenue"]].count()
        return counts.assign(rows=groups.size()).reset_index()
