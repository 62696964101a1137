"""Charts. A model chooses the kind and the evidence; the numbers are the tool's."""

from typing import Literal

from pydantic import Field

from pallye_agent.contracts.base import Metric, Strict, Text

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
    kind: VisualKind = Field(
        description="over_time은 by=day로 조회한 get_metrics, funnel은 get_metrics, comparison은 compare_ads나 "
        "compare_periods, forecast는 forecast_range나 review_card, life_cycle은 트렌드 자료로 그립니다."
    )
    evidence: Text = Field(description="그릴 근거의 ID.")
    metric: Metric | None = Field(default=None, description="over_time과 comparison에서 그릴 지표. 그 밖에는 null.")
    title: Text
    conclusion: Text = Field(description="그림에서 읽을 결론 한 문장.")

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
