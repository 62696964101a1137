"""Reading an export's columns: those that pallye knows under its names, and every other under its own."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import get_args

import numpy as np
import pandas as pd

from pallye_agent.contracts.errors import InputError
from pallye_agent.data.measures import KNOWN, RESERVED
from pallye_agent.data.platforms import Column, Platform, column_key
from pallye_agent.workspace.imports.stored import BREAKDOWNS
from pallye_agent.workspace.tables.table import Table, by_column, coded
from pallye_agent.workspace.tables.values import MISSING, read_numbers

Positions = dict[Column, int]
# Numbers that do not add up: rates, averages, settings, codes, and counts of distinct people.
_NOT_ADDITIVE = re.compile(
    r"(?i)\b(?:rate|ratio|avg|average|per|cp[acilmpv]|ctr|cvr|vtr|roas|roi|aov|frequency|score|budget|bid|ids?|unique"
    r"|share|rank|ranking|position|reach|price|is|code|no|number|year|quarter|max|min|target|users|visitors)\b|/|(?<!\d)%"
    r"|[률율]|평균|당|단가|예산|입찰|순위|지수|점수|빈도|고유|도달|코드|번호|아이디|가격|판매가|정가|연도|분기|방문자|비중|목표|(?<=[가-힣])ID"
)
# Text that describes a row as it stood when it was exported, and so may change from one export to the next.
_DESCRIBES = re.compile(
    r"(?i)status|delivery|url|link|budget|setting|edit|상태|게재$|링크|예산|설정|변경|메모|비고|note"
)
IDENTIFIES = re.compile(r"(?i:\bid\b)|(?<=[가-힣])ID|아이디|코드")
_EVENTS = {
    "conversions": re.compile(r"(?i)purchase|구매|결제 ?완료"),
    "carts": re.compile(r"(?i)cart|장바구니"),
    "leads": re.compile(r"(?i)\blead|_lead|잠재 ?고객|리드"),
}
_WINDOW = re.compile(r"\((\d+)일\)")
_MOST_TYPES, _MOST_CUTS, _SAME_SPEND = 30, 8, 0.005


@dataclass
class ExportColumns:
    # Names and other text, with "" for a blank.
    texts: dict[str, "pd.Series[str]"] = field(default_factory=dict)
    # The texts that may tell rows apart.
    labels: list[str] = field(default_factory=list)
    measures: dict[str, "pd.Series[float]"] = field(default_factory=dict)
    headers: dict[str, str] = field(default_factory=dict)

    @property
    def basis(self) -> dict[str, str]:
        """The attribution window that a column's header names."""
        windows = {name: _WINDOW.search(column_key(self.headers.get(name, ""))) for name in ("conversions", "revenue")}
        return {name: f"기여 기간 {found[1]}일" for name, found in windows.items() if found}


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).split())


def _tidied(cells: "pd.Series[str]") -> "pd.Series[str]":
    codes, distinct = coded(cells)
    return pd.Series(pd.Index(list(map(_tidy, distinct.tolist())), dtype="str").take(codes), cells.index)


def is_empty(cells: "pd.Series[str]") -> bool:
    return all(some.isin(["", "-", "--"]).all() for some in (cells[:1], cells))


def _own_names(table: Table, taken: Collection[int]) -> dict[int, str]:
    """A name of its own for each other column that holds anything."""
    names: dict[int, str] = {}
    for position, header in enumerate(table.header):
        if position not in taken and not is_empty(table.cells[position]):
            name = _tidy(header) or f"column {position + 1}"
            names[position] = f"{name} ({position + 1})" if name in RESERVED or name in names.values() else name
    return names


def _by_type(kinds: "pd.Series[str]") -> dict[str, "pd.Series[bool]"]:
    """Which rows have each type of result. Purchases, carts and leads go by pallye's names."""
    found: dict[str, list[str]] = {}
    for kind in (each for each in kinds.unique() if each not in MISSING):
        found.setdefault(next((name for name, words in _EVENTS.items() if words.search(kind)), kind), []).append(kind)
    if len(found) > _MOST_TYPES:
        raise InputError(f"more than {_MOST_TYPES} types of result; is {kinds.iloc[0][:40]!r} one?")
    return {name: kinds.isin(each) for name, each in found.items()}


