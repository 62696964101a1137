"""The one query on a campaign's data, which the agent's `get_metrics` and `pallye metrics` share."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import reduce
from typing import NamedTuple

import numpy as np

from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.facts import Span
from pallye_agent.data.coverage import Gaps, LikeForLike, gaps_in, like_for_like
from pallye_agent.data.filters import Filter, meets, on_names, rows_where
from pallye_agent.data.grouping import (
    Grouping,
    Sums,
    codes_of,
    fits_in,
    grouping,
    numbers_of,
)
from pallye_agent.data.measures import TIMES, CampaignColumns, Measure
from pallye_agent.data.metrics import METRICS, Period
from pallye_agent.workspace.imports.data import CampaignData
from pallye_agent.workspace.imports.overlap import Floats, Ints, Mask
from pallye_agent.workspace.imports.view import View

ONE = np.zeros(1, np.intp)


@dataclass(frozen=True)
class DataQuery:
    period: Period
    # The period to set beside it.
    base: Period | None = None
    # With none, the main ones.
    measures: Sequence[str] = ()
    # More measures, which have no say in the choice among reports.
    further: Sequence[str] = ()
    groups_have_further: bool = False
    by: Sequence[str] = ()
    where: Sequence[Filter] = ()
    # A measure or one of `by`. With none, groups come in order of time, or else the largest spend first.
    sort: str | None = None
    ascending: bool = False
    # Whether to sort by the measure's change since `base`.
    by_change: bool = False
    # In order of time, the latest are kept.
    top: int | None = None

    @property
    def periods(self) -> list[Period]:
        return [self.period, self.base] if self.base else [self.period]

    @property
    def names(self) -> list[str]:
        return [*self.by, *(each.name for each in self.where)]


class Bounds(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class GroupFigures:
    values: dict[str, float | Bounds | None]
    # On how many days it spent, or 0 if some are totals over longer periods.
    days: int
    # Whether a ratio leaves out rows that lack one of its parts.
    has_blanks: bool

    def number(self, measure: str) -> float | None:
        return None if isinstance(value := self.values.get(measure), Bounds) else value


@dataclass(frozen=True)
class Group:
    now: GroupFigures
    before: GroupFigures | None = None
    labels: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Answered:
    # The query as it was run: with pallye's names, the periods that were used, and only its filters on names.
    query: DataQuery
    view: View
    # The rows that pass those filters, and their figures.
    chosen: Mask | None
    measures: list[Measure]
    further: list[Measure]
    total: Group
    is_empty: bool
    # With filters on names, the sums of the period without them.
    whole: dict[str, float | None]
    # The spend that no group or filter could place, because its report lacks that breakdown.
    unplaced: float
    # Of each of the query's periods.
    gaps: list[Gaps]
    cut: LikeForLike | None
    groups: list[Group] = field(default_factory=list)
    # How many groups there are, how many of them pass the filters on totals, and the figures of those if not all do.
    count: int = 0
    passing: int = 0
    passing_total: Group | None = None
    # How many of all the groups spent anything.
    spending: int = 0
    # The groups that spent, but whose measure to filter or sort by has no value or only bounds.
    unknown: int = 0
    unknown_spend: float = 0

    @property
    def is_uneven(self) -> bool:
        """Whether its two periods have data on different numbers of days, so that their sums cannot be compared."""
        return bool(self.gaps[1:]) and self.gaps[0].days != self.gaps[1].days


def _resolved(query: DataQuery, columns: CampaignColumns) -> tuple[DataQuery, list[Measure], list[Filter]]:
    """Return the query with pallye's names and only its filters on names, its measures, and its filters on totals."""
    by = list(dict.fromkeys(map(columns.breakdown, query.by)))
    if (query.base or query.by_change) and (not query.base or {"day", "week", "month"} & set(by)):
        raise InputError(
            "a change needs two periods, which cannot be split by day, week or month",
            "증감에는 기준 기간이 필요하고, 두 기간을 견줄 때는 day, week, month로 나눌 수 없습니다.",
        )
    names, totals = [], []
    for each in query.where:
        if columns.is_text(each.name):
            names.append(on_names(columns.breakdown(each.name), each))
        else:
            totals.append(each.model_copy(update={"name": columns.measure(each.name).name}))
    sort = query.sort and (columns.breakdown(query.sort) if columns.is_text(query.sort) else "")
    sort = sort if sort in by else query.sort and columns.measure(query.sort).name
    asked = [
        *(query.measures or METRICS),
        *(each.name for each in totals),
        *([sort] if sort and sort not in by else []),
    ]
    measures = list({measure.name: measure for measure in map(columns.measure, asked)}.values())
    return replace(query, by=by, where=names, sort=sort), measures, totals


