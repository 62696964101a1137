"""Values that follow from facts by one step of arithmetic, with their units."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, permutations

from pallye_agent.checks.binding.figures import Figure, scales
from pallye_agent.checks.binding.glossary import Glossary
from pallye_agent.checks.binding.sources import Quantity, same_kind
from pallye_agent.contracts.printing import RATES, amount, decimals, topic

_UNITS = {"percent": ("ratio", 0.01), "point": ("ratio", 0.01), "multiple": ("times", 1)}


def as_quantity(figure: Figure, what: str = "") -> Quantity:
    unit, scale = _UNITS.get(figure.unit, (figure.unit, 1))
    return Quantity("", None, None, figure.value * scale, unit, "", None, what)


def written(quantity: Quantity) -> str:
    return amount(quantity.metric, quantity.value, quantity.unit)


def named(quantity: Quantity) -> str:
    """Write a quantity with what it measures, such as ‘리뷰 모음’의 2026년 5월 11일~17일 CPA 21,450원."""
    return f"{topic(quantity.fact) if quantity.fact else quantity.working} {written(quantity)}".strip()


def _rounded(quantity: Quantity) -> float:
    return round(quantity.value, decimals(quantity.metric, quantity.unit))


@dataclass(frozen=True, slots=True)
class Derived:
    value: float
    unit: str
    # With {a} and {b} for the two values.
    formula: str
    a: Quantity
    b: Quantity
    # Whether it is a difference, which for rates is written in points.
    is_difference: bool = False

    def is_stated_by(self, figure: Figure) -> bool:
        return figure.states(self.value, scales(self.unit, figure.unit, self.is_difference))

    def __str__(self) -> str:
        metric = self.a.metric if self.unit == self.a.unit and "÷" not in self.formula else ""
        result = amount(metric, self.value, self.unit, signed=self.is_difference)
        return f"{self.formula.format(a=named(self.a), b=named(self.b))} = {result}"


def differences(new: Quantity, base: Quantity, figure: Figure) -> Iterator[tuple[Derived, bool]]:
    """Yield each difference or ratio of two values that the figure states, and whether it is a size of change.

    A model works from the printed values, so those count as well as the exact ones.
    """
    for now, then in (
        [(new.value, base.value), (_rounded(new), _rounded(base))] if same_kind(new.unit, base.unit) else ()
    ):
        ways = [(Derived(now - then, new.unit, "{a} − {b}", new, base, is_difference=True), True)]
        if then and figure.unit == "percent":
            ways.append((Derived(now / then - 1, "ratio", "{a} ÷ {b} − 1", new, base), True))
        if then and figure.unit in ("percent", "multiple"):
            ways.append(
                (Derived(now / then, "times" if figure.unit == "multiple" else "ratio", "{a} ÷ {b}", new, base), False)
            )
        yield from ((result, is_size) for result, is_size in ways if result.is_stated_by(figure))


def _meaningful(a: Quantity, b: Quantity, glossary: Glossary) -> Iterator[tuple[float, str, str]]:
    if a.unit == b.unit == "days" and b.value:
        yield a.value / b.value, "ratio", "{a} ÷ {b}"
    if a.unit in (*RATES, "days"):
        return
    if a.unit == b.unit:
        adds = not any(glossary.entry(each.metric).ratio for each in (a, b))
        if adds and (a.metric == b.metric or not (a.metric and b.metric)):
            yield a.value + b.value, a.unit, "{a} + {b}"
        if (not (a.metric and b.metric) or (a.metric != b.metric and a.unit != "count")) and a.value > b.value:
            yield a.value - b.value, a.unit, "{a} − {b}"
        if (a.metric != b.metric or not a.metric) and b.value:
            yield a.value / b.value, "ratio", "{a} ÷ {b}"
            # A budget over a cost for each is a count, and over a daily spend, a number of days.
            if a.unit != "count" and (not adds or not b.metric):
                yield a.value / b.value, "count", "{a} ÷ {b}"
    elif b.unit in RATES:
        yield a.value * b.value, a.unit, "{a} × {b}"
        if not b.metric:
            yield a.value * (1 + b.value), a.unit, "{a} × (1 + {b})"
            yield a.value * (1 - b.value), a.unit, "{a} × (1 − {b})"
            yield a.value / (1 + b.value), a.unit, "{a} ÷ (1 + {b})"
    elif b.unit in ("count", "days") and b.value:
        yield a.value / b.value, a.unit, "{a} ÷ {b}"
        yield a.value * b.value, a.unit, "{a} × {b}"


def combinations(operands: Sequence[Quantity], glossary: Glossary, figure: Figure) -> Iterator[Derived]:
    """Yield the meaningful sums, differences, products and quotients of two operands that the figure states."""
    low, high = figure.limits
    printed = [replace(each, value=_rounded(each)) for each in operands]
    for a, b in chain(permutations(operands, 2), permutations(printed, 2)):
        for value, unit, formula in _meaningful(a, b, glossary):
            if any(low <= value * scale <= high for scale in scales(unit, figure.unit)):
                yield Derived(value, unit, formula, a, b)
