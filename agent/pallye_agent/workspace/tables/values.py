"""Dates and numbers as spreadsheets write them. A column that can be read two ways is refused."""

import re
from collections.abc import Collection, Iterable
from datetime import date, timedelta
from typing import Literal, get_args

import pandas as pd

from pallye_agent.contracts.text import normalise
from pallye_agent.workspace.tables.table import Table

DateOrder = Literal["ymd", "dmy", "mdy"]
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]*"
_TIME = re.compile(r"[t ](?:오[전후] )?\d\d?:\d\d.*")
_IN_TITLE = re.compile(rf"\d{{4}}[-./년] ?\d\d?[-./월] ?\d\d?|{_MONTH} \d\d?, +\d{{4}}|\d\d? {_MONTH} \d{{4}}")
_EXCEL_EPOCH = date(1899, 12, 30)
_YEARS = range(1990, 2100)


def _read(cell: str, order: DateOrder) -> date | None:
    text = _TIME.sub("", normalise(cell).lower())
    parts: list[str] = re.findall(r"\d+", text)
    if re.fullmatch(r"[345]\d{4}", text):
        return _EXCEL_EPOCH + timedelta(int(text))
    if re.fullmatch(r"\d{8}", text):
        parts = [text[:4], text[4:6], text[6:]]
    if (month := re.search(_MONTH, text)) and len(parts) == 2:
        parts.insert(1, str(_MONTHS.index(month[0][:3]) + 1))
        order = "dmy"
    if len(parts) != 3:
        return None
    if len(parts[0]) == 4 or "년" in text:
        order = "ymd"
    elif order == "mdy" and "." in text:
        # Nobody writes the month first with dots.
        return None
    field = dict(zip(order, parts, strict=True))
    try:
        found = date(int(field["y"]) + (2000 if len(field["y"]) == 2 else 0), int(field["m"]), int(field["d"]))
    except (ValueError, OverflowError):
        return None
    return found if found.year in _YEARS else None


def read_dates(table: Table, column: int, order: DateOrder | None) -> "pd.Series[pd.Timestamp]":
    cells = table.cells[column]
    distinct = cells.unique()
    readings = [[_read(cell, each) for cell in distinct] for each in ([order] if order else get_args(DateOrder))]
    best = min(readings, key=lambda reading: reading.count(None))
    if None in best:
        cell = distinct[best.index(None)]
        raise table.error((cells == cell).idxmax(), column, f"{cell[:40]!r} is not a date")
    for other in readings:
        if None not in other and other != best:
            cell, one, two = next(trio for trio in zip(distinct, best, other, strict=True) if trio[1] != trio[2])
            problem = f"{cell!r} may be {one} or {two}; say which with --date-order ymd, dmy or mdy"
            raise table.error(
                (cells == cell).idxmax(),
                column,
                problem,
                f"{one}인지 {two}인지 알 수 없습니다. 읽기 설정에서 날짜 순서를 골라 주세요.",
            )
    return pd.to_datetime(cells.map(dict(zip(distinct, best, strict=True))))


def period_in_title(title: str) -> tuple[date, date] | None:
    found = [day for text in _IN_TITLE.findall(title.lower()) if (day := _read(text, "ymd"))]
    return (found[0], found[1]) if len(found) == 2 else None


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
    """Return the file's one decimal mark, which any unambiguous cell decides. Raises InputError if it is unclear."""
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
    """Parse columns as numbers, with NaN for a blank. `whole` ones hold no fractions; `small` means no thousands."""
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
