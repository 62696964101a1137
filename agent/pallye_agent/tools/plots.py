"""The numbers behind each chart, made by the tool that makes the evidence."""

from collections.abc import Mapping

import pandas as pd

from pallye_agent.analysis.metrics import RATIOS, daily_parts, total
from pallye_agent.analysis.periods import Period
from pallye_agent.analysis.uncertainty import COMPARISON_LEVEL, own_interval
from pallye_agent.contracts.base import Metric
from pallye_agent.contracts.evidence import Forecast
from pallye_agent.contracts.visuals import Plot, Point, VisualKind
from pallye_agent.tools.wording import LABELS, show, unit
from pallye_agent.world.world import World

_MOST_DAYS = 92


def _plot(
    world: World, kind: VisualKind, metric: Metric | None, period: object, points: list[Point], note: str = ""
) -> Plot:
    campaign = world.campaign
    source = ", ".join(dict.fromkeys(entry.source for entry in campaign.imports.values()))
    return Plot(
        kind=kind,
        metric=metric,
        period=str(period),
        unit=(f"{LABELS[metric]}, {unit(metric, campaign.currency)}" if metric else "회·건") + note,
        source="예시용 합성 자료" if campaign.profile.sample else f"{source} 보고서",
        points=points,
    )


def _point(world: World, label: str, metric: Metric, value: float | None) -> Point:
    return Point(label=label, value=value, text=show(metric, value, world.campaign.currency))


def _range(world: World, point: Point, metric: Metric, low: float, high: float) -> Point:
    ends = "~".join(show(metric, end, world.campaign.currency) for end in (low, high))
    return point.model_copy(
        update={"low": low, "high": high, "text": ends if point.value is None else f"{point.text} ({ends})"}
    )


def over_time(world: World, rows: pd.DataFrame, metric: Metric) -> list[Plot]:
    parts = daily_parts(rows, metric)
    values = (parts["top"] / parts["bottom"].where(parts["bottom"] > 0)).dropna()
    if len(values) < 2:
        return []
    # A day with no data is a gap in the line.
    days, known = pd.date_range(values.index[0], values.index[-1])[-_MOST_DAYS:], values.to_dict()
    points = [_point(world, str(day.date()), metric, known.get(day)) for day in days]
    plot = _plot(world, "over_time", metric, Period(days[0].date(), days[-1].date()), points)
    for event in world.campaign.profile.events:
        if pd.Timestamp(event.date) in days:
            plot.marks[str(event.date)] = " / ".join(filter(None, [plot.marks.get(str(event.date)), event.note]))
    return [plot]


def funnel(world: World, period: Period, rows: pd.DataFrame) -> list[Plot]:
    stages: dict[Metric, Metric | None] = {"impressions": None, "clicks": "ctr", "conversions": "cvr"}
    points = []
    for stage, rate in stages.items():
        if (value := total(rows, stage)) is not None:
            points.append(_point(world, LABELS[stage], stage, value))
            if rate and (share := total(rows, rate)) is not None:
                points[-1].text += f" · 앞 단계의 {show(rate, share, '')}"
    return [_plot(world, "funnel", None, period, points)] if len(points) > 1 else []


def comparison(world: World, period: object, sides: Mapping[str, pd.DataFrame], metric: Metric) -> list[Plot]:
    points = []
    for label, rows in sides.items():
        point, interval = _point(world, label, metric, total(rows, metric)), own_interval(rows, metric)
        points.append(
            _range(world, point, metric, interval.low, interval.high) if interval and metric in RATIOS else point
        )
    if any(point.value is None for point in points):
        return []
    ranged = any(point.low is not None for point in points)
    return [_plot(world, "comparison", metric, period, points, f", 선은 {COMPARISON_LEVEL:.0%} 범위" * ranged)]


def forecast_plot(world: World, forecast: Forecast, label: str, beside: float | None) -> Plot:
    metric = forecast.metric
    points = [
        _range(world, Point(label="예상 범위"), metric, forecast.low, forecast.high),
        _point(world, label, metric, beside),
    ]
    return _plot(world, "forecast", metric, Period(forecast.start, forecast.end), points)
