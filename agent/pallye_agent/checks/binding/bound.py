"""The inputs and the results of binding one figure."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from pallye_agent.checks.binding.claims import Claim
from pallye_agent.checks.binding.dates import Calendar
from pallye_agent.checks.binding.links import labelled, narrows
from pallye_agent.checks.binding.reading import Passage, Reader
from pallye_agent.checks.binding.sources import CheckContext, Quantity
from pallye_agent.checks.binding.tokens import Token
from pallye_agent.checks.binding.values import Values
from pallye_agent.contracts.facts import Binding, Span, Status

# How many earlier figures a derived one may be worked out from.
RECENT = 6


@dataclass(slots=True)
class Bound:
    status: Status
    # In Korean, for the reader.
    detail: str
    # What it could be. The first is what it is shown as.
    quantities: list[Quantity]
    evidence: str | None = None
    # False for a difference or the like, which is no value of its metric.
    is_level: bool = False
    # In "지난주 A → B → C": whether this or an earlier figure is of the period named.
    anchored: bool = True


@dataclass(slots=True)
class Unbound:
    failure: Literal["mental_arithmetic", "point_forecast"]
    # In Korean, for the model that has to correct it.
    message: str


@dataclass(slots=True)
class Checked:
    passage: Passage
    outcomes: list[tuple[Claim, Bound | Unbound]]

    def bindings(self, offset: int = 0) -> Iterator[Binding]:
        for claim, found in self.outcomes:
            if isinstance(found, Bound):
                start, end = (offset + place for place in self.passage.span_of(claim.token))
                yield Binding(start=start, end=end, status=found.status, detail=found.detail, evidence=found.evidence)


@dataclass(slots=True)
class BoundFigures:
    """The figures of a text that are already bound."""

    _by_token: dict[int, Bound] = field(default_factory=dict)
    _in_order: list[tuple[Claim, Bound]] = field(default_factory=list)
    _in_passage: int = 0
    _kind: str = ""
    # The values of each sentence, list and table.
    blocks: list[list[Quantity]] = field(default_factory=list)

    def add(self, claim: Claim, bound: Bound) -> None:
        self._by_token[id(claim.token)] = bound
        self._in_order.append((claim, bound))
        if bound.is_level:
            self.blocks[-1].append(bound.quantities[0])
        self._in_passage += 1

    def next_passage(self, kind: str) -> None:
        if kind != self._kind or kind == "prose":
            self.blocks.append([])
        self._in_passage, self._kind = 0, kind

    def of(self, token: Token | None) -> Bound | None:
        return self._by_token.get(id(token))

    @property
    def in_passage(self) -> list[tuple[Claim, Bound]]:
        return self._in_order[len(self._in_order) - min(RECENT, self._in_passage) :]

    @property
    def quantities(self) -> list[Quantity]:
        return [bound.quantities[0] for _, bound in self._in_order[-RECENT:]]


class Outline:
    """What holds for a whole text and its question. Few figures need it."""

    def __init__(self, passages: list[Passage], reader: Reader, is_attachment: bool) -> None:
        self._passages, self._reader, self._is_attachment = passages, reader, is_attachment
        # The subjects that the question sets side by side.
        self.subjects = reader.asked_about

    @cached_property
    def looks_ahead(self) -> bool:
        """Whether a period is named for its forecasts."""
        reader = self._reader
        periods = (token.value for passage in self._passages for token in passage.tokens if token.kind == "period")
        ahead = (when.future or not when.spans <= reader.calendar.past or not reader.ctx.facts for when in periods)
        return self._is_attachment or reader.asked_of_future or any(ahead)

    @cached_property
    def is_narrowed(self) -> bool:
        """Whether rows are left out, as in "10만 원 이상 쓴 소재만"."""
        return self._reader.asked_of_some or any(narrows(passage.tokens) for passage in self._passages)

    @cached_property
    def named(self) -> frozenset[str | Span | None]:
        """Every subject and period that the text names."""
        labels = {each for passage in self._passages for each in labelled(passage.tokens, ("subject", "period"))}
        return frozenset().union(*labels)


@dataclass(slots=True)
class Attempt:
    """One figure, with all the context that is needed to bind it."""

    claim: Claim
    passage: Passage
    cited: Collection[str]
    values: Values
    ctx: CheckContext
    calendar: Calendar
    so_far: BoundFigures
    outline: Outline
    # Why a value that it does state was turned down.
    objection: str = ""

    @property
    def source(self) -> Bound | None:
        return self.so_far.of(self.claim.source.token) if self.claim.source else None
