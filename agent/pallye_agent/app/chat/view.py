"""The chat page's view data: a turn's progress by role, and a campaign's overview."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from pallye_agent.contracts.base import CONSULTANT, Metric
from pallye_agent.contracts.evidence import Chart
from pallye_agent.contracts.facts import Fact
from pallye_agent.contracts.printing import LABELS, show
from pallye_agent.contracts.record import Step
from pallye_agent.core.agent import Agent
from pallye_agent.core.turn import latest_figures
from pallye_agent.data.metrics import Period, daily_parts
from pallye_agent.tools.caveats import basis, query_notes
from pallye_agent.tools.fact_table import FactTable, name_of, over_time
from pallye_agent.tools.tool import Tool
from pallye_agent.workspace.campaign import Campaign
from pallye_agent.workspace.roles import WAIT_FOR_ANALYST
from pallye_agent.workspace.world import World

TEMPLATES = Path(__file__).parent / "templates"
_TILES: tuple[Metric, ...] = ("spend", "roas", "cpa", "conversions", "ctr", "clicks", "impressions")


@dataclass(frozen=True)
class Lane:
    role: str
    status: str
    # Each step's words and status.
    steps: list[tuple[str, str]]


def _label(step: Step, agent: Agent) -> str:
    if step.kind == "gate":
        return "근거 검사"
    if step.kind == "model":
        return "심사" if step.role == "judge" else "생각"
    if step.name == WAIT_FOR_ANALYST:
        return "분석 기다리기"
    return agent.tools.get(step.name, Tool).caption


def lanes(steps: Iterable[Step], agent: Agent) -> list[Lane]:
    """Group steps into one lane for the consultant and one per specialist call, using each step's latest status."""
    latest = {step.number: step for step in steps}
    found, lane_of = {0: Lane(agent.roles[CONSULTANT].title, "", [])}, {0: 0}
    for number, step in sorted(latest.items()):
        if step.kind == "tool" and (role := agent.roles.get(step.name.removeprefix("ask_"))):
            found[number], lane_of[number] = Lane(role.title, step.status, []), number
            continue
        lane_of[number] = lane_of.get(step.parent, 0)
        own, shown = found[lane_of[number]].steps, (_label(step, agent), step.status)
        own += [] if own and own[-1] == shown else [shown]
    return list(found.values())


@dataclass(frozen=True)
class Overview:
    period: Period
    # Each metric's name, value and change.
    tiles: list[tuple[str, str, str]]
    notes: list[str]
    chart: Chart | None


def _daily(rows: pd.DataFrame, metric: Metric, campaign: Campaign) -> list[Fact]:
    table, parts = FactTable(campaign), daily_parts(rows, metric)
    for day, value in (parts["top"] / parts["bottom"].where(parts["bottom"] > 0)).dropna().items():
        table.add(metric, Period.ending(pd.Timestamp(str(day)).date(), 1), value=value)
    return table.facts


def overview(world: World) -> Overview:
    campaign, found, table = world.campaign, latest_figures(world.campaign), FactTable(world.campaign)
    period, now, before = found.query.period, found.total.now, None if found.is_uneven else found.total.before
    tiles = [
        (
            name_of(metric, table.add(metric, period, value=value)),
            show(metric, value, campaign.currency),
            f"{value / old - 1:+z.1%}" if before and (old := before.number(metric)) else "",
        )
        for metric in _TILES
        if (value := now.number(metric)) is not None
    ]
    month = Period.ending(campaign.last_day, 28).select(campaign.rows)
    plots = (plot for metric in _TILES[1:] for plot in over_time(world, _daily(month, metric, campaign), metric))
    chart = None
    if (plot := next(plots, None)) and plot.metric:
        chart = Chart(
            title=f"일별 {LABELS[plot.metric]}", conclusion=f"마지막 날은 {plot.points[-1].text}입니다.", plot=plot
        )
    return Overview(period, tiles[:6], [basis(world) + "입니다.", *query_notes(world, found)], chart)
