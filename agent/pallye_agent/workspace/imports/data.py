"""All of a campaign's reports in memory, and the choice among those that cut the same spend in different ways."""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import date
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa

from pallye_agent.contracts.facts import ALL_CLICKS, Span
from pallye_agent.workspace.imports.overlap import ABSENT, Ints, Mask, Overlay, Rows, exceeds
from pallye_agent.workspace.imports.report import Report
from pallye_agent.workspace.imports.stored import AMOUNTS, NAMES, VAT_FACTOR, Import, distinct_vat_bases, vat_bases
from pallye_agent.workspace.imports.view import View, day_number, day_of

_MOST_VIEWS = 8


def _union(lists: Iterable[list[str]]) -> list[str]:
    return list(dict.fromkeys(name for names in lists for name in names))


def _with_texts_apart(report: Report, measures: Collection[str]) -> Report:
    """A column may hold numbers in one export and words in another. The words then get a name of their own."""
    entry = report.entry
    if not (renamed := {name: f"{name} (text)" for name in (*entry.breakdowns, *entry.attributes) if name in measures}):
        return report
    lists = {kind: [renamed.get(name, name) for name in getattr(entry, kind)] for kind in ("breakdowns", "attributes")}
    return Report(entry.model_copy(update=lists), report.rows.rename_columns(renamed))


