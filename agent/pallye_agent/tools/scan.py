"""Looking over a campaign for unusual changes."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

import pandas as pd
from pydantic import Field

from pallye_agent.contracts.base import Metric, Text
from pallye_agent.contracts.evidence import Evidence
from pallye_agent.contracts.facts import Fact
from pallye_agent.contracts.printing import label
from pallye_agent.data.anomalies import BASELINE_DAYS, FALSE_ALARMS, LEAST_DAYS, SCANNED, Change, scan, unusual
from pallye_agent.data.measures import TIMES, CampaignColumns
from pallye_agent.data.metrics import RATIOS, Period, rests_on_conversions, total
from pallye_agent.tools.caveats import REPORTING_LAG_DAYS, basis, caveats
from pallye_agent.tools.fact_table import FactTable
from pallye_agent.tools.tool import PeriodTool, ToolContext, ToolRefusal
from pallye_agent.workspace.world import World

_MOST_SUBJECTS, _MOST_SHOWN, _NEAREST, _MOST_DAYS = 15, 8, 3, 92
Subjects = dict[str | None, pd.DataFrame]


def _subjects(world: World, column: str, span: Period, with_parts: bool) -> Subjects:
    """The campaign, or each source if there are several, and then the largest spenders."""
    data = world.campaign.data
    rows = span.select(data.view([column], fits=lambda span: False).frame)
    rows = rows[rows["start"] == rows["end"]]
    found: Subjects = (
        {str(name): part for name, part in rows.groupby("source")} if len(data.coverage) > 1 else {None: rows}
    )
    # An ad that also runs on a source whose data ends early would seem to have fallen.
    rows = rows[rows["source"].isin([name for name, covered in data.coverage.items() if covered.end >= span.end])]
    if (
        with_parts
        and column in rows
        and len(spend := rows.groupby(column)["spend"].sum().drop("", errors="ignore")) > 1
    ):
        found |= {name: rows[rows[column] == name] for name in spend.nlargest(_MOST_SUBJECTS).index}
    return found


@dataclass(frozen=True)
class Scan:
    # All the days that were read.
    span: Period
    subjects: Subjects
    periods: dict[Metric, list[Period]]
    by_day: bool
    # Every change that was tested, and those that stand out.
    changes: list[Change]
    unusual: list[Change]
    stopped: list[str]

    def facts(self, table: FactTable, change: Change) -> list[Fact]:
        """The usual value and then the changed one, or fewer if one has no conversions. Spend is given for a day."""
        metric, seen = change.metric, Period(self.span.start, self.periods[change.metric][-1].end)
        rows = seen.select(self.subjects[change.subject])
        inside, is_daily, facts = change.period.holds(rows), metric not in RATIOS, []
        for period, part, which in ((seen, rows[~inside], "평소"), (change.period, rows[inside], "")):
            if (value := total(part, metric)) is None:
                break
            value /= part["start"].nunique() if is_daily else 1
            words = [table.basis_of(RATIOS.get(metric, ())), which, "하루 평균" if is_daily else ""]
            kind = "calculation" if which or (is_daily and period.days > 1) else "value"
            basis = " ".join(filter(None, words))
            facts.append(table.add(metric, period, change.subject, kind=kind, value=value, basis=basis))
        return facts


def _line(table: FactTable, change: Change, facts: list[Fact]) -> str:
    said = table.change_line(change.metric, facts[0], facts[1], table.change(*facts)) if facts[1:] else "전환 없음"
    return f"- {change.subject or '전체'}, {change.period}: {said}"


def _stopped(world: World, subjects: Subjects, period: Period) -> Iterator[str]:
    """Those that spent on the last days before the period, and nothing in it."""
    last_days = Period.ending(period.start - timedelta(1), LEAST_DAYS)
    for subject, rows in subjects.items():
        spending = rows[rows["spend"] > 0]
        was_running = last_days.select(spending)["start"].nunique() == LEAST_DAYS
        if subject and subject not in world.campaign.data.coverage and was_running and period.select(spending).empty:
            yield subject


class ScanChanges(PeriodTool):
    """이상한 변화를 찾습니다. 7일까지는 전체와 주요 소재를 그 앞 4주와 견주고, 더 길면 튀는 날을 찾습니다."""

    name = "scan_changes"
    caption = "이상 변화 찾기"
    by: Text | None = Field(default=None, description="소재 대신 살펴볼 열")

    def _periods(self, world: World, period: Period, by_day: bool) -> dict[Metric, list[Period]]:
        found = {}
        for metric in SCANNED:
            # Conversions that are still being reported would look like a fall.
            settled = world.today - timedelta(REPORTING_LAG_DAYS + 1) if rests_on_conversions(metric) else period.end
            own = Period(period.start, min(period.end, settled))
            days = [Period.ending(own.start + timedelta(number), 1) for number in range(own.days)]
            found[metric] = days[-_MOST_DAYS:] if by_day or not days else [own]
        return found

    def scan(self, world: World) -> Scan:
        campaign = world.campaign
        if (column := CampaignColumns(campaign.data).breakdown(self.by) if self.by else "ad") in TIMES:
            raise ToolRefusal("by에는 날짜가 아닌 열을 주세요.")
        period = Period(max(self.start, campaign.first_day), min(self.end, campaign.last_day))
        by_day = period.days > 7 or (period.start - campaign.first_day).days < LEAST_DAYS
        first = period.start if by_day else max(campaign.first_day, period.start - timedelta(BASELINE_DAYS))
        subjects = _subjects(world, column, span := Period(first, period.end), with_parts=not by_day)
        changes = scan(subjects, periods := self._periods(world, period, by_day))
        found = unusual(changes, (None, *campaign.data.coverage))
        return Scan(span, subjects, periods, by_day, changes, found, list(_stopped(world, subjects, period)))

    def measure(self, context: ToolContext) -> Evidence:
        world, table, title = context.world, FactTable(context.world.campaign), f"{self.period} 이상 변화"
        scanned = self.scan(world)
        span, changes, found = scanned.span, scanned.changes, scanned.unusual
        if not changes:
            why = f"견줄 날짜별 데이터가 {LEAST_DAYS}일은 더 있어야 합니다."
            return table.evidence(title, [why], caveats(world, self.period))
        lines = [f"{span}의 평소 변동을 벗어난 변화{'' if found else '로 확정된 것은 없습니다. 그중 가장 큰 움직임'}:"]
        lines += [_line(table, each, scanned.facts(table, each)) for each in found[:_MOST_SHOWN] or changes[:_NEAREST]]
        if stopped := scanned.stopped:
            lines.append(f"바로 앞까지 집행되다가 이 기간에 광고비가 없는 것: {', '.join(stopped)}")
        whose = "날마다" if scanned.by_day else f"{len(scanned.subjects)}개 대상의"
        notes = [
            f"{whose} {', '.join(map(label, SCANNED))}에서 {len(changes)}개를 봤고, "
            f"아무 일이 없을 때 하나라도 잘못 잡힐 확률은 {FALSE_ALARMS:.0%} 이하로 맞췄습니다."
        ]
        notes += [] if found else ["잡히지 않았다고 변화가 없는 것은 아닙니다. 기간끼리의 증감은 따로 견줘야 합니다."]
        notes += [f"{len(found) - _MOST_SHOWN}개는 생략했습니다."] if len(found) > _MOST_SHOWN else []
        if (world.today - span.end).days <= REPORTING_LAG_DAYS:
            notes.append("최근 이틀은 전환 집계가 끝나지 않아 전환 지표에서 뺐습니다.")
        return table.evidence(title, lines, [*notes, f"기준: {basis(world)}", *caveats(world, span, lagging=False)])
