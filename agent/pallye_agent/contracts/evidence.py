"""A tool's result, as the answer may cite it."""

from datetime import date
from typing import Literal, Self

from pydantic import model_validator

from pallye_agent.contracts.base import Metric, Strict
from pallye_agent.contracts.facts import Fact, check_references
from pallye_agent.contracts.visuals import Plot

Staleness = Literal["fatigued", "expired", "risky", "unreviewed"]
# The evidence that a turn starts with, by ID: the name that a case cites it by.
ROOM_EVIDENCE = {"c1": "campaign_profile", "c2": "memory", "c3": "hypothesis_cards"}
PROFILE_ID = "c1"


class Forecast(Strict):
    metric: Metric
    start: date
    end: date
    low: float
    high: float
    summary: str
    basis: str = ""
    ad: str | None = None


class Evidence(Strict):
    id: str = ""
    # The tool that returned it. None for evidence recorded by another agent.
    tool: str | None = None
    title: str = ""
    # What a model reads. A tool that has facts prints it from them, and from its notes.
    text: str = ""
    facts: list[Fact] = []
    # The lines of `text` that are not facts, such as caveats. Their figures are checked on values alone.
    notes: list[str] | None = None
    # The day of the turn that looked it up, if that was an earlier turn.
    as_of: date | None = None
    # The digest or card behind a search hit.
    document: str | None = None
    stale: Staleness | None = None
    sample: bool = False
    forecast: Forecast | None = None
    plots: list[Plot] = []

    @model_validator(mode="after")
    def _facts_point_at_facts(self) -> Self:
        check_references(self.facts)
        return self

    @property
    def heading(self) -> str:
        return f"{self.title} ({self.as_of}에 조회)" if self.as_of else self.title

    def __str__(self) -> str:
        return f"[{self.id}] {self.heading}\n{self.text}"
