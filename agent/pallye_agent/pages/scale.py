"""Placing values along an axis of an SVG chart."""

import math
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Scale:
    ticks: list[float]
    start: float
    end: float

    @classmethod
    def over(cls, values: Iterable[float | None], start: float, end: float) -> "Scale":
        """Round ticks that cover the values and zero."""
        known = [0, *(value for value in values if value is not None)]
        low, high = min(known), max(known)
        rough = (high - low or 1) / 4
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 2.5, 5, 10) if power * factor >= rough)
        first = math.floor(low / step)
        return cls([round(step * n, 10) for n in range(first, max(first + 1, math.ceil(high / step)) + 1)], start, end)

    def __call__(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)
