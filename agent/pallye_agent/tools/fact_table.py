"""The facts of one tool result, and the lines and charts that are made from them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import timedelta

import pandas as pd

from pallye_agent.contracts.base import Metric
from pallye_agent.contracts.evidence import Evidence, Plot, Point, VisualKind
from pallye_agent.contracts.facts import Fact, Span, Verdict
from pallye_agent.contracts.printing import conclusion, label, range_of, span_label, unit_name, unit_of, value_of
from pallye_agent.data.metrics import METRICS, RATIOS, total
from pallye_agent.data.uncertainty import COMPARISON_LEVEL, difference
from pallye_agent.workspace.campaign import Campaign
from pallye_agent.workspace.world import World

_PARTS = {str(metric): ratio[:2] for metric, ratio in RATIOS.items()}
_SAID_AS_A_MULTIPLE = 1.5


def name_of(metric: str, fact: Fact | None) -> str:
    """A metric's name, with what it counts if that is not the usual."""
    if fact and fact.basis and (metric == "views" or "÷" in fact.basis) and fact.kind != "calculation":
        return fact.basis
    return label(metric) + (f"({fact.basis})" if fact and fact.basis else "")


def cell(metric: str, fact: Fact | None) -> str:
    return f"{name_of(metric, fact)} {value_of(fact) if fact else '자료 없음'}"


def _days_with_data(rows: pd.DataFrame, span: Span) -> int | None:
    starts = rows["start"].to_numpy()
    days = len(pd.unique(starts)) if span.days > 1 and (starts == rows["end"].to_numpy()).all() else 0
    return days if 0 < days < span.days else None


class FactTable:
    def __init__(self, campaign: Campaign) -> None:
        self.currency, self._bases = campaign.currency, campaign.data.basis
        self.facts: list[Fact] = []
        self._places: dict[int, int] = {}

    def basis_of(self, columns: Collection[object]) -> str:
        return ", ".join(dict.fromkeys(basis for name, basis in self._bases.items() if name in columns))

    def add(self, metric: str, span: Span, subject: str | None = None, **fields: object) -> Fact:
        basis = self.basis_of(_PARTS.get(metric, (metric,)))
        about = {"metric": metric, "unit": unit_of(metric, self.currency), "subject": subject, "basis": basis}
        return self.keep(Fact.model_validate(about | span._asdict() | fields))

    def keep(self, fact: Fact) -> Fact:
        self._places[id(fact)] = len(self.facts)
        self.facts.append(fact)
        return fact

    def derive(self, like: Fact, of: Iterable[Fact], **fields: object) -> Fact:
        """Add and return a copy of `like` with these fields changed, which points at the facts that it came from."""
        places = [self._places[id(fact)] for fact in of]
        return self.keep(like.model_copy(update={"of": places, "low": None, "high": None} | fields))

    def values(
        self, rows: pd.DataFrame, metrics: Iterable[Metric], span: Span, subject: str | None = None
    ) -> dict[Metric, Fact | None]:
        days, found = _days_with_data(rows, span), {metric: total(rows, metric) for metric in metrics}
        return {
            metric: None if value is None else self.add(metric, span, subject, value=value, days=days)
            for metric, value in found.items()
        }

    def change(self, before: Fact | None, after: Fact | None) -> Fact | None:
        if before is None or after is None or before.value is None or after.value is None:
            return None
        return self.derive(after, (before, after), kind="change", value=after.value - before.value)

    def verdict(self, base: Fact, other: Fact, base_rows: pd.DataFrame, rows: pd.DataFrame, metric: Metric) -> Fact:
        """Add and return a verdict on whether `other` differs from `base` by more than their day-to-day variation."""
        verdict: Verdict = "too_early"
        if interval := difference(rows, base_rows, metric):
            verdict = "higher" if interval.low > 0 else "lower" if interval.high < 0 else "no_difference"
        ends = {"low": interval.low, "high": interval.high} if interval else {}
        return self.derive(other, (base, other), kind="verdict", value=None, verdict=verdict, **ends)

    def change_line(self, metric: str, before: Fact | None, after: Fact | None, change: Fact | None) -> str:
        values = (value_of(fact) if fact else "자료 없음" for fact in (before, after))
        text = f"{name_of(metric, before or after)} {' → '.join(values)}"
        if not (before and after and change):
            return text
        ratio = (after.value or 0) / before.value if before.value else None
        sizes = [value_of(change)] if ratio is None else [value_of(change), f"{ratio - 1:+z.1%}"]
        if ratio and ratio >= _SAID_AS_A_MULTIPLE:
            sizes.append(f"{ratio:.2f}배")
        return f"{text} ({', '.join(sizes)})"

    def verdict_line(self, verdict: Fact) -> str:
        interval = f"(차이의 {COMPARISON_LEVEL:.0%} 범위 {range_of(verdict)})" if verdict.low is not None else ""
        return conclusion(verdict, self.facts) + interval

    def evidence(self, title: str, lines: Sequence[str], notes: Iterable[str], plots: Iterable[Plot] = ()) -> Evidence:
        notes = list(dict.fromkeys(notes))
        return Evidence(title=title, text="\n".join([*lines, *notes]), facts=self.facts, notes=notes, plots=list(plots))


