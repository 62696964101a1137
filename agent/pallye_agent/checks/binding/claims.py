"""Claims: a figure with the metric, subject, period and comparison that the text gives it."""

from dataclasses import dataclass, field

from pallye_agent.checks.binding.dates import When
from pallye_agent.checks.binding.figures import Figure
from pallye_agent.checks.binding.lexicon import WHOLE
from pallye_agent.checks.binding.links import Base
from pallye_agent.checks.binding.sentences import Mark
from pallye_agent.checks.binding.sources import UNNAMED
from pallye_agent.checks.binding.tokens import Token
from pallye_agent.contracts.facts import Span

Subjects = frozenset[str | None] | None


def either(first: Subjects, second: Subjects) -> Subjects:
    return None if first is None or second is None else first | second


@dataclass(slots=True)
class Labels:
    """The metrics, subjects and period of a figure. None means any metric, any subject, or the latest period."""

    metrics: frozenset[str] | None = None
    subjects: Subjects = WHOLE | {UNNAMED}
    when: When | None = None
    # Periods that it may also mean.
    also: frozenset[Span] = frozenset()
    # The subjects that it may be the sum of.
    together: frozenset[str | None] = frozenset()
    # Whether it is said of every one of `together`, or of their sum, and not of just one.
    every: bool = False
    # Whether it may be a total over periods.
    summed: bool = False
    # Whether it is the campaign less `together`, and the periods that it leaves out.
    without: bool = False
    except_in: frozenset[Span] = frozenset()
    # For "구매 상위 3개": how many, and by which metric. An empty one is the figure's own.
    tops: frozenset[tuple[int, str]] = frozenset()


@dataclass(slots=True)
class Context:
    """The labels and cues inherited from a heading, a table's header or an earlier sentence."""

    labels: Labels = field(default_factory=Labels)
    base: Base | None = None
    cues: frozenset[str] = frozenset()
    # In a table, the header names a cell's metric as firmly as a word beside it would.
    is_cell: bool = False
    # The subjects that were last named, in order, for a later "각각".
    order: tuple[Token, ...] = ()
    # That of a heading such as "CPA 하락".
    direction: "Direction | None" = None


@dataclass(slots=True)
class Direction:
    role: str
    base: Base | None
    # The metrics last named before the word.
    metrics: frozenset[str] | None
    # Whether the figure says by how much.
    sized: bool = False
    # Whether it belongs to another figure, and holds for this one only if this is a change too.
    borrowed: bool = False
    # For "A는 1, B는 2로 B가 높다": which of the subjects just given it is said of.
    of: Subjects = None
    # Whether 더 comes before it, which compares even with no base named.
    is_relative: bool = False


@dataclass(slots=True)
class Claim:
    token: Token
    labels: Labels
    # Whether a metric stands right beside it, and whether the sentence itself gives its period.
    named: bool = False
    dated: bool = False
    # The cues right beside it, and all those of its sentence and context.
    cues: frozenset[str] = frozenset()
    mentioned: frozenset[str] = frozenset()
    base: Base | None = None
    # Its labels, if what looks like a base is its own subject or period after all.
    otherwise: Labels | None = None
    direction: Direction | None = None
    # The figure that it changed from, and whether another changed from it.
    source: "Claim | None" = None
    is_source: bool = False
    # For a source: whether the figure that it changed into is given another period.
    has_own_period: bool = False
    # Whether its base was named for an earlier statement, and may not hold for this one.
    base_is_old: bool = False
    metrics_named: frozenset[str] = frozenset()
    is_cell: bool = False
    # The 3 of "세 소재 모두" and of "세 소재를 합치면".
    counted: int | None = None
    # Whether it may be about another subject than the figure before it, though it has the same labels.
    is_listed: bool = False
    cited: bool = False
    mark: Mark | None = None

    @property
    def figure(self) -> Figure:
        figure: Figure = self.token.value
        return figure
