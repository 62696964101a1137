"""The facts of one tool result, and the lines that are printed from them."""

from collections.abc import Iterable, Sequence

import pandas as pd

from pallye_agent.contracts.base import Metric
from pallye_agent.contracts.evidence import Evidence
from pallye_agent.contracts.facts import Fact, Span, Verdict
from pallye_agent.contracts.printing import conclusion, label, range_of, unit_of, value_of
from pallye_agent.contracts.visuals import Plot
from pallye_agent.data.metrics import total
from pallye_agent.data.uncertainty import COMPARISON_LEVEL, difference


def cell(metric: str, fact: Fact | None) -> str:
    return f"{label(metric)} {value_of(fact) if fact else '자료 없음'}"


def _days_with_data(rows: pd.DataFrame, span: Span) -> int | None:
    starts = rows["start"].to_numpy()
    days = len(pd.unique(starts)) if span.days > 1 and (starts == rows["end"].to_numpy()).all() else 0
    return days if 0 < days < span.days else None


class FactTable:
    def __init__(self, currency: str) -> None:
        self._currency = currency
        self.facts: list[Fact] = []
        self._places: dict[int, int] = {}

    def add(self, metric: Metric, span: Span, subject: str | None = None, **fields: object) -> Fact:
        about = {"metric": metric, "unit": unit_of(metric, self._currency), "subject": subject}
        return self.keep(Fact.model_validate(about | span._asdict() | fields))

    def keep(self, fact: Fact) -> Fact:
        self._places[id(fact)] = len(self.facts)
        self.facts.append(fact)
        return fact

    def derive(self, like: Fact, of: Iterable[Fact], **fields: object) -> Fact:
        """A fact about the same thing as `like`, which points at those that it came from."""
        places = [self._places[id(fact)] for fact in of]
        return self.keep(like.model_copy(update={"of": places, "low": None, "high": None} | fields))

    def values(
        self, rows: pd.DataFrame, metrics: Iterable[Metric], span: Span, subject: str | None = None
    ) -> dict[Metric, Fact | None]:
        days, found = _days_with_data(rows, span), {metric: total(rows, metric) for metric in metrics}
        return {
            metric: None if value is None else self.add(metric, span, subject, value=value, days=days)
            for metric, value in found.items()
        }

    def change(self, before: Fact | None, after: Fact | None) -> Fact | None:
        if before is None or after is None or before.value is None or after.value is None:
            return None
        return self.derive(after, (before, after), kind="change", value=after.value - before.value)

    def verdict(self, base: Fact, other: Fact, base_rows: pd.DataFrame, rows: pd.DataFrame, metric: Metric) -> Fact:
        """Whether `other` differs from `base` by more than their days differ among themselves."""
        verdict: Verdict = "too_early"
        if interval := difference(rows, base_rows, metric):
            verdict = "higher" if interval.low > 0 else "lower" if interval.high < 0 else "no_difference"
        ends = {"low": interval.low, "high": interval.high} if interval else {}
        return self.derive(other, (base, other), kind="verdict", value=None, verdict=verdict, **ends)

    def change_line(self, metric: str, before: Fact | None, after: Fact | None, change: Fact | None) -> str:
        text = f"{cell(metric, before)} → {value_of(after) if after else '자료 없음'}"
        if not (before and after and change):
            return text
        ratio = (after.value or 0) / before.value if before.value else None
        return f"{text} ({value_of(change)}{'' if ratio is None else f', {ratio - 1:+z.1%}, {ratio:.2f}배'})"

    def verdict_line(self, verdict: Fact) -> str:
        interval = f"(차이의 {COMPARISON_LEVEL:.0%} 범위 {range_of(verdict)})" if verdict.low is not None else ""
        return conclusion(verdict, self.facts) + interval

    def evidence(self, title: str, lines: Sequence[str], notes: Iterable[str], plots: Iterable[Plot] = ()) -> Evidence:
        notes = list(dict.fromkeys(notes))
        return Evidence(title=title, text="\n".join([*lines, *notes]), facts=self.facts, notes=notes, plots=list(plots))
