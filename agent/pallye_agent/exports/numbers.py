"""Numbers as spreadsheets write them."""

from collections.abc import Collection, Iterable

import pandas as pd

from pallye_agent.exports.table import Table
from pallye_agent.gates.sentences import normalise

MISSING = ("", "-", "--", "—", "n/a", "na", "#n/a", "nan", "null", "none")
_DECORATION = r"[\s'’$₩\\€¥£₹원]|usd|krw|eur"
_WRITTEN = {
    ".": r"[-+]?(?:[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}|\d+|(?=\.\d))(?:\.\d*)?(?:e[-+]?\d\d?)?",
    ",": r"[-+]?(?:[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?|\d+(?:,\d+)?(?:e[-+]?\d\d?)?)",
}


def _spellings(column: "pd.Series[str]") -> "pd.Series[str]":
    """Each distinct cell that holds a value, without currency signs and spaces."""
    distinct = pd.Series(column.unique(), index=column.unique(), dtype="str")
    bare = distinct.map(normalise).astype("str").str.lower().str.replace(_DECORATION, "", regex=True)
    return bare[~bare.isin(MISSING)].str.replace(r"^\((.*)\)$", r"-\1", regex=True)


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
    mark = _decimal_mark(table, spellings, whole, small)
    values = {}
    for column, cells in spellings.items():
        if len(bad := cells[~cells.str.fullmatch(_WRITTEN[mark])]):
            line = (table.cells[column] == bad.index[0]).idxmax()
            raise table.error(line, column, f"{bad.index[0][:40]!r} is not a number with {mark!r} as the decimal mark")
        plain = cells.str.replace("," if mark == "." else ".", "", regex=False).str.replace(",", ".", regex=False)
        values[column] = table.cells[column].map(plain.astype("float64")).astype("float64")
    return values
