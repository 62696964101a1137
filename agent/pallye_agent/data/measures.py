"""What can be asked of a campaign's data, under any of its names."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.printing import LABELS
from pallye_agent.data.metrics import METRICS, RATIOS
from pallye_agent.workspace.imports.data import CampaignData
from pallye_agent.workspace.imports.stored import AMOUNTS, BREAKDOWNS, NAMES
from pallye_agent.workspace.tables.table import header_key

# The columns of amounts that have a name of pallye's.
KNOWN = (*AMOUNTS, "all_clicks", "carts", "leads", "shop_revenue", "shop_orders")
TIMES = ("day", "week", "month", "weekday")
SHOP = ("shop_revenue", "shop_orders", "shop_roas")
_RATIOS: dict[str, tuple[str, str, float]] = {str(name): ratio for name, ratio in RATIOS.items()} | {
    "all_ctr": ("all_clicks", "impressions", 1),
    "all_cpc": ("spend", "all_clicks", 1),
    "cart_rate": ("carts", "clicks", 1),
    "cpl": ("spend", "leads", 1),
    "shop_roas": ("shop_revenue", "shop_spend", 1),
}
RESERVED = {*KNOWN, *BREAKDOWNS, *TIMES, *_RATIOS, "start", "end", "source", "billed", "shop_spend", "days", "base"}
_ALIASES = {"ad_set": "group", "ad_group": "group", "date": "day", "purchases": "conversions", "cost": "spend"}
_MONEY = re.compile(
    r"(?i)value|revenue|sales|spend|spent|cost|amount|budget|\bbid|cp[acmv]|값|금액|매출|비용|가치|예산|입찰|\(원\)|환불"
)


@dataclass(frozen=True)
class Measure:
    name: str
    # Reach and frequency have bounds, since rows count the same people. So has a rate that an export gives by row.
    kind: Literal["sum", "ratio", "reach", "frequency", "by_row", "waste"]
    # The columns that it is made of: for a ratio, the top and the bottom.
    parts: tuple[str, ...]
    scale: float = 1

    @property
    def is_shops(self) -> bool:
        return any(part in SHOP for part in self.parts)

    @cached_property
    def unit(self) -> Literal["money", "count", "ratio"]:
        money = [bool(_MONEY.search(part)) for part in self.parts]
        if self.kind == "ratio":
            return "money" if money == [True, False] else "ratio" if money[0] == money[1] else "count"
        return "money" if money[0] else "count"


class CampaignColumns:
    """A campaign's breakdowns and measures."""

    def __init__(self, data: CampaignData) -> None:
        self._data, self.texts = data, [*data.breakdowns, *data.attributes]
        self._amounts = {*AMOUNTS, *data.measures} | ({"shop_spend"} if "shop_revenue" in data.measures else set())
        headers = {
            header: name
            for entry in data.entries
            for name, header in entry.headers.items()
            if name in KNOWN or name in self.texts
        }
        labels = {label: name for name, label in reversed(LABELS.items())}
        own = {name: name for name in (*self.texts, *data.measures)}
        fixed = {name: name for name in (*AMOUNTS, *NAMES, *_RATIOS, *TIMES, "source", "platform", "waste")}
        fixed |= dict.fromkeys(["frequency", "빈도"], "frequency") if "reach" in data.measures else {}
        self._names = {header_key(key): name for key, name in (labels | _ALIASES | headers | own | fixed).items()}

    @property
    def further(self) -> list[str]:
        """The measures that the campaign has beyond those that every result gives."""
        found = [name for name in self._data.measures if name not in AMOUNTS]
        found += [name for name, parts in _RATIOS.items() if name not in METRICS and self._amounts >= set(parts[:2])]
        return [name for name in found if not (self._data.clicks_are_all and name.startswith("all_"))]

    @property
    def beside_main(self) -> list[str]:
        """Those of them that a campaign may be run for."""
        return [name for name in self.further if name in ("carts", "leads", "cpl", *SHOP)]

    def _unknown(self, given: str, known: Iterable[str]) -> InputError:
        names = ", ".join(dict.fromkeys(known))
        return InputError(
            f"no column {given!r} for that; there is: {names}", f"‘{given}’: 쓸 수 없는 이름입니다. 있는 것: {names}"
        )

    def is_text(self, given: str) -> bool:
        return self._names.get(header_key(given)) in (*self.texts, *NAMES, *TIMES, "source", "platform")

    def breakdown(self, given: str) -> str:
        has = {*self.texts, *TIMES, "source", "platform"} | ({"ad"} if "keyword" in self.texts else set())
        if (name := self._names.get(header_key(given), "")) not in has:
            raise self._unknown(given, [*self.texts, "source", *TIMES])
        return name

    def measure(self, given: str) -> Measure:
        name = self._names.get(header_key(given), "")
        if name in _RATIOS and self._amounts >= set(_RATIOS[name][:2]):
            return Measure(name, "ratio", _RATIOS[name][:2], _RATIOS[name][2])
        if name == "frequency" and "reach" in self._data.measures:
            return Measure("frequency", "frequency", ("impressions", "reach"))
        if name == "waste":
            return Measure(name, "waste", ("spend", "conversions"))
        if name in self._amounts:
            return Measure(name, "reach" if name == "reach" else "sum", (name,))
        if name in self._data.attributes:
            return Measure(name, "by_row", (name,))
        for slash in re.finditer("[/÷]", given):
            top, bottom = (self._names.get(header_key(part)) for part in (given[: slash.start()], given[slash.end() :]))
            if (top, bottom) == ("impressions", "reach"):
                return self.measure("frequency")
            if top and bottom and {top, bottom} <= self._amounts - {"reach"}:
                if top in SHOP or bottom in SHOP:
                    top, bottom = ("shop_spend" if part == "spend" else part for part in (top, bottom))
                named = (key for key, parts in _RATIOS.items() if parts == (top, bottom, 1))
                return Measure(next(named, f"{top}/{bottom}"), "ratio", (top, bottom))
        reach = ["reach", "frequency"] if "reach" in self._data.measures else []
        raise self._unknown(given, [*METRICS, *reach, *self.further, "A/B"])
