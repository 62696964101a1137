"""What a reader has to know before trusting a figure."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pallye_agent.contracts.printing import day_label
from pallye_agent.data.metrics import METRICS, RATIOS, Period, blank
from pallye_agent.workspace.campaign import Vat
from pallye_agent.workspace.world import World

_VAT: dict[Vat, str] = {"included": "부가세 포함", "excluded": "부가세 제외", "unknown": "부가세 포함 여부 미확인"}
REPORTING_LAG_DAYS = 2


def basis(world: World) -> str:
    campaign = world.campaign
    converted = "(부가세가 포함된 매체는 부가세를 빼고 합산)" if campaign.mixes_vat else ""
    return f"광고비는 {_VAT[campaign.vat]}{converted}, 데이터 마지막 날은 {day_label(campaign.last_day)}"


def _listed(days: NDArray[np.datetime64]) -> str:
    more = f" 외 {len(days) - 3}일" if len(days) > 3 else ""
    return ", ".join(day_label(day) for day in days[:3].astype("datetime64[D]").tolist()) + more


def caveats(world: World, period: Period, rows: pd.DataFrame, lagging: bool = True) -> list[str]:
    """What a reader has to know before trusting `rows` as the figures of `period`."""
    campaign, notes = world.campaign, []
    if period.start <= campaign.last_day < period.end:
        notes.append(f"데이터가 {day_label(campaign.last_day)}까지라 기간이 다 차지 않았습니다.")
    if period.start < campaign.first_day:
        notes.append(f"데이터는 {day_label(campaign.first_day)}부터 있습니다.")
    if period.touches(campaign.rows).sum() > period.holds(campaign.rows).sum():
        notes.append("이 기간 밖까지 걸친 기간 합계 행은 날짜로 나눌 수 없어 뺐습니다.")
    if rows.empty:
        return notes
    starts, ends = rows["start"].to_numpy(), rows["end"].to_numpy()
    if (starts == ends).all():
        first, last = max(period.start, campaign.first_day), min(period.end, campaign.last_day)
        span = np.arange(np.datetime64(first), np.datetime64(last) + 1).astype(starts.dtype)
        if len(absent := np.setdiff1d(span, pd.unique(starts))):
            notes.append(f"데이터가 없는 날: {_listed(absent)}.")
    # A column that the export lacks altogether is no blank.
    recorded = [part for part in METRICS if part not in RATIOS and not blank(rows, part).all()]
    if (lacking := blank(rows, *recorded)).any():
        days = _listed(np.unique(starts[lacking]))
        notes.append(f"값이 빈 날: {days}. 빈 값은 없는 값으로 보고, 비율은 분자와 분모가 다 있는 행으로만 냈습니다.")
    if lagging and "conversions" in recorded and ends.max() >= np.datetime64(world.today) - REPORTING_LAG_DAYS:
        notes.append("최근 하루 이틀의 전환과 매출은 집계가 늦어 나중에 늘어날 수 있습니다.")
    return notes
