"""Spans of days."""

from datetime import date, timedelta

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pallye_agent.contracts.facts import Span
from pallye_agent.contracts.printing import span_label


class Period(Span):
    @classmethod
    def ending(cls, end: date, days: int) -> "Period":
        return cls(end - timedelta(days - 1), end)

    @property
    def before(self) -> "Period":
        return Period.ending(self.start - timedelta(1), self.days)

    def holds(self, rows: pd.DataFrame) -> NDArray[np.bool_]:
        """Which rows lie wholly inside. A total over a longer span cannot be divided."""
        return self._bounds(rows["start"].to_numpy(), rows["end"].to_numpy())

    def touches(self, rows: pd.DataFrame) -> NDArray[np.bool_]:
        return self._bounds(rows["end"].to_numpy(), rows["start"].to_numpy())

    def _bounds(self, later: NDArray[np.datetime64], earlier: NDArray[np.datetime64]) -> NDArray[np.bool_]:
        return (later >= np.datetime64(self.start)) & (earlier <= np.datetime64(self.end))

    def select(self, rows: pd.DataFrame) -> pd.DataFrame:
        return rows[self.holds(rows)]

    def __str__(self) -> str:
        return span_label(self)


def calendar(today: date) -> dict[str, Period]:
    """What everyday words for periods mean today, so that no model counts days. Weeks start on Monday."""
    yesterday = today - timedelta(1)
    last_week = Period.ending(today - timedelta(today.weekday() + 1), 7)
    month_end = today.replace(day=1) - timedelta(1)
    return {
        "어제": Period.ending(yesterday, 1),
        "최근 7일": Period.ending(yesterday, 7),
        "지난 주말": Period.ending(last_week.end, 2),
        "이번 주": Period(last_week.end + timedelta(1), today),
        "지난주": last_week,
        "지지난주": last_week.before,
        "다음 주": Period.ending(last_week.end + timedelta(14), 7),
        "이번 달": Period(today.replace(day=1), today),
        "지난달": Period(month_end.replace(day=1), month_end),
    }