def _figures(sums: Sums, groups: Ints, measures: Sequence[Measure]) -> list[GroupFigures]:
    values: dict[str, list[float | Bounds | None]] = {}
    for measure in measures:
        low, high = (each.tolist() for each in sums.values(groups, measure))
        values[measure.name] = [
            None if math.isnan(a) else a if a == b else Bounds(a, b) for a, b in zip(low, high, strict=True)
        ]
    parts = {part for measure in measures if measure.kind == "ratio" and not measure.is_shops for part in measure.parts}
    days, blanks = sums.days(groups).tolist(), sums.has_blanks(groups, ["spend", *parts]).tolist()
    return [
        GroupFigures({name: each[n] for name, each in values.items()}, days[n], blanks[n]) for n in range(len(groups))
    ]


def _groups(sides: Sequence[Sums], groups: Ints, measures: Sequence[Measure]) -> list[Group]:
    return [Group(*each) for each in zip(*(_figures(side, groups, measures) for side in sides), strict=True)]


def _ranks(view: View, split: Grouping, groups: Ints, names: Sequence[str]) -> Floats:
    rank = np.zeros(len(groups))
    for name in names:
        labels = codes_of(view, name)[1]
        # The hours 9 and 10 come in that order, and so do the days of the week.
        order = (
            np.arange(len(labels))
            if name in TIMES
            else np.lexsort([labels.argsort().argsort(), numbers_of(view, name, 0)]).argsort()
        )
        rank = rank * len(labels) + order[split.codes(groups, name)]
    return rank


def _ordered(
    query: DataQuery, view: View, split: Grouping, sides: Sequence[Sums], groups: Ints, by: Measure, keys: Floats
) -> Ints:
    """The first `top` groups, in order of `keys`, their values of `by`. One with no value comes last."""
    in_time = not query.sort and query.by[0] in TIMES
    if in_time or query.sort in query.by:
        keys = _ranks(view, split, groups, query.by if in_time else [str(query.sort)])
    elif query.by_change:
        before = sides[1].values(groups, by).low
        keys = np.nan_to_num(keys) - np.nan_to_num(before) if by.kind == "sum" else keys - before
    keys = np.fmin(keys if query.ascending and not in_time else -keys, np.inf)
    if query.top and query.top < len(groups):
        # Those that tie with the last stay in, for spend to decide between them.
        near = np.flatnonzero(keys <= np.partition(keys, query.top - 1)[query.top - 1])
        groups, keys = groups[near], keys[near]
    groups = groups[np.lexsort([-np.nan_to_num(sides[0].parts(groups, "spend")[0]), keys])][: query.top]
    return groups[::-1] if in_time else groups


def _view_for(data: CampaignData, query: DataQuery, measures: Sequence[Measure], further: Sequence[Measure]) -> View:
    def fits(span: Span) -> bool:
        cut = (span.start < edge <= span.end for p in query.periods for edge in (p.start, p.end + timedelta(1)))
        return not any(cut) and all(fits_in(name, span) for name in query.names if name in TIMES)

    needs = [*query.names, *(part for measure in measures for part in measure.parts)]
    # A shop's sales cannot be split by an ad's breakdowns.
    in_shop = {
        *TIMES,
        "source",
        *(name for entry in data.entries if entry.is_shop for name in (*entry.breakdowns, *entry.attributes)),
    }
    is_asked = any(measure.is_shops for measure in (*measures, *further))
    return data.view(needs, fits, shop=is_asked and in_shop >= set(query.names))


def _sum(view: View, period: Span, chosen: Mask | None, column: str) -> float | None:
    [found] = Sums(view, period, chosen).parts(ONE, column)[0]
    return None if math.isnan(found) else float(found)


def _passing(
    sides: Sequence[Sums], groups: Ints, tests: Sequence[Filter], columns: CampaignColumns
) -> tuple[Ints, Ints]:
    """The groups that meet every condition in either period, and those of which it cannot be told."""
    met, open_ = np.zeros(len(groups), bool), np.zeros(len(groups), bool)
    for side in sides:
        found = [meets(each, side.values(groups, columns.measure(each.name))) for each in tests]
        met |= np.all([sure for sure, _ in found], axis=0)
        open_ |= np.all([sure | unknown for sure, unknown in found], axis=0)
    return groups[met], groups[open_ & ~met]


def _unplaced(query: DataQuery, view: View) -> float:
    lacks = {name: codes < 0 for name in query.names if (codes := codes_of(view, name)[0]).min() < 0}
    if not lacks:
        return 0
    rows, chosen = (
        np.any(list(lacks.values()), axis=0),
        rows_where(view, [f for f in query.where if f.name not in lacks]),
    )
    return _sum(view, query.period, rows if chosen is None else rows & chosen, "spend") or 0


