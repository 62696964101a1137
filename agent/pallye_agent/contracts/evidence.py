"""A tool's result as the answer may cite it, and the charts that can be drawn from it."""

from datetime import date
from typing import Literal, Self

from pydantic import Field, model_validator

from pallye_agent.contracts.base import Metric, Strict, Text
from pallye_agent.contracts.facts import Fact, check_references

VisualKind = Literal["over_time", "comparison", "funnel", "forecast", "life_cycle"]


class Point(Strict):
    label: str
    value: float | None = None
    # The value, or its interval, as the evidence writes it.
    text: str = ""
    low: float | None = None
    high: float | None = None


class Plot(Strict):
    kind: VisualKind
    metric: Metric | None = None
    period: Text
    unit: Text
    source: Text
    points: list[Point] = Field(min_length=1)
    # Notes, by the label of the point that they fall on.
    marks: dict[str, str] = {}


class Visual(Strict):
    # The kinds and metrics that can be drawn are listed with the evidence, and a gate refuses any other.
    kind: Text
    evidence: Text
    metric: str | None = None
    title: Text
    conclusion: Text

    def plot_in(self, plots: list[Plot]) -> Plot | None:
        fitting = [
            plot for plot in plots if plot.kind == self.kind and self.metric in (None, plot.metric or self.metric)
        ]
        return fitting[0] if len(fitting) == 1 else None


class Chart(Strict):
    title: Text
    conclusion: Text
    evidence: str = ""
    plot: Plot

    @property
    def caption(self) -> str:
        cited = f"[{self.evidence}]"
        return self.conclusion if cited in self.conclusion else f"{self.conclusion} {cited}"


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
    """One result of a tool. The turn gives it the ID by which an answer cites it."""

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
    plots: list[Plot] = Field(default_factory=list)

    @model_validator(mode="after")
    def _facts_point_at_facts(self) -> Self:
        check_references(self.facts)
        return self

    @property
    def heading(self) -> str:
        return f"{self.title} ({self.as_of}에 조회)" if self.as_of else self.title

    def __str__(self) -> str:
        return f"[{self.id}] {self.heading}\n{self.text}"
