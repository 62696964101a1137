"""Which platform a table is from, and what its columns are. Each platform's names are in a file in layouts/."""

import re
from collections.abc import Mapping
from datetime import date
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Literal

from pallye_agent.contracts.base import Name, Strict, Text
from pallye_agent.workspace.files import DataFile, read_named
from pallye_agent.workspace.imports.stored import Vat
from pallye_agent.workspace.tables.table import header_key

Column = Literal[
    "day", "week", "month", "start", "end", "currency",
    "account", "campaign", "group", "ad", "keyword", "search_term", "product", "platform", "placement", "device",
    "age", "gender", "region", "hour", "match_type",
    "spend", "impressions", "clicks", "all_clicks", "conversions", "revenue", "reach", "carts", "leads",
    "results", "result_type", "conversion_type", "shop_revenue", "shop_orders",
]  # fmt: skip
GENERIC = "table"
# The generic table knows every breakdown, which says nothing of where a file is from.
_TELLING = {
    "day", "week", "month", "campaign", "group", "ad", "keyword", "currency",
    "spend", "impressions", "clicks", "conversions", "revenue", "reach",
}  # fmt: skip
_CURRENCY_IN_NAME = re.compile(r"[(\[]([a-z]{3}|원)[)\]]$")
_NO_CURRENCY = ("all", "vat", "cvr", "ctr", "cpc", "cpm", "cpa")


def currency_in(name: str) -> str | None:
    match = _CURRENCY_IN_NAME.search(header_key(name))
    return None if not match or match[1] in _NO_CURRENCY else "KRW" if match[1] == "원" else match[1].upper()


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    """A header without its case, spaces and currency."""
    return _CURRENCY_IN_NAME.sub("", header_key(name)) if currency_in(name) else header_key(name)


class NotPurchases(Strict):
    since: date
    columns: list[Text]


class Platform(DataFile):
    name: Name
    # Names for each column, the preferred one first.
    columns: dict[Column, list[Text]]
    currency: Text | None = None
    vat: Vat
    # Columns that the platform leaves blank when nothing happened. `others` are those kept under their own names.
    blank_is_zero: list[Column | Literal["others"]] = []
    # Result types that count as conversions, where there is no column for conversions.
    conversion_results: re.Pattern[str] | None = None
    account_in_title: re.Pattern[str] | None = None
    not_purchases: NotPurchases | None = None

    @property
    def is_shop(self) -> bool:
        return "shop_revenue" in self.columns and "spend" not in self.columns

    @cached_property
    def _keys(self) -> dict[Column, list[str]]:
        return {column: list(map(column_key, names)) for column, names in self.columns.items()}

    def locate(self, header: list[str]) -> dict[Column, list[int]]:
        places: dict[str, list[int]] = {}
        for position, name in enumerate(header):
            places.setdefault(column_key(name), []).append(position)
        known = ((column, [key for key in keys if key in places]) for column, keys in self._keys.items())
        return {column: places[keys[0]] for column, keys in known if keys}


@cache
def _shipped() -> dict[str, Platform]:
    return read_named(Platform, Path(__file__).parent / "layouts")


class Platforms:
    """The shipped platforms and the workspace's own, each with the column names that the user has mapped."""

    def __init__(self, own: Path | None, mapped: Mapping[Column, str]) -> None:
        taken, self._known = set(map(column_key, mapped.values())), {}
        for name, each in (_shipped() | (read_named(Platform, own) if own else {})).items():
            free = {column: [n for n in names if column_key(n) not in taken] for column, names in each.columns.items()}
            self._known[name] = each.model_copy(update={"columns": free | {c: [n] for c, n in mapped.items()}})

    @cached_property
    def _names(self) -> set[str]:
        return {column_key(name) for each in self._known.values() for names in each.columns.values() for name in names}

    def known_in(self, row: list[str]) -> int:
        return len(self._names.intersection(map(column_key, row)))

    def _merit(self, platform: Platform, header: list[str]) -> tuple[int, bool]:
        found = platform.locate(header).keys()
        if platform.is_shop:
            # An ad report whose spend has an unknown name must not pass for a shop's sales.
            of_ads = self._known[GENERIC].locate(header).keys() & {"spend", "impressions", "clicks", "campaign", "ad"}
            return 0 if of_ads or "shop_revenue" not in found else len(found) + 1, False
        return len(found & _TELLING if platform.name == GENERIC else found), platform.name == GENERIC

    def closest(self, header: list[str]) -> Platform:
        """The platform that knows the most columns. On a tie the generic table wins: it assumes nothing."""
        able = [each for each in self._known.values() if "spend" in each.locate(header)]
        return max(able or self._known.values(), key=lambda platform: self._merit(platform, header))

    def locate(self, header: list[str]) -> dict[Column, list[int]]:
        """Where the closest platform's columns are, and then the generic table's among the rest."""
        platform = self.closest(header)
        found = platform.locate(header)
        taken = {position for positions in found.values() for position in positions}
        rest = self._known[GENERIC].locate(["" if n in taken else name for n, name in enumerate(header)])
        ads_only = ("conversions", "revenue", "carts", "leads", "reach") if platform.is_shop else ()
        return {column: at for column, at in rest.items() if column not in ads_only} | found
