"""What the memory role hands over."""

from typing import Literal

from pydantic import Field

from pallye_agent.contracts.base import Strict, Text

MemoryKind = Literal["fact", "feedback", "context"]
Section = Literal["tone", "preferences", "taboos", "goal", "outside", "lessons"]
LayerName = Literal["user", "campaign"]
SECTIONS: dict[LayerName, dict[Section, str]] = {
    "user": {"tone": "말투", "preferences": "선호", "taboos": "금기"},
    "campaign": {"goal": "목표", "outside": "외부 요인", "lessons": "교훈"},
}


class Remembrance(Strict):
    section: Section = Field(
        description="마케터 본인에 관한 것은 tone(말투), preferences(선호), taboos(하지 말 것). "
        "이 캠페인에 관한 것은 goal(목표), outside(행사·품절 같은 외부 요인), lessons(교훈)."
    )
    kind: MemoryKind = Field(description="fact는 사실, feedback은 답하는 방식에 대한 요청, context는 일하는 사정.")
    text: Text = Field(max_length=200, description="기억할 내용 한 줄.")
    quote: Text = Field(description="근거가 된 마케터의 말. 한 글자도 고치지 않고 옮깁니다.")

    @property
    def layer(self) -> LayerName:
        return "user" if self.section in SECTIONS["user"] else "campaign"

    @property
    def needs_confirming(self) -> bool:
        """What is said of a campaign is a claim of fact, whatever kind a model gives it."""
        return self.kind == "fact" or self.layer == "campaign"


class Remembrances(Strict):
    entries: list[Remembrance] = Field(max_length=8, description="기억할 것이 없으면 비웁니다.")


class Merger(Strict):
    numbers: list[int] = Field(min_length=1, description="합칠 항목의 번호. 같은 구역의 것만.")
    text: Text = Field(max_length=200)


class Mergers(Strict):
    entries: list[Merger]
