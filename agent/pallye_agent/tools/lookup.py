"""Reading a campaign's profile and figures."""

from typing import ClassVar, Literal

import pandas as pd
from pydantic import Field

from pallye_agent.analysis.metrics import METRICS, RATIOS, blank, reach_bounds, sums_of, total, totals
from pallye_agent.analysis.periods import Period
from pallye_agent.contracts.evidence import PROFILE_ID, Evidence, ToolName
from pallye_agent.tools.plots import funnel, over_time
from pallye_agent.tools.tool import Desk, PeriodTool
from pallye_agent.tools.wording import LABELS, basis, caveats, show
from pallye_agent.world.campaign import VAT_FACTOR
from pallye_agent.world.world import World

Breakdown = Literal["ad", "group", "campaign", "day", "source"]
Order = Literal["spend", "waste"]
_ORDERS: dict[Order, str] = {"spend": "(광고비 순)", "waste": "(낭비가 큰 순)"}
_BREAKDOWNS: dict[Breakdown, str] = {
    "ad": "소재·키워드별",
    "group": "광고 그룹별",
    "campaign": "매체 캠페인별",
    "day": "일별",
    "source": "매체별",
}
_MOST_NAMES = 20
_MOST_DAYS = 35


def _profile(world: World) -> Evidence:
    campaign = world.campaign
    profile, rows = campaign.profile, campaign.rows
    product = profile.product
    ads = rows[rows["ad"] != ""].groupby("ad")["spend"].sum().sort_values(ascending=False).index
    lines = {
        "캠페인 ID": campaign.id,
        "이름": profile.title,
        "목표": profile.goal or "등록되지 않음",
        "제품": product.name or "등록되지 않음",
        "분류": {"cosmetics": "화장품", "food": "식품", None: ""}[product.category],
        "인증·실증": ", ".join(product.certified) or "등록된 것 없음",
        "제품 정보": " / ".join(product.facts),
        "브랜드 말투": profile.tone,
        "매체": ", ".join(rows["source"].unique()),
        "데이터 기간": f"{Period(campaign.first_day, campaign.last_day)}, {basis(world)}",
        "소재·키워드(광고비 순)": ", ".join(ads[:8]) + (f" 등 {len(ads)}종" if len(ads) > 8 else ""),
        "기록된 일": " / ".join(f"{event.date} {event.note}" for event in profile.events if event.note),
    }
    text = "\n".join(f"{name}: {value}" for name, value in lines.items() if value)
    return Evidence(id=PROFILE_ID, tool="campaign_profile", title="캠페인 정보", text=text, sample=profile.sample)


def room_context(world: World) -> list[Evidence]:
    cards = [
        f"- {card.id} ({card.state(world.today)}): {card.approval.action} 승인한 범위: {card.approval.forecast.summary}"
        for card in list(world.cards.values())[-_MOST_NAMES:]
    ]
    memory = Evidence(id="c2", tool="memory", title="지난 대화에서 기억해 둔 것", text=str(world.memory))
    approved = Evidence(id="c3", tool="hypothesis_cards", title="승인된 가설 카드", text="\n".join(cards))
    return [item for item in (_profile(world), memory, approved) if item.text]