class CampaignData:
    def __init__(self, reports: Sequence[Report]) -> None:
        self.measures = _union([["spend"], *(report.entry.measures for report in reports)])
        reports = [_with_texts_apart(report, self.measures) for report in reports]
        self.entries = entries = [report.entry for report in reports]
        self.breakdowns = _union(entry.breakdowns for entry in entries)
        self.attributes = [
            name for name in _union(entry.attributes for entry in entries) if name not in self.breakdowns
        ]
        # An export with no link clicks still has a click-through rate, on the basis that `basis` names.
        self.clicks_are_all = "all_clicks" in self.measures and "clicks" not in self.measures
        tables = [report.rows for report in reports]
        frame = pa.concat_tables(tables, promote_options="default").to_pandas(date_as_object=False)
        edges = np.cumsum([0, *map(len, tables)])
        self._live = [np.arange(first, last) for first, last in pairwise(edges)]
        self._start, self._end = (day_number(frame[name]) for name in ("start", "end"))
        report = np.repeat(np.arange(len(entries)), np.diff(edges))
        sources = list(dict.fromkeys(entry.source for entry in entries))
        source = np.array([sources.index(entry.source) for entry in entries])[report]
        spend = frame.get("spend", pd.Series(np.nan, frame.index))
        taxed = np.array([vat == "included" for vat in vat_bases(entries)])[report]
        self._frame = frame.astype(dict.fromkeys(self.breakdowns, "category")).assign(
            source=pd.Categorical.from_codes(source, pd.Index(sources)),
            billed=spend.where(taxed),
            spend=spend.mask(taxed, spend / VAT_FACTOR) if len(distinct_vat_bases(entries)) > 1 else spend,
        )
        self._amounts = [*self.measures, "billed"]
        self._arrays = {name: self._frame[name].cat.codes.to_numpy() for name in self.breakdowns}
        self._arrays |= {name: self._frame[name].to_numpy() for name in self._amounts}
        self._views: dict[tuple[int, ...], View] = {}
        self._spans = np.array([(e.start.toordinal(), e.end.toordinal()) for e in entries]).T
        self._names: dict[int, dict[str, frozenset[int]]] = {}
        self._neighbours: dict[int, tuple[set[int], set[int]]] = {}
        is_long = np.bincount(report, self._start < self._end, len(entries)) > 0
        # Reports of one cut, by day, are compared on all their names. Any other blurs the names of those beside it.
        self._cuts = [
            n if is_long[n] or entry.overlap == "format 1" else frozenset(entry.breakdowns)
            for n, entry in enumerate(entries)
        ]
        for number, entry in enumerate(entries):
            if entry.overlap:
                self.give_way_to(number)

    def rows_of(self, number: int) -> Rows:
        at, entry = self._live[number], self.entries[number]
        # Format 1 does not say whether a search report's names are keywords or ads, so they match neither.
        unsure = ("ad", "keyword") if entry.overlap == "format 1" and "keyword" in entry.breakdowns else ()
        names = np.full((len(at), len(self.breakdowns)), ABSENT)
        for place, name in enumerate(self.breakdowns):
            if name not in unsure:
                names[:, place] = self._arrays[name][at]
        amounts = np.stack([self._arrays[name][at] for name in self._amounts], axis=1)
        if entry.is_shop:
            amounts[:, 0] = self._arrays["shop_revenue"][at]
        return Rows(at, self._start[at], self._end[at], names, amounts)

    def codes(self, rows: Rows, name: str) -> Ints:
        return rows.names[:, self.breakdowns.index(name)] if name in self.breakdowns else np.full(len(rows.at), ABSENT)

    def labels(self, name: str, codes: Ints) -> list[str]:
        return list(self._frame[name].cat.categories[np.unique(codes[codes > ABSENT])]) if name in self._frame else []

    def values_of(self, breakdown: str) -> "pd.Index[str]":
        values: pd.Index[str] = self._frame[breakdown].cat.categories
        return values.drop("", errors="ignore")

    def _sharing_days(self, number: int) -> list[int]:
        starts, ends = self._spans
        return list(map(int, np.flatnonzero((starts <= ends[number]) & (starts[number] <= ends))))

    def earlier(self, number: int, source: str | None = None) -> list[int]:
        """The reports before this one that have some of its days, from its own source or this one, the latest first."""
        entry = self.entries[number]
        return [
            each
            for each in reversed(self._sharing_days(number))
            if each < number and self.entries[each].source == (source or entry.source) and len(self._live[each])
        ]

    def _among(self, rows: Rows, name: str, names: Collection[str]) -> Mask:
        """Mask the rows that have one of these names. If either side has none, all do."""
        codes = self.codes(rows, name)
        if name not in self.breakdowns or not names:
            return np.ones(len(codes), bool)
        return np.asarray((codes == ABSENT) | self._frame[name].cat.categories.isin(["", *names])[codes])

    def _names_in(self, number: int) -> dict[str, frozenset[int]]:
        if number not in self._names:
            named = (name for name in ("account", *NAMES) if name in self.entries[number].breakdowns)
            self._names[number] = {name: frozenset(pd.unique(self._arrays[name][self._live[number]])) for name in named}
        return self._names[number]

    def _neighbours_of(self, number: int) -> tuple[set[int], set[int]]:
        """The other reports of its source that have some of its days, and those of them that are wholly other spend.

        These have its cut, and no account, campaign, ad set or ad in common with it.
        """
        if number not in self._neighbours:
            entry, cut = self.entries[number], self._cuts[number]
            near = {n for n in self._sharing_days(number) if n != number and self.entries[n].source == entry.source}
            self._neighbours[number] = (
                near,
                {
                    n
                    for n in near
                    if self._cuts[n] == cut
                    and any(names.isdisjoint(self._names_in(n)[name]) for name, names in self._names_in(number).items())
                },
            )
        return self._neighbours[number]

    def give_way_to(self, number: int) -> None:
        """Drop the earlier rows that this report was said to replace."""
        entry, earlier = self.entries[number], self.earlier(number)
        apart = self._neighbours_of(number)[1] if earlier and entry.overlap == "merge" else ()
        for each in (each for each in earlier if each not in apart):
            old, new = self.rows_of(each), self.rows_of(number)
            accounts, campaigns = (self.labels(name, self.codes(new, name)) for name in ("account", "campaign"))
            if entry.overlap == "format 1":
                first, last = (np.datetime64(day).astype(int) for day in (entry.start, entry.end))
                gone = (old.end >= first) & (old.start <= last) & self._among(old, "campaign", campaigns)
            else:
                both, is_alike = Overlay(old, new), self.entries[each].grain == entry.grain
                covered, has = both.other.covers(both.held), both.other.has[both.held.unit]
                gone = covered & has & is_alike
                if entry.overlap == "replace":
                    accounts, campaigns = (names and [*names, *entry.replaces] for names in (accounts, campaigns))
                    scope = self._among(old, "account", accounts) & self._among(old, "campaign", campaigns)
                    # Another cut of the same spend stays, as long as it agrees.
                    is_more = exceeds(both.held.spend, both.other.spend)[both.held.unit]
                    gone |= scope & ((covered & (~has | is_more)) | both.crossed[both.held.unit])
            self._live[each] = old.at[~gone]

    def overlaid(self, order: Sequence[int]) -> dict[int, Rows | Ints]:
        """Each report adds what those before it lack. One that shares no spend with another is given by position."""
        pieces: dict[int, Rows | Ints] = {}
        # The reports that add just their own rows.
        plain = set[int]()
        for number in (each for each in order if len(self._live[each])):
            entry, (near, apart) = self.entries[number], self._neighbours_of(number)
            if (met := near.intersection(pieces)) <= apart & plain:
                pieces[number] = self._live[number]
                plain.add(number)
                continue
            beside = [n for n in pieces if n in met]
            held = [piece if isinstance(piece := pieces[n], Rows) else self.rows_of(n) for n in beside]
            pieces.update(zip(beside, held, strict=True))
            restates = all(n < number and self.entries[n].grain == entry.grain for n in beside)
            pieces[number] = Overlay(Rows.joined(held), self.rows_of(number)).additions(restates)
        return pieces

    @staticmethod
    def positions(piece: Rows | Ints) -> Ints:
        return piece.at[piece.at > ABSENT] if isinstance(piece, Rows) else piece

    def held(self, order: Sequence[int]) -> Rows:
        pieces = self.overlaid(order).items()
        return Rows.joined([piece if isinstance(piece, Rows) else self.rows_of(number) for number, piece in pieces])

    def _rest(self, rows: Rows, source: str) -> pd.DataFrame:
        """A frame of the rows that stand for the rest of a unit."""
        columns: dict[str, object] = dict(zip(self._amounts, rows.amounts.T, strict=True))
        for name, codes in zip(self.breakdowns, rows.names.T, strict=True):
            columns[name] = pd.Categorical.from_codes(codes, dtype=self._frame[name].dtype)
        days = {name: getattr(rows, name).astype("datetime64[D]") for name in ("start", "end")}
        frame = pd.DataFrame(columns | days | {"source": source}).astype(
            self._frame.dtypes[[*days, "source"]].to_dict()
        )
        is_shop = any(entry.is_shop for entry in self.entries if entry.source == source)
        return frame.assign(reach=np.nan, **({"spend": np.nan} if is_shop else {}))

    def _stand_ins(self, frame: pd.DataFrame) -> pd.DataFrame:
        if self.clicks_are_all:
            frame = frame.assign(clicks=frame["all_clicks"])
        frame = frame.assign(**{name: np.nan for name in AMOUNTS if name not in frame})
        frame = frame.assign(
            **{name: pd.Series(index=frame.index, dtype="category") for name in NAMES if name not in frame}
        )
        if searches := self._keywords_for_ads:
            unnamed = frame["source"].isin(searches) & frame["ad"].isna()
            names = frame["ad"].astype("str").mask(unnamed, frame["keyword"].astype("str"))
            frame = frame.assign(ad=names.astype("category"))
        if "shop_revenue" in frame:
            # Set on the shop's rows, a day's spend gives a ratio over the days that have both.
            spent = frame[frame["start"] == frame["end"]].groupby("start")["spend"].sum(min_count=1)
            sold = frame[frame["shop_revenue"].notna() & (frame["start"] == frame["end"])]["start"]
            frame = frame.assign(shop_spend=sold.map(spent) / sold.map(sold.value_counts()))
        return frame

    @cached_property
    def _keywords_for_ads(self) -> set[str]:
        """The sources that have keywords and no ads, whose keywords go by `ad` too."""
        newer = [entry for entry in self.entries if entry.overlap != "format 1"]
        keywords, ads = ({e.source for e in newer if name in e.breakdowns} for name in ("keyword", "ad"))
        return keywords - ads

    def _columns_of(self, entry: Import) -> set[str]:
        found = {*entry.breakdowns, *entry.attributes, *entry.measures}
        found |= {"ad"} if "keyword" in found and entry.source in self._keywords_for_ads else set()
        return found | ({"clicks"} if self.clicks_are_all and "all_clicks" in found else set())

    @cached_property
    def totals(self) -> list[list[Span]]:
        """Each report's periods that are longer than a day."""
        longer = (at[self._start[at] < self._end[at]] for at in self._live)
        pairs = (np.unique(self._start[at] << 20 | self._end[at]) for at in longer)
        return [[Span(day_of(pair >> 20), day_of(pair & (2**20 - 1))) for pair in each] for each in pairs]

    def view(
        self, needs: Collection[str] = (), fits: Callable[[Span], bool] = lambda span: True, shop: bool = False
    ) -> View:
        """The rows, from the reports that best give these columns in periods that fit, and the rest from the others."""

        def merit(number: int) -> tuple[int, ...]:
            has, totals = self._columns_of(self.entries[number]), self.totals[number]
            texts = len(has.intersection(needs).difference(self.measures))
            core = (name in has for name in ("conversions", "revenue", "clicks", "impressions"))
            return texts, all(map(fits, totals)), len(has.intersection(needs)), *core, not totals, number

        wanted = [n for n, entry in enumerate(self.entries) if shop or not entry.is_shop] or range(len(self.entries))
        order = sorted(wanted, key=merit, reverse=True)
        # Where no two reports share a day, every order gives the same rows.
        key = tuple(order if self._has_overlaps else wanted)
        if (view := self._views.get(key)) is None:
            view = View(self._stand_ins(self._assembled(order)))
            self._views = dict([*self._views.items(), (key, view)][-_MOST_VIEWS:])
        return view

    @cached_property
    def _has_overlaps(self) -> bool:
        return any(map(self.earlier, range(len(self.entries))))

    def _assembled(self, order: list[int]) -> pd.DataFrame:
        positions, rests = [], []
        for number, piece in self.overlaid(order).items():
            positions.append(self.positions(piece))
            if isinstance(piece, Rows) and len(positions[-1]) < len(piece.at):
                rests.append(self._rest(piece.where(piece.at == ABSENT), self.entries[number].source))
        at = np.sort(np.concatenate(positions))
        frame = self._frame if len(at) == len(self._frame) else self._frame.take(at)
        frame = pd.concat([frame, *rests], ignore_index=True) if rests else frame
        is_sorted = frame["start"].is_monotonic_increasing
        return (frame if is_sorted else frame.sort_values("start", kind="stable")).reset_index(drop=True)

    @property
    def period(self) -> Span:
        return Span(min(entry.start for entry in self.entries), max(entry.end for entry in self.entries))

    @cached_property
    def extents(self) -> dict[str, Span]:
        """The first and last day of each source."""
        found: dict[str, list[date]] = {}
        for entry in self.entries:
            found.setdefault(entry.source, []).extend([entry.start, entry.end])
        return {source: Span(min(days), max(days)) for source, days in found.items()}

    @cached_property
    def coverage(self) -> dict[str, Span]:
        """The same, without any shop."""
        return {entry.source: self.extents[entry.source] for entry in self.entries if not entry.is_shop}

    @cached_property
    def basis(self) -> dict[str, str]:
        """What each measure counts, where its name would mislead."""
        found: dict[str, dict[str, None]] = {"clicks": {ALL_CLICKS: None}} if self.clicks_are_all else {}
        for entry in self.entries:
            for measure, basis in entry.basis.items():
                found.setdefault(measure, {})[f"{entry.source} {basis}" if len(self.coverage) > 1 else basis] = None
        return {measure: ", ".join(bases) for measure, bases in found.items()}
