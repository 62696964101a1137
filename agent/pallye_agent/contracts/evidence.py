"""A tool's result, as the answer may cite it."""

from datetime import date
from typing import Literal

from pallye_agent.contracts.base import Metric, Strict
from pallye_agent.contracts.visuals import Plot

Staleness = Literal["fatigued", "expired", "risky", "unreviewed"]
ToolName = Literal[
    "campaign_profile", "get_metrics", "compare_periods", "explain_change", "compare_ads", "forecast_range",
    "calculate", "search_knowledge", "check_copy", "review_card", "memory", "hypothesis_cards",
]  # fmt: skip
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
    tool: ToolName | None = None
    title: str = ""
    text: str
    # The digest or card behind a search hit.
    document: str | None = None
    stale: Staleness | None = None
    sample: bool = False
    forecast: Forecast | None = None
    plots: list[Plot] = []

    def __str__(self) -> str:
        return f"[{self.id}] {self.title}\n{self.text}"
