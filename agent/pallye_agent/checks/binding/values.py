"""The values that evidence gives for a figure's labels: its facts, and their sums, shares and ratios."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from pallye_agent.checks.binding.claims import Claim, Labels, Subjects
from pallye_agent.checks.binding.derivation import named, written
from pallye_agent.checks.binding.glossary import Glossary
from pallye_agent.checks.binding.lexicon import WHOLE
from pallye_agent.checks.binding.sources import MOST_CANDIDATES, UNNAMED, IndexedEvidence, Quantity
from pallye_agent.contracts.facts import Span
from pallye_agent.contracts.printing import label, spoken_span

REST = "나머지"
_TERMS_SHOWN = 8


def sum_of(parts: Sequence[Quantity], subject: str | None, span: Span | None, what: str) -> Quantity:
    terms = " + ".join(map(written, parts[:_TERMS_SHOWN])) + (" + …" if len(parts) > _TERMS_SHOWN else "")
    return replace(
        parts[0],
        subject=subject,
        span=span,
        value=sum(part.value for part in parts),
        fact=None,
        working=f"{what} {label(parts[0].metric)}: {terms} =",
        parts=frozenset(part.subject for part in parts),
        terms=len(parts),
    )


def _apart(spans: Iterable[Span]) -> bool:
    return all(first.end < second.start for first, second in pairwise(sorted(spans)))


def _tiling(spans: list[Span]) -> list[Span]:
    """Return two or more periods that do not overlap: `spans`, or `spans` without the longest. Otherwise []."""
    longest = max((span.days for span in spans), default=0)
    parts = sorted(spans if _apart(spans) else (span for span in spans if span.days < longest))
    return parts if len(parts) > 1 and _apart(parts) else []


class Values:
    def __init__(
        self,
        sources: Sequence[IndexedEvidence],
        glossary: Glossary,
        latest: frozenset[Span],
        everywhere: Sequence[IndexedEvidence],
    ) -> None:
        """`everywhere` is all the evidence, cited or not."""
        self.sources, self._glossary, self._latest, self._everywhere = sources, glossary, latest, everywhere

    def over(self, sources: Sequence[IndexedEvidence]) -> "Values":
        return Values(sources, self._glossary, self._latest, self._everywhere)

    def select(
        self, metrics: Iterable[str] | None, subjects: Subjects, spans: frozenset[Span] | None
    ) -> list[Quantity]:
        wanted = None if metrics is None else sorted(metrics)
        found = (quantity for source in self.sources for quantity in source.select(wanted, subjects, spans))
        quantities = list(islice(found, MOST_CANDIDATES))
        if not quantities and subjects and subjects - WHOLE == {UNNAMED}:
            every = self.over([*self.sources, *self._everywhere]).select(wanted, None, None)
            return self.select(wanted, None, spans) if len({quantity.subject for quantity in every}) == 1 else []
        return quantities

    def facts(self, labels: Labels) -> list[Quantity]:
        """Return the facts that match `labels`. With no period named, those of this evidence's latest period."""
        if labels.when:
            found = self.select(labels.metrics, labels.subjects, labels.when.spans)
        elif not (found := self.select(labels.metrics, labels.subjects, self._latest)):
            every = self.select(labels.metrics, labels.subjects, None)
            last = max((q.span.end for q in every if q.span), default=None)
            found = [q for q in every if q.span and q.span.end == last]
        return found + (self.select(labels.metrics, labels.subjects, labels.also) if labels.also else [])

    def _over_subjects(self, labels: Labels, metric: str) -> Iterator[Quantity]:
        by_span: dict[Span | None, dict[str | None, Quantity]] = {}
        for quantity in self.facts(replace(labels, metrics=frozenset({metric}), subjects=None)):
            by_span.setdefault(quantity.span, {}).setdefault(quantity.subject, quantity)
        for span, each in by_span.items():
            whole, group = each.pop(None, None), [each[name] for name in each if name in labels.together]
            if len(group) > 1:
                names = ", ".join(str(quantity.subject) for quantity in group)
                yield sum_of(group, names, span, f"{names}의")
            if (
                whole is None
                and len(each) > 1
                and (labels.subjects is None or None in labels.subjects or labels.without)
            ):
                yield (whole := sum_of(list(each.values()), None, span, "모든 항목의"))
            if whole and group and (labels.subjects is None or labels.without):
                rest, working = whole.value - sum(q.value for q in group), " − ".join(map(named, [whole, *group]))
                yield replace(whole, subject=REST, value=rest, fact=None, working=f"{working} =", parts=labels.together)
            for size, by in (top for top in sorted(labels.tops) if 1 < top[0] <= len(each)):
                rows = {q.subject: q.value for q in self.select([by or metric], None, span and frozenset({span}))}
                ranked = sorted(each.values(), key=lambda quantity: -rows.get(quantity.subject, 0))
                yield sum_of(ranked[:size], f"상위 {size}개", span, f"{label(by or metric)} 상위 {size}개의")

    def _over_periods(self, labels: Labels, metric: str) -> Iterator[Quantity]:
        when, series = labels.when, dict[str | None, dict[Span, Quantity]]()
        for quantity in self.select([metric], labels.subjects, None):
            if quantity.span:
                series.setdefault(quantity.subject, {}).setdefault(quantity.span, quantity)
        for subject, each in series.items():
            groups = [_tiling([span for span in each if span in when.spans])] if when else []
            if when and (days := when.days):
                inside = _tiling([span for span in each if days.start <= span.start and span.end <= days.end])
                # The days need not reach both ends, if a period around them is known to have blank ones.
                has_blanks = any(q.counted_days for s, q in each.items() if s.start <= days.start and days.end <= s.end)
                groups += [inside] if inside and (has_blanks or (inside[0].start, inside[-1].end) == days) else []
            groups += [_tiling(list(each))] if labels.summed and not (when and when.days) else []
            for parts in filter(None, groups):
                whole = Span(parts[0].start, parts[-1].end)
                total = sum_of(
                    [each[span] for span in parts], subject, whole, f"{subject or '전체'} {spoken_span(whole)}"
                )
                yield replace(total, counted_days=sum(span.days for span in parts))

    def _less_periods(self, labels: Labels, metric: str) -> Iterator[Quantity]:
        whole = replace(labels, metrics=frozenset({metric}), except_in=frozenset())
        for total in (*self.facts(whole), *self._over_periods(whole, metric)):
            out = {q.span: q for q in self.select([metric], frozenset({total.subject}), labels.except_in) if q.span}
            inside = [
                q
                for span, q in out.items()
                if span and total.span and total.span.start <= span.start and span.end <= total.span.end
            ]
            if inside and total.span:
                working, days = " − ".join(map(named, [total, *inside])), sum(q.span.days for q in inside if q.span)
                rest, left = total.value - sum(q.value for q in inside), (total.counted_days or total.span.days) - days
                yield replace(total, value=rest, fact=None, working=f"{working} =", counted_days=max(1, left))

    def _sums(self, labels: Labels, metric: str) -> list[Quantity]:
        if not self._glossary.entry(metric).adds:
            return []
        if labels.except_in and (rest := list(self._less_periods(labels, metric))):
            return rest
        return [*self._over_subjects(labels, metric), *self._over_periods(labels, metric)]

    def _ratios(self, labels: Labels, metric: str) -> Iterator[Quantity]:
        entry = self._glossary.entry(metric)
        if not entry.ratio:
            return
        given, tops, bottoms = (
            {
                (q.subject, q.span, q.terms): q
                for q in (*self.facts(replace(labels, metrics=frozenset({m}))), *self._sums(labels, m))
            }
            for m in (metric, *entry.ratio)
        )
        for key, top in tops.items():
            if (key not in given or labels.except_in) and (bottom := bottoms.get(key)) and bottom.value:
                working = f"{named(top)} ÷ {named(bottom)}{f' × {entry.per:,}' if entry.per > 1 else ''} ="
                unit, value = "ratio" if top.unit == bottom.unit else top.unit, top.value / bottom.value * entry.per
                yield replace(top, metric=metric, value=value, unit=unit, fact=None, working=working)

    def worked_out(self, labels: Labels) -> Iterator[Quantity]:
        """Yield sums over the subjects or periods named, and ratios that no fact gives."""
        for metric in sorted(labels.metrics or {metric for source in self.sources for metric in source.values})[:20]:
            yield from self._sums(labels, metric)
            yield from self._ratios(labels, metric)

    def _share(self, part: Quantity) -> Iterator[Quantity]:
        spans = frozenset({part.span}) if part.span else None
        whole = next(iter(self.select([part.metric], WHOLE, spans)), None) if part.subject else None
        if part.subject and not whole:
            every = list({q.subject: q for q in self.select([part.metric], None, spans)}.values())
            whole = sum_of(every, None, part.span, "모든 항목의") if len(every) > 1 else None
        if (whole := whole if part.subject else part) and whole.value:
            working = f"{named(part)} ÷ {named(whole)} ="
            yield replace(part, value=part.value / whole.value, unit="ratio", fact=None, working=working, view="share")

    def _per_day(self, total: Quantity) -> Iterator[Quantity]:
        """Yield the daily average over the days of the period, and over those that have data."""
        for days in sorted({total.span.days, total.counted_days or total.span.days} if total.span else ()):
            yield replace(
                total, value=total.value / days, fact=None, working=f"{named(total)} ÷ {days}일 =", view="daily"
            )

    def views(self, claim: Claim, quantities: Iterable[Quantity]) -> Iterator[Quantity]:
        """Yield each value, and the daily average or the share that the figure may mean instead."""
        # "지난주의 절반" sets one period against another, and "지난주 매출의 절반" may be a share.
        of_a_period = claim.base and claim.base.labels.keys() == {"period"} and claim.figure.fraction
        for quantity in quantities:
            adds = self._glossary.entry(quantity.metric).adds
            if not (adds and "daily" in claim.cues and quantity.span and quantity.span.days > 1):
                yield quantity
            if adds and claim.mentioned & {"daily", "average"}:
                yield from self._per_day(quantity)
            if "average" in claim.mentioned and quantity.terms > 1:
                working = f"{named(quantity)} ÷ {quantity.terms} ="
                yield replace(quantity, value=quantity.value / quantity.terms, working=working)
            if claim.figure.unit == "percent" and quantity.fact and not of_a_period:
                key = (quantity.metric, quantity.subject, quantity.span)
                yield from (source.shares[key] for source in self.sources if key in source.shares)
            if (
                adds
                and claim.figure.unit in ("percent", "point")
                and (quantity.subject or "share" in claim.cues)
                and not of_a_period
            ):
                yield from self._share(quantity)

    def like(self, new: Quantity, others: list[Quantity]) -> list[Quantity]:
        """Convert `others` to shares or to daily averages if `new` is one, so that they can be compared with it."""
        view = {"share": self._share, "daily": self._per_day}.get(new.view)
        return [each for other in others for each in view(other)] if view else others
