"""Heuristic cards from a marketer's spreadsheet."""

from pathlib import Path
from typing import get_args

import pandas as pd

from pallye_agent.contracts.base import Metric
from pallye_agent.contracts.printing import LABELS
from pallye_agent.workspace.knowledge import HeuristicCard, new_card
from pallye_agent.workspace.tables.table import Columns, header_key, read_columns
from pallye_agent.workspace.tables.values import DateOrder, read_dates, read_numbers

_ALIASES = {
    "title": ["제목"],
    "condition": ["조건"],
    "action": ["행동"],
    "exception": ["예외"],
    "source": ["who", "출처", "누가", "작성자"],
    "date": ["when", "날짜", "언제", "작성일"],
    "keywords": ["검색어"],
    "metric": ["지표"],
    "low": ["하한", "효과 하한"],
    "high": ["상한", "효과 상한"],
}
_METRICS = {
    header_key(name): metric
    for metric in get_args(Metric)
    for name in (metric, LABELS[metric], LABELS[metric].partition("(")[0])
}


def _effects(columns: Columns, name: str) -> "pd.Series[float]":
    if name not in columns.at:
        return pd.Series(float("nan"), columns.table.cells.index)
    cells, position = columns.text(name), columns.at[name]
    columns.table.cells[position] = cells.str.removesuffix("%")
    values, marked = read_numbers(columns.table, [position], small=True)[position], cells.str.endswith("%")
    # A spreadsheet keeps 10% as 0.1.
    columns.refuse(name, ~marked & (values.abs() >= 1), "may be a percentage or a multiple; write it as 10%")
    return values.mask(marked, values / 100)


def read_cards_table(path: Path, order: DateOrder | None) -> list[HeuristicCard]:
    columns = read_columns(
        path,
        ["condition", "action", "exception", "source", "date"],
        ["title", "keywords", "metric", "low", "high"],
        _ALIASES,
    )
    metrics, low, high = columns.text("metric").map(header_key), _effects(columns, "low"), _effects(columns, "high")
    if "metric" in columns.at or low.notna().any() or high.notna().any():
        name = next(name for name in ("metric", "low", "high") if name in columns.at)
        ranged = low.notna() | high.notna()
        columns.refuse(name, ranged & ~metrics.isin(_METRICS), "has a range, and needs a metric such as CTR")
        columns.refuse(
            name, ranged & ~((low > -1) & (low <= high)), "needs a low end above -100% and a high end no lower"
        )
    keywords = columns.text("keywords")
    days = read_dates(columns.table, columns.at["date"], order)
    texts = {name: columns.filled(name) for name in ("condition", "action", "exception", "source")} | {
        "title": columns.text("title")
    }
    return [
        new_card(
            {name: cells[line] for name, cells in texts.items()}
            | {"written": days[line].date(), "keywords": keywords[line]}
            | (
                {"effect": {"metric": _METRICS[metrics[line]], "low": low[line], "high": high[line]}}
                if pd.notna(low[line])
                else {}
            )
        )
        for line in days.index
    ]
