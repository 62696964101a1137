"""The numbers behind each chart, which are the facts of the same evidence."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from pallye_agent.contracts.base import Metric
from pallye_agent.contracts.facts import Fact, Span
from pallye_agent.contracts.printing import label, range_of, span_label, unit_name, value_of
from pallye_agent.contracts.visuals import Plot, Point, VisualKind
from pallye_agent.data.uncertainty import COMPARISON_LEVEL
from pallye_agent.workspace.world import World


def _plot(world: World, kind: VisualKind, fact: Fact | None, period: str, points: list[Point], note: str = "") -> Plot:
    campaign = world.campaign
    source = ", ".join(dict.fromkeys(entry.source for entry in campaign.imports.values()))
    return Plot.model_validate(
        {
            "kind": kind,
            "metric": fact and fact.metric,
            "period": period,
            "unit": (f"{label(fact.metric)}, {unit_name(fact.metric, fact.unit).strip()}" if fact else "회·건") + note,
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
        if span.start <= event.date <= span.end:
            plot.marks[str(event.date)] = " / ".join(filter(None, [plot.marks.get(str(event.date)), event.note]))
    return [plot]


def funnel(world: World, span: Span, totals: Mapping[Metric, Fact | None]) -> list[Plot]:
    stages: dict[Metric, Metric | None] = {"impressions": None, "clicks": "ctr", "conversions": "cvr"}
    points = []
    for stage, rate in stages.items():
        if totals[stage]:
            points.append(_point(label(stage), totals[stage]))
            if rate and (share := totals[rate]):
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
