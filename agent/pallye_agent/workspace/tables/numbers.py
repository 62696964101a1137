"""Numbers as spreadsheets write them."""

import re
from collections.abc import Collection, Iterable

import pandas as pd

from pallye_agent.contracts.text import normalise
from pallye_agent.workspace.tables.table import Table

MISSING = ("", "-", "--", "—", "n/a", "na", "#n/a", "nan", "null", "none")
_DECORATION = re.compile(r"[\s'’$₩\\€¥£₹원]|usd|krw|eur")
_WRITTEN = {
    ".": r"[-+]?(?:[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}|\d+|(?=\.\d))(?:\.\d*)?(?:e[-+]?\d\d?)?",
    ",": r"[-+]?(?:[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?|\d+(?:,\d+)?(?:e[-+]?\d\d?)?)",
}


def _bare(cell: str) -> str:
    text = _DECORATION.sub("", normalise(cell).lower())
    return f"-{text[1:-1]}" if text.startswith("(") and text.endswith(")") else text


def _spellings(column: "pd.Series[str]") -> "pd.Series[str]":
    """Each distinct cell that holds a value, without currency signs and spaces."""
    distinct = column.unique().tolist()
    bare = pd.Series([cell if cell.isascii() and cell.isdigit() else _bare(cell) for cell in distinct], distinct, "str")
    return bare[~bare.isin(MISSING)]


def _decimal_mark(table: Table, spellings: dict[int, "pd.Series[str]"], whole: Collection[int], small: bool) -> str:
    """One mark holds for the whole file, so any cell that can be read one way decides for all."""
    if table.from_workbook:
        return "."
    fits = {
        mark: all(cells.str.fullmatch(form).all() for cells in spellings.values()) for mark, form in _WRITTEN.items()
    }
    if small:
        return "," if any(cells.str.contains(",").any() for cells in spellings.values()) else "."
    if not fits[","]:
        return "."
    dotted = {column: cells[cells.str.contains(".", regex=False)] for column, cells in spellings.items()}
    if not fits["."] or any(len(dotted[column]) for column in whole if column in dotted):
        return ","
    for column, cells in dotted.items():
        if len(cells):
            line = (table.cells[column] == cells.index[0]).idxmax()
            raise table.error(line, column, f"{cells.index[0]!r} may hold a decimal point or a thousands separator")
    return "."


def read_numbers(
    table: Table, columns: Iterable[int], whole: Collection[int] = (), small: bool = False
) -> dict[int, "pd.Series[float]"]:
    """A blank becomes NaN. `whole` names the columns that cannot hold fractions; `small` ones hold no thousands."""
    spellings = {column: _spellings(table.cells[column]) for column in columns}
    # Bare digits read the same under either mark.
    marked = {column: cells[~cells.str.isdecimal()] for column, cells in spellings.items()}
    mark = _decimal_mark(table, marked, whole, small)
    values = {}
    for column, cells in marked.items():
        if len(bad := cells[~cells.str.fullmatch(_WRITTEN[mark])]):
            line = (table.cells[column] == bad.index[0]).idxmax()
            raise table.error(line, column, f"{bad.index[0][:40]!r} is not a number with {mark!r} as the decimal mark")
        separator, written = "," if mark == "." else ".", spellings[column]
        plain = [float(cell.replace(separator, "").replace(",", ".")) for cell in written.tolist()]
        values[column] = table.cells[column].map(pd.Series(plain, written.index, "float64")).astype("float64")
    return values
