"""What roles give each other. The descriptions are prompts: a model reads them."""

from pydantic import BaseModel, Field

from pallye_agent.contracts.base import Metric, Strict, Text
from pallye_agent.contracts.deliverables import Deliverable
from pallye_agent.contracts.evidence import Visual
from pallye_agent.contracts.memory import MemoryProposals


class Assignment(Strict):
    request: Text


class AnalystReport(Strict):
    findings: list[Text] = Field(description="근거를 인용한 사실")
    unknowns: list[Text] = Field(default=[], description="추정과 알 수 없는 것")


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
    warns_against: list[Text] = []
    hypotheses: list[Hypothesis] = Field(default=[], description="실험할 가설. 필요 없으면 비웁니다.")


class Answer(Strict):
    text: str
    asks_back: bool = False
    # The IDs of hypotheses and deliverables. How to attach or draw something is said with the result that allows it.
    attach: list[Text] = []
    visuals: list[Visual] = Field(default=[], max_length=3)
    warns_against: list[Text] = []


# With one of these, a specialist passes its tools' results on as they are.
EMPTY_REPORTS = (AnalystReport(findings=[]), StrategistReport())
HANDOFFS: dict[str, type[BaseModel]] = {
    "assignment": Assignment,
    "analyst": AnalystReport,
    "strategist": StrategistReport,
    "writer": Deliverable,
    "consultant": Answer,
    "memory": MemoryProposals,
}
