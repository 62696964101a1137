"""A fact: one figure that a tool found, with its metric, subject and period."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, PositiveInt, StringConstraints, model_validator

from pallye_agent.contracts.base import Strict, Text

FactKind = Literal[
    "value", "change", "contribution", "verdict", "forecast", "bounds", "goal", "calculation", "gap", "missing"
]
Status = Literal["measured", "derived", "quoted", "user", "plan", "general"]
Verdict = Literal["too_early", "no_difference", "higher", "lower"]
# A currency code, or one of these. In a ratio, 0.0153 is 1.53%.
Unit = Annotated[str, StringConstraints(pattern=r"^(?:[A-Z]{3}|count|ratio|times)$")]
# The currencies that binding has no Korean word for.
CODE_CURRENCIES = (
    "AUD", "BRL", "CAD", "CHF", "CNY", "HKD", "IDR", "MXN", "MYR", "NZD", "PHP", "SGD", "THB", "TWD", "VND",
)  # fmt: skip
# What `calculate` gives. It is about whatever its operands were about.
CALCULATED = ("calculation", "gap")
# The `basis` of a spend that is given both ways.
WITH_VAT, LESS_VAT = "부가세 포함", "부가세 제외"
# The `basis` of clicks that are not link clicks alone.
ALL_CLICKS = "전체 클릭 기준"
_RANGES = ("forecast", "bounds")


class Span(NamedTuple):
    start: date
    end: date

    @property
    def days(self) -> int:
        return (self.end - self.start).days + 1


class Fact(Strict):
    """One figure, with the metric, subject and period that it is of."""

    kind: FactKind = "value"
    metric: Text
    value: float | None = None
    unit: Unit
    # None is the whole campaign.
    subject: Text | None = None
    start: date | None = None
    end: date | None = None
    # How many days of the period have data, if not all do.
    days: PositiveInt | None = None
    # A forecast's range, or the interval around a value or a difference.
    low: float | None = None
    high: float | None = None
    # Where the facts that it came from stand in its evidence. For a change or a verdict: the base, then the other.
    of: list[int] = Field(default_factory=list)
    verdict: Verdict | None = None
    # The metric that a contribution is due to.
    factor: Text | None = None
    # How it was worked out, if that is not the usual way.
    basis: str = ""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        start, end = self.start, self.end
        if (start is None) != (end is None) or (start and end and start > end):
            raise ValueError("give both start and end, in that order, or neither")
        if start and end and not 1900 <= start.year <= end.year <= 2200:
            raise ValueError("start and end have to lie between 1900 and 2200")
        if self.kind == "verdict":
            if self.verdict is None or len(self.of) != 2:
                raise ValueError("a verdict needs `verdict`, and two facts in `of`")
        elif self.kind in _RANGES and (self.low is None or self.high is None):
            raise ValueError(f"a {self.kind} fact needs low and high")
        elif self.value is None and self.kind not in (*_RANGES, "missing"):
            raise ValueError("value: is required")
        return self

    @property
    def span(self) -> Span | None:
        return Span(self.start, self.end) if self.start and self.end else None


def check_references(facts: Sequence[Fact]) -> None:
    if any(not 0 <= index < len(facts) for fact in facts for index in fact.of):
        raise ValueError("facts: `of` points outside this item's facts, which count from 0")


class Binding(Strict):
    """The source of one figure in a delivered answer, and the figure's position in the text."""

    start: int
    end: int
    status: Status
    # In Korean, for the reader.
    detail: str
    evidence: str | None = None
