"""Which days of a period have data, and cutting two periods down to what can be compared."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pallye_agent.contracts.facts import Span
from pallye_agent.data.metrics import Period
from pallye_agent.workspace.imports.data import CampaignData
from pallye_agent.workspace.imports.overlap import Ints
from pallye_agent.workspace.imports.view import View, day_number, day_of

_MAIN = ["spend", "impressions", "clicks", "conversions", "revenue"]


@dataclass(frozen=True)
class Gaps:
    # By source: how many days have data.
    days: dict[str, int]
    # By source, where its data does not reach the period's ends.
    ends: dict[str, date]
    starts: dict[str, date]
    # By source: the days between those that have no row.
    missing: dict[str, list[date]]
    # Days on which a row lacks a measure that others have.
    blank: list[date]
    # Whether totals were left out because they reach beyond the period.
    straddles: bool
    # The last day with a row, if any row has conversions.
    converts_until: date | None


def _absent_days(starts: Ints, ends: Ints, first: date, last: date) -> list[date]:
    days = np.arange(np.datetime64(first).astype(int), np.datetime64(last).astype(int) + 1)
    begun = np.searchsorted(np.sort(starts), days, "right")
    return list(map(day_of, days[begun == np.searchsorted(np.sort(ends), days)]))


def _as_arrays(spans: pd.DataFrame) -> tuple[NDArray[np.str_], Ints, Ints, Ints, Ints]:
    """The source, start, end, counts of the main measures and count of rows. Arrays are far quicker to mask."""
    days = (day_number(spans["start"]), day_number(spans["end"]))
    return spans["source"].to_numpy(str), *days, spans[_MAIN].to_numpy(), spans[["rows"]].to_numpy()


def gaps_in(data: CampaignData, view: View, period: Period, sources: Collection[str] | None = None) -> Gaps:
    extents = {name: data.extents[name] for name in (data.coverage if sources is None else sources)}
    source, start, end, counts, rows = view.kept("spans", lambda: _as_arrays(view.spans))
    opens, closes = (np.datetime64(day).astype(int) for day in period)
    touching = np.isin(source, list(extents)) & (end >= opens) & (start <= closes)
    inside, missing, days = touching & (start >= opens) & (end <= closes), {}, {}
    for name, span in extents.items():
        first, last, own = max(period.start, span.start), min(period.end, span.end), touching & (source == name)
        if absent := _absent_days(start[own], end[own], first, last):
            missing[name] = absent
        days[name] = max(0, (last - first).days + 1 - len(absent))
    of_ads = inside & np.isin(source, list(data.coverage))
    # A column that the export lacks altogether is no blank.
    lacking = (counts[of_ads] < rows[of_ads])[:, counts[of_ads].any(axis=0)].any(axis=1)
    return Gaps(
        days,
        {name: span.end for name, span in extents.items() if span.end < period.end},
        {name: span.start for name, span in extents.items() if period.start < span.start},
        missing,
        list(map(day_of, np.unique(start[of_ads][lacking]))),
        bool((touching & ~inside).any()),
        day_of(end[inside].max()) if counts[inside, _MAIN.index("conversions")].any() else None,
    )


@dataclass(frozen=True)
class LikeForLike:
    period: Period
    base: Period
    # The sources that have data in both, and those that were left out for having too little in one.
    sources: list[str]
    dropped: list[str]
    # The sources whose data made the periods shorter.
    cut_for: list[str]


def _shared_days(span: Span, periods: tuple[Period, Period]) -> range:
    """The days, counted from each period's start, that a source has in both."""
    ends = [(span.end - period.start).days + 1 for period in periods if span.end < period.end]
    head = max(0, *((span.start - period.start).days for period in periods))
    shortest, longest = sorted(period.days for period in periods)
    return range(head, min(shortest, *ends) if ends else longest)


def like_for_like(coverage: Mapping[str, Span], period: Period, base: Period, view: View) -> LikeForLike:
    """Cut both periods to the days that every source has, so that data which ends early is not taken for a drop."""
    both, shortest = (period, base), min(period.days, base.days)
    present = {
        name: span for name, span in coverage.items() if any(span.start <= p.end and p.start <= span.end for p in both)
    }
    days = {name: _shared_days(span, both) for name, span in present.items()}
    most = min(shortest, max(map(len, days.values()), default=0))
    # Rather than lose most of the others' days.
    kept = {name: each for name, each in days.items() if each.start < shortest and len(each) > most / 2}
    shared = range(
        max((each.start for each in kept.values()), default=0), min((each.stop for each in kept.values()), default=0)
    )
    if not shared:
        return LikeForLike(period, base, list(present), [], [])
    totals = view.spans[(view.spans["start"] < view.spans["end"]) & view.spans["source"].isin(kept)]
    can_cut = not any(each.touches(totals).any() for each in both)
    cut_for = [name for name, each in kept.items() if len(each) < max(period.days, base.days) and can_cut]
    if cut_for:
        period, base = (
            Period(each.start + timedelta(shared.start), min(each.end, each.start + timedelta(shared.stop - 1)))
            for each in both
        )
    return LikeForLike(period, base, list(kept), [name for name in present if name not in kept], cut_for)


def paired(
    rows: pd.DataFrame, base_rows: pd.DataFrame, period: Period, base: Period
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each period's rows on the days that the same source has in the other too."""
    keys = [
        part["source"].cat.codes.to_numpy(np.intp) << 20
        | day_number(part["start"]) - np.datetime64(span.start).astype(int)
        for part, span in ((rows, period), (base_rows, base))
    ]
    return rows[np.isin(keys[0], keys[1], kind="table")], base_rows[np.isin(keys[1], keys[0], kind="table")]