def _rows_in(split: Grouping, groups: Ints, chosen: Mask | None) -> Mask:
    wanted = np.zeros(split.size + 1, bool)
    wanted[groups] = True
    return wanted[split.key] if chosen is None else wanted[split.key] & chosen


def _with_groups(found: Answered, on_totals: Sequence[Filter], columns: CampaignColumns) -> Answered:
    query, view, chosen = found.query, found.view, found.chosen
    split = grouping(view, query.by)
    sides = [Sums(view, period, chosen, split) for period in query.periods]
    every = np.flatnonzero(reduce(np.add, (side.counts for side in sides)))
    passing, unknown = _passing(sides, every, on_totals, columns) if on_totals else (every, every[:0])
    spending = int(np.count_nonzero(sides[0].parts(every, "spend")[0] > 0))
    found = replace(found, count=len(every), passing=len(passing), spending=spending)
    if len(passing) < len(every):
        rows = _rows_in(split, passing, chosen)
        found = replace(
            found, passing_total=_groups([Sums(view, p, rows) for p in query.periods], ONE, found.measures)[0]
        )
    sort = columns.measure(query.sort if query.sort and query.sort not in query.by else "spend")
    values = sides[0].values(passing, sort).low
    if sort.kind != "sum" and query.by:
        unknown = np.concatenate([unknown, passing[np.isnan(values)]])
    spent = np.nan_to_num(sides[0].parts(unknown, "spend")[0])
    found = replace(found, unknown=int((spent > 0).sum()), unknown_spend=float(spent.sum()))
    if not query.by:
        return found
    shown = _ordered(query, view, split, sides, passing, sort, values)
    if len(shown) < len(every) / 10:
        # The other measures are needed for these groups alone.
        sides = [Sums(view, period, _rows_in(split, shown, chosen), split) for period in query.periods]
    labels = [codes_of(view, name)[1].take(split.codes(shown, name)).tolist() for name in query.by]
    groups = zip(
        _groups(sides, shown, [*found.measures, *(found.further if query.groups_have_further else ())]),
        *labels,
        strict=True,
    )
    return replace(found, groups=[Group(g.now, g.before, dict(zip(query.by, own, strict=True))) for g, *own in groups])


def _total(
    data: CampaignData, query: DataQuery, view: View, sides: Sequence[Sums], measures: Sequence[Measure]
) -> Group:
    """The total of each measure. One that the view lacks comes from the report that has it, if any does."""
    [total] = _groups(sides, ONE, measures)
    for measure in (each for each in measures if total.now.values[each.name] is None and not each.is_shops):
        if (other := _view_for(data, query, [measure], measures)) is not view:
            chosen = rows_where(other, query.where)
            for figures, period in zip((total.now, total.before), query.periods, strict=False):
                assert figures
                figures.values.update(_figures(Sums(other, period, chosen), ONE, [measure])[0].values)
    return total


def run_query(data: CampaignData, query: DataQuery) -> Answered:
    """Raises InputError, with the names that there are, for a column or a value that the campaign does not have."""
    columns = CampaignColumns(data)
    query, measures, on_totals = _resolved(query, columns)
    further = [each for each in map(columns.measure, query.further) if each not in measures]
    view = _view_for(data, query, measures, further)
    chosen, cut, (codes, names) = rows_where(view, query.where), None, view.codes("source")
    sources = list(names if chosen is None or len(names) == 1 else names[np.bincount(codes, chosen) > 0])
    if query.base:
        coverage = {name: span for name, span in data.extents.items() if name in sources}
        cut = like_for_like(coverage, query.period, query.base, view)
        query = replace(query, period=cut.period, base=cut.base)
        if cut.dropped:
            query = replace(query, where=[*query.where, Filter(name="source", op="=", values=cut.sources)])
            chosen, sources = rows_where(view, query.where), cut.sources
    whole = [Sums(view, period, chosen) for period in query.periods]
    total, gaps = (
        _total(data, query, view, whole, [*measures, *further]),
        [gaps_in(data, view, p, sources) for p in query.periods],
    )
    if chosen is not None:
        # Rows that the filters leave out may have blanks of their own.
        gaps = [
            each if side and side.has_blanks else replace(each, blank=[])
            for each, side in zip(gaps, (total.now, total.before), strict=False)
        ]
    found = Answered(
        query=query,
        view=view,
        chosen=chosen,
        measures=measures,
        further=further,
        total=total,
        is_empty=not any(side.counts[0] for side in whole),
        whole={m.name: _sum(view, query.period, None, m.name) for m in measures if m.kind == "sum" and query.where},
        unplaced=_unplaced(query, view),
        gaps=gaps,
        cut=cut,
    )
    return _with_groups(found, on_totals, columns) if query.by or on_totals else found
