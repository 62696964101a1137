"""What a reader has to know before trusting a figure."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date, timedelta

import pandas as pd

from pallye_agent.contracts.base import Metric
from pallye_agent.contracts.printing import day_label
from pallye_agent.data.coverage import Gaps, LikeForLike, gaps_in
from pallye_agent.data.metrics import Period, rests_on_conversions
from pallye_agent.data.query import Answered
from pallye_agent.workspace.imports.stored import Vat
from pallye_agent.workspace.world import World

_VAT: dict[Vat, str] = {"included": "부가세 포함", "excluded": "부가세 제외", "unknown": "부가세 포함 여부 미확인"}
REPORTING_LAG_DAYS = 2
# A source whose data ends this many days before another's is taken to have stopped.
_STOPPED_AFTER = 14


def vat_basis(world: World) -> str:
    converted = "(부가세가 포함된 매체는 부가세를 빼고 합산)" if world.campaign.mixes_vat else ""
    return f"광고비는 {_VAT[world.campaign.vat]}{converted}"


def basis(world: World) -> str:
    return f"{vat_basis(world)}, 데이터 마지막 날은 {day_label(world.campaign.last_day)}"


def _listed(days: Sequence[date]) -> str:
    return ", ".join(map(day_label, days[:3])) + (f" 외 {len(days) - 3}일" if len(days) > 3 else "")


def gap_notes(world: World, period: Period, gaps: Gaps, lagging: bool = True) -> Iterator[str]:
    def whose(source: str) -> str:
        return f"{source} " if len(world.campaign.data.extents) > 1 else ""

    for source, day in gaps.ends.items():
        if period.start <= day or whose(source):
            yield f"{whose(source)}데이터가 {day_label(day)}까지라 기간이 다 차지 않았습니다."
    yield from (f"{whose(source)}데이터는 {day_label(day)}부터 있습니다." for source, day in gaps.starts.items())
    if gaps.straddles:
        yield "이 기간 밖까지 걸친 기간 합계 행은 날짜로 나눌 수 없어 뺐습니다."
    yield from (f"{whose(source)}데이터가 없는 날: {_listed(days)}." for source, days in gaps.missing.items())
    if gaps.blank:
        days = _listed(gaps.blank)
        yield f"값이 빈 날: {days}. 빈 값은 없는 값으로 보고, 비율은 분자와 분모가 다 있는 행으로만 냈습니다."
    if lagging and gaps.converts_until and gaps.converts_until >= world.today - timedelta(REPORTING_LAG_DAYS):
        yield "최근 하루 이틀의 전환과 매출은 집계가 늦어 나중에 늘어날 수 있습니다."


def caveats(world: World, period: Period, sources: Collection[str] | None = None, lagging: bool = True) -> list[str]:
    """What a reader has to know before trusting the figures of `period`, from these sources or from all."""
    campaign = world.campaign
    return list(gap_notes(world, period, gaps_in(campaign.data, campaign.view, period, sources), lagging))


def cut_notes(cut: LikeForLike) -> Iterator[str]:
    if cut.cut_for:
        yield f"{', '.join(cut.cut_for)} 데이터가 모자라, 두 기간을 같은 날수로 줄여 견줬습니다."
    if cut.dropped:
        yield f"{', '.join(cut.dropped)} 데이터는 한쪽 기간에 모자라 빼고, {', '.join(cut.sources)}만 견줬습니다."


def query_notes(world: World, found: Answered) -> list[str]:
    notes = list(cut_notes(found.cut)) if found.cut else []
    for period, gaps in zip(found.query.periods, found.gaps, strict=True):
        notes += gap_notes(world, period, gaps)
    return list(dict.fromkeys(notes))


def running(world: World, rows: pd.DataFrame) -> dict[str, date]:
    """The last day of each of the rows' sources, but for those that stopped long before another."""
    ends = {source: world.campaign.data.extents[source].end for source in rows["source"].unique()}
    return {source: end for source, end in ends.items() if (max(ends.values()) - end).days < _STOPPED_AFTER}


def settled_until(world: World, rows: pd.DataFrame, metric: Metric) -> date:
    """The last day that every running source has reported in full. A later one would look like a fall."""
    lag = REPORTING_LAG_DAYS if rests_on_conversions(metric) else 0
    return min([world.today - timedelta(lag + 1), *running(world, rows).values()])


def shortened(world: World, rows: pd.DataFrame, until: date) -> list[str]:
    """A note, if days that have data were left out."""
    is_cut = until < max(running(world, rows).values(), default=until)
    return [f"{day_label(until)} 뒤의 날은 아직 다 집계되지 않은 값이나 매체가 있어 뺐습니다."] if is_cut else []
