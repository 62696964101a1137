"""What else happened in a period: the profile's events, and the outside factors in the campaign's memory."""

from collections.abc import Iterator
from datetime import timedelta

from pallye_agent.checks.binding.dates import Calendar
from pallye_agent.contracts.facts import Span
from pallye_agent.contracts.text import normalise
from pallye_agent.workspace.world import World

_HALF_A_YEAR = timedelta(182)


def _days_named(text: str, near: Span) -> Iterator[Span]:
    """The days that a text names. A date with no year is the one within half a year of `near`."""
    year = Span(near.start - _HALF_A_YEAR, near.start + _HALF_A_YEAR)
    calendar = Calendar({year: 0}, (), year.end, year, running=False)
    for start, end, _ in calendar.dates_in(text):
        # Read alone, since 부터 or 까지 after a date leaves its other end open.
        yield from (when.days for *_, when in calendar.dates_in(text[start:end]) if when.days)


def outside_factors(world: World, period: Span) -> list[str]:
    """Those that fall on a day of the period. A memory that names no date is of no period."""

    def overlaps(days: Span) -> bool:
        return days.start <= period.end and period.start <= days.end

    remembered = world.memory.layer("campaign").lines_of("outside")
    return [
        *(str(event) for event in world.campaign.profile.events if overlaps(event.span)),
        *(text for text in remembered if any(map(overlaps, _days_named(normalise(text), period)))),
    ]
