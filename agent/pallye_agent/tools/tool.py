"""What a tool is: typed arguments that know how to run."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import ClassVar, Self

import pandas as pd
from pydantic import model_validator

from pallye_agent.checks.advertising.policy import Policy
from pallye_agent.checks.binding.glossary import Glossary
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.checks.check import Check
from pallye_agent.contracts.base import Strict, Text
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.evidence import Evidence
from pallye_agent.contracts.facts import Span
from pallye_agent.contracts.record import Finding, Step
from pallye_agent.data.metrics import Period
from pallye_agent.workspace.campaign import Campaign
from pallye_agent.workspace.world import World

NO_NAME = "(이름 없음)"


class ToolRefusal(Exception):
    """A call that will not be carried out. The model reads the message; a finding puts it on the record."""

    def __init__(self, message: str, finding: Finding | None = None) -> None:
        super().__init__(message)
        self.finding = finding

    def record(self, step: Step) -> str:
        """Mark the step as refused, and return what the model is told."""
        step.status, step.detail, step.findings = "failed", str(self), [self.finding] if self.finding else []
        return f"거절됨: {self}"


@dataclass(frozen=True)
class ToolContext:
    """All that a tool may look at."""

    world: World
    ctx: CheckContext
    policies: list[Policy]


class Tool(Strict):
    """A tool, whose fields are its arguments. The model is told its docstring and the fields' descriptions."""

    name: ClassVar[str]
    # What the chat page shows while it runs.
    caption: ClassVar[str] = "도구 호출"
    # The roles that get it, besides those whose files list it.
    roles: ClassVar[Sequence[str]] = ()

    def waits(self, world: World) -> bool:
        """Whether it waits on a server, and so must not hold up other turns."""
        return False

    @abstractmethod
    def run(self, context: ToolContext) -> list[Evidence]:
        """Return the results as evidence, or raise ToolRefusal with a message for the model."""


class CampaignTool(Tool):
    # The room's campaign ID.
    campaign: Text

    def run(self, context: ToolContext) -> list[Evidence]:
        room = context.world.campaign.id
        if self.campaign != room:
            message = f"이 방에서는 캠페인 ID {room}만 조회할 수 있습니다. 요청한 ID: {self.campaign}"
            raise ToolRefusal(message, Finding(failure="anchor_drift", message=message))
        try:
            found = self.measure(context)
        except InputError as error:
            if not error.korean:
                raise
            raise ToolRefusal(error.korean) from error
        return [found.model_copy(update={"sample": context.world.campaign.profile.sample})]

    @abstractmethod
    def measure(self, context: ToolContext) -> Evidence: ...


def rows_named(campaign: Campaign, name: str) -> pd.DataFrame:
    """The daily rows of the ad, keyword, group or other value of a breakdown that has this name."""
    data = campaign.data
    for column in dict.fromkeys(
        each for each in ("ad", "keyword", "group", "campaign", *data.breakdowns) if each in data.breakdowns
    ):
        if name in data.values_of(column):
            rows = data.view([column], fits=lambda span: False).frame
            return rows[rows[column] == name]
    if name in data.coverage:
        return campaign.rows[campaign.rows["source"] == name]
    raise ToolRefusal(f"‘{name}’: 그런 이름이 없습니다. get_metrics를 by로 나눠 불러 정확한 이름을 확인하세요.")


def sources_of(rows: pd.DataFrame) -> list[str]:
    return list(rows["source"].unique())


def checked_period(start: date, end: date) -> Period:
    if not date(1990, 1, 1) <= start <= end <= date(2200, 1, 1):
        raise ValueError(f"{start}~{end}: 시작일이 종료일보다 늦거나 있을 수 없는 날짜입니다")
    return Period(start, end)


class PeriodTool(CampaignTool):
    start: date
    # Included.
    end: date

    @property
    def period(self) -> Period:
        return Period(self.start, self.end)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        checked_period(self.start, self.end)
        return self


def check_context(
    evidence: Iterable[Evidence], said: Iterable[str], world: World, glossary: Glossary, checks: Sequence[Check]
) -> CheckContext:
    campaign = world.campaign
    data = Span(campaign.first_day, campaign.last_day)
    sources = set(campaign.data.coverage)
    title = f"{campaign.profile.title} {campaign.profile.product.name}"
    return CheckContext(evidence, said, glossary, world.today, data, [campaign.names, sources], title, checks)
