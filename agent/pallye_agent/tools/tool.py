"""What a tool is: typed arguments that know how to run."""

from abc import abstractmethod
from dataclasses import dataclass
from datetime import date
from typing import ClassVar, Self

import pandas as pd
from pydantic import Field, model_validator

from pallye_agent.advertising.policy import Policy
from pallye_agent.analysis.periods import Period
from pallye_agent.binding.grounds import Grounds
from pallye_agent.contracts.base import Strict, Text
from pallye_agent.contracts.evidence import Evidence, ToolName
from pallye_agent.contracts.record import Finding
from pallye_agent.world.campaign import NAMES
from pallye_agent.world.world import World

NO_NAME = "(이름 없음)"


class Refusal(Exception):
    """A call that will not be carried out. The model reads the message; a finding puts it on the record."""

    def __init__(self, message: str, finding: Finding | None = None) -> None:
        super().__init__(message)
        self.finding = finding


@dataclass(frozen=True)
class Desk:
    """All that a tool may look at."""

    world: World
    grounds: Grounds
    policies: list[Policy]


class Tool(Strict):
    """A subclass's docstring and field descriptions are what the model is told about it."""

    name: ClassVar[ToolName]

    def waits(self, world: World) -> bool:
        """Whether it waits on a server, and so must not hold up other turns."""
        return False

    @abstractmethod
    def run(self, desk: Desk) -> list[Evidence]: ...


class CampaignTool(Tool):
    campaign: Text = Field(description="이 방의 캠페인 ID.")

    def run(self, desk: Desk) -> list[Evidence]:
        room = desk.world.campaign.id
        if self.campaign != room:
            message = f"이 방에서는 캠페인 ID {room}만 조회할 수 있습니다. 요청한 ID: {self.campaign}"
            raise Refusal(message, Finding(failure="anchor_drift", message=message))
        return [self.measure(desk).model_copy(update={"sample": desk.world.campaign.profile.sample})]

    @abstractmethod
    def measure(self, desk: Desk) -> Evidence: ...


def rows_named(rows: pd.DataFrame, name: str) -> pd.DataFrame:
    for column in reversed(NAMES):
        if (matches := rows[column] == name).any():
            return rows[matches]
    raise Refusal(f"‘{name}’: 그런 이름이 없습니다. get_metrics를 by=ad로 불러 정확한 이름을 확인하세요.")


def checked_period(start: date, end: date) -> Period:
    if not date(1990, 1, 1) <= start <= end <= date(2200, 1, 1):
        raise ValueError(f"{start}~{end}: 시작일이 종료일보다 늦거나 있을 수 없는 날짜입니다")
    return Period(start, end)


class PeriodTool(CampaignTool):
    start: date = Field(description="시작일, YYYY-MM-DD.")
    end: date = Field(description="종료일(포함), YYYY-MM-DD.")

    @property
    def period(self) -> Period:
        return Period(self.start, self.end)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        checked_period(self.start, self.end)
        return self