def _plot(world: World, kind: VisualKind, fact: Fact | None, period: str, points: list[Point], note: str = "") -> Plot:
    campaign = world.campaign
    source = (
        ", ".join(dict.fromkeys(entry.source for entry in campaign.imports.values() if not entry.is_shop)) or "자사몰"
    )
    return Plot.model_validate(
        {
            "kind": kind,
            "metric": fact.metric if fact and fact.metric in METRICS else None,
            "period": period,
            "unit": (f"{name_of(fact.metric, fact)}, {unit_name(fact.metric, fact.unit).strip()}" if fact else "회·건")
            + note,
            "source": "예시용 합성 자료" if campaign.profile.sample else f"{source} 보고서",
            "points": points,
        }
    )


def _point(name: str, fact: Fact | None) -> Point:
    if fact is None:
        return Point(label=name, text="자료 없음")
    interval = f" ({range_of(fact)})" if fact.value is not None and fact.low is not None else ""
    return Point(label=name, value=fact.value, text=value_of(fact) + interval, low=fact.low, high=fact.high)


def over_time(world: World, facts: Sequence[Fact], metric: Metric) -> list[Plot]:
    known = {fact.start: fact for fact in facts if fact.metric == metric and fact.start and fact.start == fact.end}
    if len(known) < 2:
        return []
    span = Span(min(known), max(known))
    # A day with no data is a gap in the line.
    days = [span.start + timedelta(number) for number in range(span.days)]
    plot = _plot(
        world, "over_time", known[span.end], span_label(span), [_point(str(day), known.get(day)) for day in days]
    )
    for event in world.campaign.profile.events:
        if event.date <= span.end and span.start <= event.span.end:
            day, note = str(max(event.date, span.start)), event.note + (f"({event.end}까지)" if event.end else "")
            plot.marks[day] = " / ".join(filter(None, [plot.marks.get(day), note]))
    return [plot]


def funnel(world: World, span: Span, totals: Mapping[str, Fact | None]) -> list[Plot]:
    stages: dict[Metric, Metric | None] = {"impressions": None, "clicks": "ctr", "conversions": "cvr"}
    points = []
    for stage, rate in stages.items():
        if totals.get(stage):
            points.append(_point(name_of(stage, totals[stage]), totals[stage]))
            if rate and (share := totals.get(rate)):
                points[-1].text += f" · 앞 단계의 {value_of(share)}"
    return [_plot(world, "funnel", None, span_label(span), points)] if len(points) > 1 else []


def comparison(world: World, period: str, sides: Mapping[str, Fact | None]) -> list[Plot]:
    facts = [fact for fact in sides.values() if fact]
    if len(facts) < len(sides):
        return []
    note = f", 선은 {COMPARISON_LEVEL:.0%} 범위" if any(fact.low is not None for fact in facts) else ""
    return [_plot(world, "comparison", facts[0], period, [_point(name, fact) for name, fact in sides.items()], note)]


def forecast_plot(world: World, forecast: Fact, name: str, beside: Fact | None) -> Plot:
    assert forecast.span
    points = [_point("예상 범위", forecast), _point(name, beside)]
    return _plot(world, "forecast", forecast, span_label(forecast.span), points)
