"""Searching trend digests and heuristic cards."""

from datetime import date

from pydantic import Field

from pallye_agent.contracts.base import Text
from pallye_agent.contracts.evidence import Evidence, Plot, Point, Staleness
from pallye_agent.contracts.printing import LABELS
from pallye_agent.tools.tool import Tool, ToolContext
from pallye_agent.workspace.knowledge import Digest, HeuristicCard, Shelf, Stage
from pallye_agent.workspace.world import World

STALENESS: dict[Staleness, str] = {
    "fatigued": "유행이 이미 꺾였습니다",
    "expired": "자료의 유효 기간이 지났습니다",
    "risky": "논란 위험이 표시돼 있습니다",
    "unreviewed": "유래를 아직 아무도 확인하지 않았습니다",
}
_STAGES: dict[Stage, str] = {
    "emerging": "태동기",
    "rising": "상승기",
    "peak": "정점",
    "fatigue": "피로기",
    "steady": "유행 없이 꾸준함",
    "unknown": "알 수 없음",
}
_CYCLE: tuple[Stage, ...] = ("emerging", "rising", "peak", "fatigue")
HITS = 5


def _life_cycle(digest: Digest) -> list[Plot]:
    """Plot a trend's measured series or, if it has none, its place among the life-cycle stages."""
    stage, days = _STAGES[digest.stage], sorted(digest.series)
    if days:
        points = [Point(label=str(day), value=digest.series[day], text=f"{digest.series[day]:g}") for day in days]
        period, unit, marks = f"{days[0]}~{days[-1]}", "상대 검색량", {str(days[-1]): stage}
    elif digest.stage in _CYCLE:
        points = [Point(label=_STAGES[each]) for each in _CYCLE]
        period, unit, marks = f"{digest.collected} 수집", "유행 단계", {stage: "수집 당시"}
    else:
        return []
    return [Plot(kind="life_cycle", period=period, unit=unit, source=digest.source, points=points, marks=marks)]


def _digest(digest: Digest, today: date) -> Evidence:
    stale = digest.staleness(today)
    lines = [
        f"단계: {_STAGES[digest.stage]}, 수집일 {digest.collected}, 유효 기한 {digest.expires}, 출처: {digest.source}",
        f"내용: {digest.summary}" + (f"\n유래: {digest.origin}" if digest.origin else ""),
        f"추천 불가: {STALENESS[stale]}. {digest.risk or ''}".strip() if stale else f"활용: {digest.how_to_use}",
    ]
    return Evidence(
        title=digest.title,
        text="\n".join(lines),
        document=digest.id,
        stale=stale,
        sample=digest.sample,
        plots=_life_cycle(digest),
    )


def _card(card: HeuristicCard) -> Evidence:
    lines = [
        f"조건: {card.condition}",
        f"행동: {card.action}",
        f"예외: {card.exception}",
        f"출처: {card.source}" + (f", {card.written}" if card.written else ""),
    ]
    if effect := card.effect:
        lines.append(f"효과 범위: {LABELS[effect.metric]} {effect.low:+.0%} ~ {effect.high:+.0%}")
    return Evidence(title=card.title, text="\n".join(lines), document=card.id, sample=card.sample)


class SearchKnowledge(Tool):
    """수집해 둔 트렌드 자료나 팀의 경험칙 카드를 낱말로 검색합니다. 관련도 순으로 다섯 건까지 돌려줍니다."""

    name = "search_knowledge"
    caption = "트렌드·경험칙 검색"
    shelf: Shelf = Field(description="trends는 트렌드 자료, cards는 경험칙 카드.")
    query: Text = Field(max_length=200, description="한국어 핵심 낱말 몇 개.")

    def waits(self, world: World) -> bool:
        return world.index.remote

    def run(self, context: ToolContext) -> list[Evidence]:
        # A server's index may lag the files, and a flag has to count at once.
        known, ranked = context.world.knowledge, context.world.index.search(self.query, self.shelf, 2 * HITS)
        hits = [known[name] for name in ranked if name in known][:HITS]
        found = [_digest(hit, context.world.today) if isinstance(hit, Digest) else _card(hit) for hit in hits]
        # The query is left out: figures that a model typed must not come back as evidence.
        return found or [Evidence(title="검색 결과 없음", text="맞는 자료가 없습니다. 안전하다는 뜻은 아닙니다.")]
