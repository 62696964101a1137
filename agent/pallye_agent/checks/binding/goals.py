"""The figures of a campaign's goal, as facts."""

from functools import lru_cache

from pallye_agent.checks.binding.derivation import as_quantity
from pallye_agent.checks.binding.glossary import Glossary
from pallye_agent.checks.binding.reading import Reader
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.contracts.facts import Fact


@lru_cache(maxsize=64)
def _goals(goal: str, glossary: Glossary) -> tuple[Fact, ...]:
    claims = (claim for passage in Reader(CheckContext([], [], glossary)).read(goal) for claim in passage.claims)
    found = (
        (min(c.labels.metrics), as_quantity(c.figure))
        for c in claims
        if c.named and c.labels.metrics and not c.direction
    )
    return tuple(
        Fact(kind="goal", metric=metric, value=q.value, unit=q.unit) for metric, q in found if q.unit != "bare"
    )


def goals_in(goal: str, glossary: Glossary) -> list[Fact]:
    """Return a goal fact for each figure that stands beside a metric's name, as in "ROAS 280% 이상"."""
    return list(_goals(goal, glossary))
