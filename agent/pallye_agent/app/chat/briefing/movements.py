"""The few changes that stand out from a campaign's usual days."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta

from pallye_agent.app.chat.briefing.item import COSTS, BriefingItem, Tone
from pallye_agent.app.chat.wording import days, source_name
from pallye_agent.contracts.printing import label, value_of
from pallye_agent.data.anomalies import Change
from pallye_agent.data.metrics import Period
from pallye_agent.tools.fact_table import FactTable
from pallye_agent.tools.scan import Scan, ScanChanges
from pallye_agent.workspace.world import World


@dataclass(frozen=True)
class Movements:
    period: Period
    items: list[BriefingItem]
    note: str


def _item(world: World, scan: Scan, change: Change) -> BriefingItem:
    """One change, with its metric as the title."""
    name = "하루 평균 광고비" if change.metric == "spend" else label(change.metric)
    when, facts = days(change.period, world.today), scan.facts(FactTable(world.campaign), change)
    question = f"{when} {_whose(world, change.subject)} {label(change.metric)}, 왜 평소와 달라졌어?"
    if len(facts) < 2 or not facts[0].value or facts[1].value is None:
        return BriefingItem(name, question, "전환 없음", (when,), "전환 없음", "warn")
    growth = facts[1].value / facts[0].value - 1
    tone: Tone = "warn" if change.metric == "spend" or (growth > 0) == (change.metric in COSTS) else "good"
    figure, usual = f"{name} {value_of(facts[1])}", f"{when} · 평소 {value_of(facts[0])}"
    return BriefingItem(name, question, figure, (usual,), f"{growth:+.0%}", tone)


def _whose(world: World, subject: str | None) -> str:
    if subject is None:
        return "캠페인 전체"
    return source_name(subject) if subject in world.campaign.data.coverage else f"‘{subject}’"


def _items(world: World, scan: Scan, when: str) -> Iterator[BriefingItem]:
    """One cause moves several metrics, so each subject's changes on the same days are one item."""
    groups: dict[tuple[str | None, date], list[BriefingItem]] = {}
    for change in scan.unusual:
        groups.setdefault((change.subject, change.period.start), []).append(_item(world, scan, change))
    for (subject, _), (first, *others) in groups.items():
        also = [f"함께 달라짐: {', '.join(f'{each.title} {each.tag}' for each in others)}"] if others else []
        yield replace(first, title=_whose(world, subject), lines=(*first.lines, *also))
    for name in scan.stopped:
        question = f"‘{name}’ 광고비가 {when}에 없는데, 성과에 어떤 영향이 있어?"
        yield BriefingItem(f"‘{name}’", question, "광고비 없음", (f"{when} · 그 전까지는 날마다 집행",), "멈춤", "warn")


def movements(world: World, length: int) -> Movements:
    """Scan the last `length` days of the data."""
    campaign = world.campaign
    period = Period(max(campaign.first_day, campaign.last_day - timedelta(length - 1)), campaign.last_day)
    scan = ScanChanges(campaign=campaign.id, **period._asdict()).scan(world)
    items = list(_items(world, scan, days(period, world.today)))
    if not scan.changes:
        note = "평소와 견주려면 날짜별로 나뉜 데이터가 더 있어야 합니다."
    elif not items:
        note = "평소의 변동을 벗어난 것은 찾지 못했습니다. 작은 변화는 잡히지 않을 수 있습니다."
    else:
        note = ""
    return Movements(period, items, note)