def _summary(world: World, rows: pd.DataFrame) -> list[str]:
    currency, values = world.campaign.currency, totals(rows)
    lines = {metric: f"{LABELS[metric]} {show(metric, value, currency)}" for metric, value in values.items()}
    if values["roas"] is not None:
        lines["roas"] += f"({values['roas']:.3f}배)"
    for metric, (top, bottom, _) in RATIOS.items():
        if values[metric] is not None:
            parts = [LABELS[top], LABELS[bottom]]
            # Its parts are the totals above, unless some rows lack one.
            if blank(rows, top, bottom).any() and (sums := sums_of(rows, top, bottom)):
                parts = [
                    f"{LABELS[p]} {show(p, amount, currency)}" for p, amount in zip((top, bottom), sums, strict=True)
                ]
            lines[metric] += f", {' ÷ '.join(parts)}{'(노출 천 회당)' * (metric == 'cpm')}"
    taxed = ~blank(rows, "billed")
    for source, billed in rows[taxed].groupby("source")["billed"].sum().items() if taxed.any() else ():
        with_vat, without = show("spend", billed, currency), show("spend", billed / VAT_FACTOR, currency)
        lines["spend"] += f"\n{source} 화면의 광고비는 부가세 10%를 포함해 {with_vat}, 1.1로 나눠 빼면 {without}"
    reach = "도달·빈도 자료 없음"
    if bounds := reach_bounds(rows):
        reach = f"도달 {bounds[0]:,.0f}명"
        if bounds[0] != bounds[1]:
            reach = f"도달은 같은 사람이 겹쳐 더할 수 없음, 최소 {bounds[0]:,.0f}명에서 최대 {bounds[1]:,.0f}명 사이"
            reach += "(가장 큰 행과 모든 행의 합)"
        reach += f" ({', '.join(rows['source'][~blank(rows, 'reach')].unique())} 기준), 빈도 자료 없음"
    return [*lines.values(), reach]


def _breakdown(world: World, rows: pd.DataFrame, by: Breakdown, order: Order) -> list[str]:
    if by == "day":
        groups = [(str(Period(part["start"].iloc[0].date(), part["end"].iloc[0].date())), part)
                  for _, part in rows.groupby(["start", "end"])]  # fmt: skip
        shown, rest = groups[-_MOST_DAYS:], max(0, len(groups) - _MOST_DAYS)
    else:
        grouped = rows.groupby(by)
        sums = grouped[["spend", "conversions"]].sum()
        # Waste is what was spent beyond the campaign's own cost of those conversions.
        fair = sums["conversions"] * (total(rows, "cpa") or 0) if order == "waste" else 0
        names = (sums["spend"] - fair).sort_values(ascending=False, kind="stable").index
        shown = [(name or "(이름 없음)", grouped.get_group(name)) for name in names[:_MOST_NAMES]]
        rest = len(names) - len(shown)
    known = [metric for metric in METRICS if total(rows, metric) is not None]
    lines = [f"{_BREAKDOWNS[by]}{'' if by == 'day' else _ORDERS[order]}:"]
    for name, part in shown:
        cells = (f"{LABELS[m]} {show(m, total(part, m), world.campaign.currency)}" for m in known)
        # Its ratios then do not follow from the totals beside them.
        gaps = blank(part, *(m for m in known if m not in RATIOS and total(part, m) is not None)).any()
        lines.append(f"- {name}: {', '.join(cells)}" + " (값이 빈 행은 비율에서 뺌)" * bool(gaps))
    return lines + ([f"나머지 {rest}줄은 생략했고 위 합계에는 들어 있습니다."] if rest else [])


class GetMetrics(PeriodTool):
    """한 기간의 광고비, 노출, 클릭, 전환, 매출, 도달과 CTR, CVR, CPC, CPM, CPA, ROAS, 객단가를 조회합니다."""

    name: ClassVar[ToolName] = "get_metrics"
    by: Breakdown | None = Field(
        default=None,
        description="나눠 볼 기준. ad는 소재나 키워드, group은 광고 그룹, campaign은 매체 안의 캠페인, source는 매체. "
        "합계만 보려면 null.",
    )
    order: Order | None = Field(
        default=None, description="스무 줄까지만 나옵니다. waste는 전환에 비해 돈을 많이 쓴 순, null은 광고비 순."
    )

    def measure(self, desk: Desk) -> Evidence:
        world = desk.world
        rows = self.period.select(world.campaign.rows)
        lines = ["이 기간의 데이터가 없습니다."] if rows.empty else _summary(world, rows)
        if self.by and not rows.empty:
            lines += _breakdown(world, rows, self.by, self.order or "spend")
        lines += [f"기준: {basis(world)}", *caveats(world, self.period, rows)]
        daily = [plot for metric in METRICS if self.by == "day" for plot in over_time(world, rows, metric)]
        return Evidence(
            title=f"{self.period} 성과", text="\n".join(lines), plots=daily + funnel(world, self.period, rows)
        )
