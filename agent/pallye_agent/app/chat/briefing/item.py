"""One thing to know about a room, with the question that it leads to."""

from dataclasses import dataclass
from typing import Literal

Tone = Literal["good", "warn", "quiet"]
# The metrics of which less is better.
COSTS = ("cpa", "cpc", "cpm")


@dataclass(frozen=True)
class BriefingItem:
    title: str
    question: str
    # The figure that stands out, and the lines below it.
    figure: str = ""
    lines: tuple[str, ...] = ()
    tag: str = ""
    tone: Tone = "quiet"
    # For a bar: how much of a total is reached, and how much of its period has passed.
    reached: float | None = None
    elapsed: float | None = None
