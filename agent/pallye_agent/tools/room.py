"""The evidence that every turn starts with: the campaign, its memory and its hypothesis cards."""

from pallye_agent.checks.binding.glossary import Glossary
from pallye_agent.checks.binding.goals import goals_in
from pallye_agent.contracts.evidence import PROFILE_ID, Evidence
from pallye_agent.contracts.printing import label, show
from pallye_agent.data.measures import CampaignColumns
from pallye_agent.data.metrics import Period
from pallye_agent.tools.caveats import basis
from pallye_agent.workspace.campaign import Campaign
from pallye_agent.workspace.world import World

_MOST_CARDS, _MOST_COLUMNS, _MOST_VALUES = 20, 40, 8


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
        "데이터 기간": f"{Period(campaign.first_day, campaign.last_day)}, {basis(world)}"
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
