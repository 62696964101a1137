"""Which column means what. Each ad platform is a data file in platforms/."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Literal

from pallye_agent.contracts.base import Name, Text
from pallye_agent.workspace.campaign import Vat
from pallye_agent.workspace.files import DataFile, read_named
from pallye_agent.workspace.tables.table import header_key

Column = Literal[
    "day", "week", "start", "end", "campaign", "group", "ad", "currency",
    "spend", "impressions", "clicks", "conversions", "revenue", "reach", "results", "result_type",
]  # fmt: skip
_CURRENCY_IN_NAME = re.compile(r"[(\[]([a-z]{3})[)\]]$")


def _key(name: str) -> str:
    return _CURRENCY_IN_NAME.sub("", header_key(name))


class Platform(DataFile):
    name: Name
    # Names for each column, the preferred one first.
    columns: dict[Column, list[Text]]
    currency: Text | None = None
    vat: Vat
    # Columns that the platform leaves blank when nothing happened.
    blank_is_zero: list[Column] = []
    # Result types that count as conversions, where there is no column for conversions.
    conversion_results: re.Pattern[str] | None = None

    def locate(self, header: list[str]) -> dict[Column, list[int]]:
        keys = list(map(_key, header))
        found = {}
        for column, names in self.columns.items():
            if key := next((key for key in map(_key, names) if key in keys), None):
                found[column] = [position for position, each in enumerate(keys) if each == key]
        return found


def currency_in(name: str) -> str | None:
    match = _CURRENCY_IN_NAME.search(header_key(name))
    return match[1].upper() if match else None


@cache
def platforms() -> dict[str, Platform]:
    return read_named(Platform, Path(__file__).parent / "layouts")


def known_platforms(own: Path | None, mapped: Mapping[Column, str]) -> list[Platform]:
    """The shipped ones and a workspace's own, each with the columns that the user has named."""
    taken, known = set(map(_key, mapped.values())), []
    for each in (platforms() | (read_named(Platform, own) if own else {})).values():
        free = {column: [name for name in names if _key(name) not in taken] for column, names in each.columns.items()}
        known.append(each.model_copy(update={"columns": free | {column: [name] for column, name in mapped.items()}}))
    return known


def closest_platform(header: list[str], known: Iterable[Platform]) -> Platform:
    """The platform that knows the most columns. On a tie the generic table wins: it assumes nothing."""
    return max(known, key=lambda platform: (len(platform.locate(header)), platform.name == "table"))
