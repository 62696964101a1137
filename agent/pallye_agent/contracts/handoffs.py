"""What roles give each other. The descriptions are prompts: a model reads them."""

from pydantic import BaseModel, Field

from pallye_agent.contracts.base import Metric, Strict, Text
from pallye_agent.contracts.deliverables import Deliverable
from pallye_agent.contracts.evidence import Visual
from pallye_agent.contracts.memory import MemoryProposals


class Assignment(Strict):
    request: Text = Field(description="맡길 일. 기간, 지표, 대상, 분량처럼 대화에서 정해진 조건을 함께 적습니다.")


class AnalystReport(Strict):
    findings: list[Text] = Field(description="확인한 사실. 한 항목에 하나씩 쓰고 근거를 [a1]처럼 인용합니다.")
    unknowns: list[Text] = Field(default=[], description="데이터로는 알 수 없는 것과 추정.")


class Hypothesis(Strict):
    action: Text = Field(description="마케터가 그대로 실행할 수 있는 행동 하나.")
    reason: Text = Field(description="효과를 기대하는 이유와 중단 기준. 근거를 [s1]처럼 인용합니다.")
    metric: Metric = Field(description="성패를 가를 지표.")
    forecast: Text = Field(description="그 지표로 forecast_range가 돌려준 근거 ID. 기간과 범위를 여기서 가져옵니다.")
    evidence: list[Text] = Field(min_length=1, description="이 가설이 기대는 근거 ID. 하나 이상.")


class StrategistReport(Strict):
    findings: list[Text] = Field(
        default=[], description="찾은 트렌드와 경험칙, 경고, 자료에 없는 것. 근거를 인용합니다."
    )
    warns_against: list[Text] = Field(default=[], description="쓰지 말라고 알리려고 인용한 트렌드의 근거 ID.")
    hypotheses: list[Hypothesis] = Field(default=[], description="실험할 가설. 필요 없으면 비웁니다.")


class Answer(Strict):
    text: str = Field(description="마케터에게 보일 글. 수치가 든 문장마다 근거를 [m1]처럼 인용합니다.")
    asks_back: bool = Field(default=False, description="답하기 전에 꼭 알아야 할 것을 되묻는 글이면 true.")
    attach: list[Text] = Field(default=[], description="글 아래에 그대로 붙일 가설(h1)과 산출물(d1)의 ID.")
    visuals: list[Visual] = Field(default=[], max_length=3, description="글 아래에 붙일 그림. 대개는 비웁니다.")
    warns_against: list[Text] = Field(default=[], description="쓰지 말라고 알리려고 인용한 트렌드의 근거 ID.")


HANDOFFS: dict[str, type[BaseModel]] = {
    "assignment": Assignment,
    "analyst": AnalystReport,
    "strategist": StrategistReport,
    "writer": Deliverable,
    "consultant": Answer,
    "memory": MemoryProposals,
}
