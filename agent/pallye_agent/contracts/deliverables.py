"""What the writer makes. The descriptions are prompts: a model reads them."""

from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from pallye_agent.contracts.base import Metric, Strict, Text

DeliverableKind = Literal["copy", "experiment_plan", "brief", "card_news"]
SlideRole = Literal["intro", "body", "close"]
HexColour = Annotated[str, StringConstraints(pattern=r"^#[0-9A-Fa-f]{6}$")]


class Plan(Strict):
    change: Text = Field(description="바꿀 것 하나.")
    metric: Metric = Field(description="성패를 가를 지표.")
    period: Text = Field(description="언제부터 언제까지.")
    success: Text = Field(description="무엇이면 성공으로 보는지.")
    stop: Text = Field(description="무엇이면 멈추는지.")


class Brief(Strict):
    audience: Text = Field(description="누구에게 보여 줄 것인지.")
    message: Text = Field(description="전할 것 한 가지.")
    must: list[Text] = Field(min_length=1, description="꼭 할 것.")
    avoid: list[Text] = Field(default=[], description="하지 말 것.")


class SlideDraft(Strict):
    role: SlideRole = Field(description="첫 장은 intro, 마지막 장은 close, 그 사이는 body.")
    text: Text = Field(description="그 장의 문구. 짧게 쓰고 근거 ID를 넣지 않습니다.")


class CardNews(Strict):
    slides: list[SlideDraft] = Field(min_length=1, max_length=30)
    keywords: list[Text] = Field(default=[], description="마케터가 문구에 꼭 넣으라고 한 낱말. 없으면 비웁니다.")
    color: HexColour = Field(default="#1D2025", description="글자색, #RRGGBB.")
    background: HexColour = Field(default="#F6F1E7", description="글자색과 뚜렷이 대비되는 배경색, #RRGGBB.")


class Deliverable(Strict):
    kind: DeliverableKind = Field(description="인플루언서나 제작자에게 주는 가이드는 brief입니다.")
    title: Text
    plan: Plan | None = Field(default=None, description="experiment_plan일 때만. 그 밖에는 null.")
    brief: Brief | None = Field(default=None, description="brief일 때만. 그 밖에는 null.")
    card_news: CardNews | None = Field(default=None, description="card_news일 때만. 그 밖에는 null.")
    body: list[Text] = Field(default=[], description="산출물에 덧붙일 설명. 한 항목에 하나씩.")
    ad_copy: list[Text] = Field(default=[], description="소비자에게 그대로 나갈 카피나 캡션. 근거 ID를 넣지 않습니다.")
    notes: list[Text] = Field(
        default=[], description="산출물 밖에서 마케터에게만 전할 말. 요청과 달리 쓴 이유 같은 것."
    )
    sponsored: bool = Field(default=False, description="ad_copy의 각 항목, 또는 카드뉴스가 협찬 게시물이면 true.")
    evidence: list[Text] = Field(default=[], description="산출물이 기대는 근거 ID.")

    @model_validator(mode="after")
    def _has_its_kinds_part(self) -> Self:
        parts = {"experiment_plan": "plan", "brief": "brief", "card_news": "card_news"}
        for kind, part in parts.items():
            if (self.kind == kind) != (getattr(self, part) is not None):
                raise ValueError(f"{part}: kind가 {kind}이면 채우고, 아니면 null로 둡니다")
        return self

    @property
    def slides(self) -> list[str]:
        return [slide.text for slide in self.card_news.slides] if self.card_news else []

    @property
    def outgoing(self) -> list[str]:
        """The texts that a consumer will read: the slides and the ad copy."""
        return self.slides + self.ad_copy

    @property
    def sections(self) -> list[tuple[str, str]]:
        """The plan's or the brief's fields, as (heading, text) pairs."""
        if plan := self.plan:
            return [
                ("바꿀 것", plan.change),
                ("기간", plan.period),
                ("성공 기준", plan.success),
                ("중단 기준", plan.stop),
            ]
        if brief := self.brief:
            told = [*(("꼭 할 것", text) for text in brief.must), *(("하지 말 것", text) for text in brief.avoid)]
            return [("대상", brief.audience), ("핵심 메시지", brief.message), *told]
        return []


Category = Literal["cosmetics", "food"]


class Product(Strict):
    name: str = ""
    category: Category | None = None
    certified: list[Text] = []
    facts: list[Text] = []
