"""What the writer makes. The descriptions are prompts: a model reads them."""

from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator
from pydantic.json_schema import SkipJsonSchema

from pallye_agent.contracts.base import Metric, Strict, Text

DeliverableKind = Literal["copy", "experiment_plan", "brief", "card_news", "review"]
PlacementName = Literal[
    "meta_text", "meta_title", "instagram", "naver_title", "naver_text", "google_title", "google_text"
]
SlideRole = Literal["intro", "body", "close"]
HexColour = Annotated[str, StringConstraints(pattern=r"^#[0-9A-Fa-f]{6}$")]


class Plan(Strict):
    change: Text = Field(description="바꿀 것 하나.")
    # Empty in plans that were stored before there were arms.
    arms: list[Text] = Field(default=[], max_length=4, description="견줄 안. 첫째가 대조안.")
    metric: Metric = Field(description="성패를 가를 지표.")
    days: int | None = Field(default=None, ge=1, le=365, description="마케터가 정한 날 수. 없으면 null.")
    daily_budget: float | None = Field(default=None, gt=0, description="마케터가 정한 하루 예산의 합. 없으면 null.")
    period: Text = Field(description="언제 시작하는지. 필요한 날 수와 예산, 판정 규칙은 코드가 붙입니다.")
    success: Text = Field(description="무엇이면 성공으로 보는지.")
    stop: Text = Field(description="일찍 멈출 사정.")
    # By heading: the days, the budget and the stopping rule. Code fills it in, and no model is shown the field.
    sizing: SkipJsonSchema[dict[str, str]] = {}


class Brief(Strict):
    audience: Text = Field(description="누구에게 보여 줄 것인지.")
    message: Text = Field(description="전할 것 한 가지.")
    must: list[Text] = Field(min_length=1, description="꼭 할 것.")
    avoid: list[Text] = Field(default=[], description="하지 말 것.")


class SlideDraft(Strict):
    role: SlideRole = Field(description="첫 장은 intro, 마지막 장은 close, 그 사이는 body.")
    text: Text = Field(description="제목.")
    body: str = Field(default="", description="제목을 받치는 한두 문장.")

    @property
    def words(self) -> str:
        return f"{self.text}\n{self.body}".strip()


class CardNews(Strict):
    slides: list[SlideDraft] = Field(min_length=1, max_length=30)
    keywords: list[Text] = Field(default=[], description="마케터가 문구에 꼭 넣으라고 한 낱말. 없으면 비웁니다.")
    color: HexColour = Field(default="#1D2025", description="주색, #RRGGBB.")
    background: HexColour = Field(default="#F6F1E7", description="바탕색, #RRGGBB.")


class Deliverable(Strict):
    kind: DeliverableKind = Field(description="인플루언서나 제작자에게 주는 가이드는 brief입니다.")
    title: Text
    plan: Plan | None = Field(default=None, description="experiment_plan일 때만. 그 밖에는 null.")
    brief: Brief | None = Field(default=None, description="brief일 때만. 그 밖에는 null.")
    card_news: CardNews | None = Field(default=None, description="card_news일 때만. 그 밖에는 null.")
    reviewed: list[Text] = Field(default=[], description="review일 때만. 마케터가 준 문구 그대로.")
    body: list[Text] = Field(default=[], description="산출물에 덧붙일 설명. 한 항목에 하나씩.")
    ad_copy: list[Text] = Field(default=[], description="소비자에게 그대로 나갈 카피나 캡션. 근거 ID를 넣지 않습니다.")
    placement: PlacementName | None = Field(default=None, description="ad_copy가 실릴 자리. 모르면 null.")
    notes: list[Text] = Field(
        default=[], description="산출물 밖에서 마케터에게만 전할 말. 요청과 달리 쓴 이유 같은 것."
    )
    sponsored: bool = Field(default=False, description="ad_copy의 각 항목, 또는 카드뉴스가 협찬 게시물이면 true.")
    evidence: list[Text] = Field(default=[], description="산출물이 기대는 근거 ID.")
    # For each reviewed line, what the advertising gate found. Code fills it in.
    verdicts: SkipJsonSchema[list[list[str]]] = []

    @model_validator(mode="after")
    def _has_its_kinds_part(self) -> Self:
        parts = {"experiment_plan": "plan", "brief": "brief", "card_news": "card_news"}
        for kind, part in parts.items():
            if (self.kind == kind) != (getattr(self, part) is not None):
                raise ValueError(f"{part}: kind가 {kind}이면 채우고, 아니면 null로 둡니다")
        if (self.kind == "review") != bool(self.reviewed):
            raise ValueError("reviewed: kind가 review이면 채우고, 아니면 비웁니다")
        return self

    @property
    def slides(self) -> list[str]:
        return [slide.words for slide in self.card_news.slides] if self.card_news else []

    @property
    def outgoing(self) -> list[str]:
        """The texts that a consumer will read: the slides and the ad copy."""
        return self.slides + self.ad_copy

    @property
    def copy_heading(self) -> str:
        return {"card_news": "캡션", "review": "고친 문구", "brief": "예시 문구"}.get(self.kind, "문구")

    @property
    def sections(self) -> list[tuple[str, str]]:
        """The plan's or the brief's fields, as (heading, text) pairs."""
        if plan := self.plan:
            return [
                ("바꿀 것", plan.change),
                *((f"{letter}안", arm) for letter, arm in zip("ABCD", plan.arms, strict=False)),
                ("일정", plan.period),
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


class Brand(Strict):
    """How a product's card news looks."""

    color: HexColour | None = None
    background: HexColour | None = None
    # Files in the campaign's brand/ folder.
    photo: Annotated[str, StringConstraints(pattern=r"^\w[\w.-]*$")] | None = None
    logo: Annotated[str, StringConstraints(pattern=r"^\w[\w.-]*$")] | None = None
