"""How fresh a room's data is, and what has come in since the user last looked."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta

import pandas as pd

from pallye_agent.app.chat.briefing.item import BriefingItem
from pallye_agent.app.chat.wording import days, source_name
from pallye_agent.app.visits import Look
from pallye_agent.contracts.base import Metric
from pallye_agent.contracts.printing import label, show
from pallye_agent.data.metrics import Period, total
from pallye_agent.tools.caveats import REPORTING_LAG_DAYS
from pallye_agent.workspace.world import World

_WATCHED: tuple[Metric, ...] = ("spend", "conversions", "revenue")
_BESIDE_SPEND: tuple[Metric, ...] = ("conversions", "roas", "cpa", "ctr")
_WEEK = 7


def _totals(rows: pd.DataFrame) -> dict[str, float]:
    return {metric: value for metric in _WATCHED if (value := total(rows, metric)) is not None}


def look_at(world: World, before: Look | None, now: datetime) -> Look:
    """The room as it is now. The scan is of the days that are new to the user, and stays so until more come."""
    last_day, scanned = world.campaign.last_day, _WEEK
    if before and before.last_day == last_day:
        scanned = before.scanned
    elif before and before.last_day < last_day:
        # The conversions of the last days that they saw have only now been reported.
        scanned = min(_WEEK, (last_day - before.last_day).days + REPORTING_LAG_DAYS)
    return Look(at=now, today=world.today, last_day=last_day, totals=_totals(world.campaign.rows), scanned=scanned)


def news(world: World, before: Look) -> Iterator[BriefingItem]:
    campaign = world.campaign
    rows, currency = campaign.rows, campaign.currency
    is_new = rows["end"] > pd.Timestamp(before.last_day)
    if is_new.any():
        new = rows[is_new]
        when = days(Period(new["start"].min().date(), campaign.last_day), world.today)
        values = ((metric, total(new, metric)) for metric in _BESIDE_SPEND)
        beside = [f"{label(metric)} {show(metric, value, currency)}" for metric, value in values if value is not None]
        spend = f"광고비 {show('spend', total(new, 'spend'), currency)}"
        yield BriefingItem(
            f"{when} 데이터", f"{when} 성과는 그 전과 비교해서 어때?", spend, (" · ".join(beside[:3]),), "새로", "good"
        )
    now = _totals(rows[~is_new])
    pairs = ((m, *(show(m, each.get(m), currency) for each in (before.totals, now))) for m in _WATCHED)
    if lines := tuple(f"{label(metric)} {was} → {value}" for metric, was, value in pairs if was != value):
        when = days(before.last_day, world.today)
        yield BriefingItem(
            f"{when}까지의 합계", f"{when}까지의 성과를 지금 데이터로 다시 정리해 줘", "", lines, "달라짐", "warn"
        )


def _age(day: date, today: date) -> str:
    return {0: "오늘", 1: "어제", 2: "그제"}.get(age := (today - day).days, f"{age:,}일 전" if age > 0 else "오늘 이후")


def freshness(world: World) -> Iterator[BriefingItem]:
    """An item for each source. It is stale once it lacks a day that the platform has finished reporting."""
    for source, span in world.campaign.data.extents.items():
        is_stale, when = span.end < world.today - timedelta(REPORTING_LAG_DAYS), days(span.end, world.today)
        yield BriefingItem(
            f"{source_name(source)} {when}까지",
            f"{source_name(source)} 데이터가 {when}까지인데, 빠진 날이나 아직 믿기 이른 수치가 있어?",
            tag=_age(span.end, world.today),
            tone="warn" if is_stale else "good",
        )
