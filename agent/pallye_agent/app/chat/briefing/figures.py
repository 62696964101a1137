"""A campaign's latest week: its totals, its days and its ads."""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from pallye_agent.app.chat.briefing.item import BriefingItem
from pallye_agent.app.chat.wording import days
from pallye_agent.contracts.base import Metric
from pallye_agent.contracts.evidence import Plot
from pallye_agent.contracts.printing import label, show
from pallye_agent.core.turn import latest_figures
from pallye_agent.data.metrics import Period, daily_parts
from pallye_agent.data.query import Answered, DataQuery, run_query
from pallye_agent.tools.caveats import basis, query_notes
from pallye_agent.tools.fact_table import FactTable, name_of, over_time
from pallye_agent.tools.tool import NO_NAME
from pallye_agent.workspace.world import World

_SHOWN: tuple[Metric, ...] = ("spend", "roas", "cpa", "conversions", "ctr", "clicks", "impressions")
_MOST_TILES, _MOST_COLUMNS, _MOST_ADS, _DAYS_DRAWN = 6, 5, 100, 28


@dataclass(frozen=True)
class AdTable:
    columns: list[str]
    # Each ad, with its figures as the item's lines.
    rows: list[BriefingItem]
    count: int


@dataclass(frozen=True)
class Figures:
    period: Period
    tiles: list[BriefingItem]
    notes: list[str]
    plot: Plot | None
    ads: AdTable | None


def _tiles(world: World, found: Answered, metrics: list[Metric]) -> Iterator[BriefingItem]:
    period, before, table = (
        found.query.period,
        None if found.is_uneven else found.total.before,
        FactTable(world.campaign),
    )
    for metric in metrics[:_MOST_TILES]:
        value, old = found.total.now.number(metric) or 0, before and before.number(metric)
        yield BriefingItem(
            name_of(metric, table.add(metric, period, value=value)),
            f"{days(period, world.today)} {label(metric)}, 그 전과 비교해서 어때?",
            show(metric, value, table.currency),
            (f"이전보다 {value / old - 1:+z.1%}",) if old else (),
        )


def _plots(world: World) -> Iterator[Plot]:
    rows = Period.ending(world.campaign.last_day, _DAYS_DRAWN).select(world.campaign.rows)
    for metric in (*_SHOWN[1:], _SHOWN[0]):
        table, parts = FactTable(world.campaign), daily_parts(rows, metric)
        for day, value in (parts["top"] / parts["bottom"].where(parts["bottom"] > 0)).dropna().items():
            table.add(metric, Period.ending(pd.Timestamp(str(day)).date(), 1), value=value)
        yield from over_time(world, table.facts, metric)


def _ads(world: World, found: Answered, metrics: list[Metric], tiles: list[BriefingItem]) -> AdTable | None:
    campaign, period, shown = world.campaign, found.query.period, metrics[:_MOST_COLUMNS]
    names = (name for name in ("ad", "keyword", "group", "campaign") if name in campaign.data.breakdowns)
    if (by := next(names, None)) is None or not shown:
        return None
    split = run_query(campaign.data, DataQuery(period, measures=shown, by=[by], where=found.query.where, top=_MOST_ADS))
    rows = [
        BriefingItem(
            name := group.labels[by] or NO_NAME,
            f"{days(period, world.today)} ‘{name}’ 성과 어때?",
            lines=tuple(show(metric, group.now.number(metric), campaign.currency) for metric in shown),
        )
        for group in split.groups
    ]
    heading = {"ad": "소재", "keyword": "키워드", "group": "광고 그룹", "campaign": "캠페인"}[by]
    return AdTable([heading, *(tile.title for tile in tiles[: len(shown)])], rows, split.count) if rows else None


def figures(world: World) -> Figures:
    found = latest_figures(world.campaign)
    metrics = [metric for metric in _SHOWN if found.total.now.number(metric) is not None]
    notes = [f"{basis(world)}입니다.", *query_notes(world, found)]
    tiles = list(_tiles(world, found, metrics))
    return Figures(found.query.period, tiles, notes, next(_plots(world), None), _ads(world, found, metrics, tiles))
