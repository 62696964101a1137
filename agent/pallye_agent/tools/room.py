"""The evidence that every turn starts with: the campaign, its memory, its hypothesis cards and its latest weeks."""

from collections.abc import Mapping
from contextlib import suppress

from pallye_agent.checks.binding.glossary import Glossary
from pallye_agent.checks.binding.goals import goals_in
from pallye_agent.contracts.evidence import PROFILE_ID, Evidence
from pallye_agent.contracts.printing import label, show
from pallye_agent.data.measures import CampaignColumns
from pallye_agent.data.metrics import METRICS, Period, calendar
from pallye_agent.tools.caveats import caveats, vat_basis
from pallye_agent.tools.fact_table import cell
from pallye_agent.tools.lookup import GetMetrics
from pallye_agent.tools.tool import ToolContext, ToolRefusal
from pallye_agent.workspace.campaign import Campaign
from pallye_agent.workspace.world import World

_MOST_CARDS, _MOST_COLUMNS, _MOST_VALUES = 20, 40, 8
_LATEST_IDS = ("c4", "c5", "c6")


def _columns(campaign: Campaign) -> str:
    """The columns beyond an ad's name, each with its values if they are few."""
    data = campaign.data
    names = [name for name in (*data.breakdowns, *data.attributes) if name != "ad"][:_MOST_COLUMNS]
    few = {name: values for name in data.breakdowns if len(values := data.values_of(name)) <= _MOST_VALUES}
    return ", ".join(f"{name}({' / '.join(few[name])})" if name in few else name for name in names)


def _headers(campaign: Campaign) -> str:
    """What the exports call the measures whose meaning varies."""
    named = (
        f"{label(name)}={entry.headers[name]}"
        for entry in campaign.imports.values()
        for name in ("clicks", "conversions", "revenue")
        if entry.headers.get(name, name) != name
    )
    return ", ".join(dict.fromkeys(named))


def _budget(campaign: Campaign) -> str:
    if (budget := campaign.profile.budget) is None:
        return ""
    period = Period(budget.start, budget.end) if budget.start and budget.end else "매달"
    return f"{period} {show('spend', budget.amount, campaign.currency)}"


def _profile(world: World, glossary: Glossary) -> Evidence:
    campaign = world.campaign
    profile = campaign.profile
    product = profile.product
    ads = campaign.names
    lines = {
        "캠페인 ID": campaign.id,
        "이름": profile.title,
        "목표": profile.goal or "등록되지 않음",
        "예산": _budget(campaign),
        "제품": product.name or "등록되지 않음",
        "분류": {"cosmetics": "화장품", "food": "식품", None: ""}[product.category],
        "인증·실증": ", ".join(product.certified) or "등록된 것 없음",
        "제품 정보": " / ".join(product.facts),
        "브랜드 말투": profile.tone,
        "매체": ", ".join(dict.fromkeys(entry.source for entry in campaign.imports.values())),
        "데이터 기간": f"{Period(campaign.first_day, campaign.last_day)}, {vat_basis(world)}"
        + ("" if campaign.view.is_daily else ", 날짜별로 나뉘지 않은 기간 합계가 있음"),
        "소재·키워드(광고비 순)": ", ".join(ads[:8]) + (f" 등 {len(ads)}종" if len(ads) > 8 else ""),
        "나누거나 거를 수 있는 열": _columns(campaign),
        "더 조회할 수 있는 지표": ", ".join(CampaignColumns(campaign.data).further[:_MOST_COLUMNS]),
        "보고서의 열 이름": _headers(campaign),
        "기록된 일": " / ".join(map(str, profile.events)),
    }
    text = "\n".join(f"{name}: {value}" for name, value in lines.items() if value)
    goals = goals_in(profile.goal, glossary)
    return Evidence(
        id=PROFILE_ID, tool="campaign_profile", title="캠페인 정보", text=text, facts=goals, sample=profile.sample
    )


def room_context(world: World, glossary: Glossary) -> list[Evidence]:
    cards = [
        f"- {card.id} ({card.state(world.today)}): {card.approval.action} 승인한 범위: {card.approval.forecast.summary}"
        for card in list(world.cards.values())[-_MOST_CARDS:]
    ]
    memory = Evidence(id="c2", tool="memory", title="지난 대화에서 기억해 둔 것", text=str(world.memory))
    approved = Evidence(id="c3", tool="hypothesis_cards", title="승인된 가설 카드", text="\n".join(cards))
    return [item for item in (_profile(world, glossary), memory, approved) if item.text]


def _looked_up(context: ToolContext, periods: Mapping[str, Period]) -> dict[str, Evidence]:
    found = {}
    for name, (word, period) in zip(_LATEST_IDS, periods.items(), strict=False):
        lookup = GetMetrics(campaign=context.world.campaign.id, measures=list(METRICS[1:]), **period._asdict())
        with suppress(ToolRefusal):
            found[word] = lookup.run(context)[0].model_copy(update={"id": name, "tool": lookup.name})
    return {word: item for word, item in found.items() if item.facts}


def latest_weeks(context: ToolContext) -> dict[str, Evidence]:
    """What `get_metrics` gives for the weeks that are asked about most, by what each is called, if it has data."""
    campaign, today = context.world.campaign, context.world.today
    if today not in campaign.latest_weeks:
        words, last = calendar(today), Period.ending(campaign.last_day, 7)
        weeks = {word: words[word] for word in ("지난주", "지지난주")}
        # On a Monday they are the same days.
        if words["최근 7일"] != words["지난주"]:
            weeks["최근 7일"] = words["최근 7일"]
        campaign.latest_weeks[today] = _looked_up(context, weeks) or _looked_up(
            context, {"데이터의 마지막 7일": last, "그 전 7일": last.before}
        )
    return campaign.latest_weeks[today]


def show_latest(world: World, weeks: Mapping[str, Evidence]) -> str:
    """A line for each week: its totals, and the caveats that the profile does not give."""
    lines = []
    for word, item in weeks.items():
        # A metric's first fact is its total. Later ones are parts of it, or on another basis.
        totals, span = {fact.metric: fact for fact in reversed(item.facts)}, item.facts[0].span
        assert span
        cells = ", ".join(cell(metric, totals.get(metric)) for metric in METRICS)
        heading = f"[{item.id}] {word} {span.start:%m-%d}~{span.end:%m-%d} 전체"
        lines.append(" ".join([f"{heading}: {cells}.", *caveats(world, Period(*span))]))
    return "\n".join(lines)