def _split_results(found: ExportColumns, platform: Platform) -> None:
    """Meta's results are whatever each ad set aims at, so they are added up within one type only."""
    results, header = found.measures.pop("results"), found.headers.pop("results")
    kinds = found.texts.get("result_type")
    if kinds is None:
        found.measures[header] = results
        return
    types, counts = _by_type(kinds), platform.conversion_results
    types.pop("conversions", None)
    if counts and (bought := kinds.isin([kind for kind in kinds.unique() if counts.search(kind)])).any():
        types["conversions"] = bought
    for name, rows in types.items():
        own = name if name in KNOWN and (name != "conversions" or counts) else f"{header}: {name}"
        if own not in found.measures:
            found.measures[own], found.headers[own] = results.where(rows | (results == 0)), header


def _split_conversions(found: ExportColumns) -> None:
    """In a report by type of conversion, only the purchases' rows are purchases."""
    types = _by_type(found.texts["conversion_type"])
    for measure in (name for name in ("conversions", "revenue") if name in found.measures and types):
        values, header = found.measures.pop(measure), found.headers[measure]
        for name, rows in types.items():
            own = measure if name == "conversions" else f"{header}: {found.texts['conversion_type'][rows].iloc[0]}"
            own = name if measure == "conversions" and name in KNOWN else own
            found.measures.setdefault(own, values.where(rows, 0))
            found.headers.setdefault(own, header)


def _widen(found: ExportColumns) -> None:
    """Where one column says how a row is cut and another into what, give each cut a column of its own."""
    own = [name for name in found.labels if name not in BREAKDOWNS]
    for kind in own if "spend" in found.measures and own[1:] else ():
        spends = np.sort(found.measures["spend"].groupby(kinds := found.texts[kind]).sum().to_numpy())
        if len(spends) > _MOST_CUTS or not (np.diff(spends) < spends[1:] * _SAME_SPEND).any():
            continue
        finer = (name for name in own if found.texts[name].nunique() > len(spends))
        if value := next((name for name in finer if (kinds.groupby(found.texts[name]).nunique() == 1).all()), None):
            values, taken = (
                found.texts.pop(value),
                {"", *RESERVED.difference(BREAKDOWNS), *found.texts, *found.measures},
            )
            cuts = {
                f"{value}: {cut}" if cut in taken else cut: values.where(kinds == cut, "") for cut in kinds.unique()
            }
            found.texts = {name: cells for name, cells in found.texts.items() if name != kind} | cuts
            found.labels = [*(name for name in found.labels if name not in (kind, value)), *cuts]
            return


def read_columns_of(table: Table, at: Positions, platform: Platform) -> ExportColumns:
    numeric = {name: position for name, position in at.items() if name in (*KNOWN, "results")}
    own = _own_names(table, at.values())
    whole = [position for name, position in at.items() if name in ("impressions", "reach")]
    additive = [position for position, name in own.items() if not _NOT_ADDITIVE.search(name.replace("_", " "))]
    # A word in a measure that no other figure rests on does not stop the import.
    lesser = [position for name, position in numeric.items() if name in ("all_clicks", "carts", "leads")]
    numbers = read_numbers(table, [p for p in numeric.values() if p not in lesser], whole, perhaps=[*lesser, *additive])
    own |= {position: f"{table.header[position]} (text)" for position in lesser if position not in numbers}
    numeric = {name: position for name, position in numeric.items() if position in numbers}
    found = ExportColumns(headers={name: table.header[position] for name, position in at.items()})
    for name, position in numeric.items():
        found.measures[name] = numbers[position].fillna(0) if name in platform.blank_is_zero else numbers[position]
        if name not in ("revenue", "shop_revenue") and (negative := found.measures[name] < 0).any():
            raise table.error(negative.idxmax(), position, "cannot be negative")
    named = {position: name for name, position in at.items() if name in (*BREAKDOWNS, "result_type", "conversion_type")}
    filled = sorted((p for p in named if not is_empty(table.cells[p])), key=lambda p: get_args(Column).index(named[p]))
    for position, names in by_column(table.cells, filled, lambda position, cells: _tidied(cells)).items():
        found.texts[named[position]] = names
    for position, header in own.items():
        if position in numbers:
            found.measures[header] = numbers[position].fillna(0 if "others" in platform.blank_is_zero else np.nan)
        elif _DESCRIBES.search(header) or (position not in additive and not IDENTIFIES.search(header)):
            found.texts[header] = table.cells[position]
        else:
            found.texts[header] = _tidied(table.cells[position])
            found.labels.append(header)
    found.labels[:0] = (name for name in found.texts if name in BREAKDOWNS)
    _widen(found)
    if "results" in found.measures:
        _split_results(found, platform)
    if "conversion_type" in found.texts:
        _split_conversions(found)
    return found
