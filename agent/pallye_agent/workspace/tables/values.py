"""Dates and numbers as spreadsheets write them. A column that can be read two ways is refused."""

import re
from collections.abc import Collection, Iterable
from datetime import date, timedelta
from typing import Literal, NamedTuple, get_args

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pallye_agent.contracts.text import normalise
from pallye_agent.workspace.tables.table import Table, by_column, matches

DateOrder = Literal["ymd", "dmy", "mdy"]
Length = Literal["day", "week", "month"]
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]*"
_TIME = re.compile(r"[t ](?:오[전후] )?\d\d?:\d\d.*")
_IN_TITLE = re.compile(rf"\d{{4}}[-./년] ?\d\d?[-./월] ?\d\d?|{_MONTH} \d\d?, +\d{{4}}|\d\d? {_MONTH} \d{{4}}")
_YEAR_AND_MONTH = re.compile(r"((?:19|20)\d\d)[-./년]? ?(0?[1-9]|1[0-2])[.월]?")
_RANGE = re.compile(r" ?~ ?| [-–] ")
_RANGE_IN_TITLE = re.compile(rf"(?:{_IN_TITLE.pattern})[.일]? ?(?:[-–~]|to) ?(?:{_IN_TITLE.pattern})")
_EXCEL_EPOCH = date(1899, 12, 30)
_YEARS = range(1990, 2100)


def _read(cell: str, order: DateOrder) -> date | None:
    text = _TIME.sub("", normalise(cell).lower())
    parts: list[str] = re.findall(r"\d+", text)
    if re.fullmatch(r"[345]\d{4}", text):
        return _EXCEL_EPOCH + timedelta(int(text))
    # A spreadsheet takes 20260901 for a number.
    if digits := re.fullmatch(r"(\d{4})(\d\d)(\d\d)(?:\.0+)?", text.replace(",", "")):
        parts = list(digits.groups())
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


def _days_of(table: Table, column: int, order: DateOrder | None, cells: "pd.Series[str]") -> "pd.Series[pd.Timestamp]":
    codes, distinct = cells.factorize()
    readings = [[_read(cell, each) for cell in distinct] for each in ([order] if order else get_args(DateOrder))]
    best = min(readings, key=lambda reading: reading.count(None))
    if None in best:
        line = cells.index[cells == distinct[best.index(None)]][0]
        raise table.error(line, column, f"{table.cells[column][line][:40]!r} is not a date")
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
    return pd.Series(np.array(best, "datetime64[s]")[codes], cells.index)


def read_dates(table: Table, column: int, order: DateOrder | None) -> "pd.Series[pd.Timestamp]":
    return _days_of(table, column, order, table.cells[column])


def _first_of_month(cell: str) -> str | None:
    text = normalise(cell).lower()
    if found := _YEAR_AND_MONTH.fullmatch(text):
        return f"{found[1]}-{found[2]}-1"
    return f"1 {text}" if re.fullmatch(rf"{_MONTH}\.?,? \d{{4}}", text) else None


def read_spans(table: Table, column: int, order: DateOrder | None, length: Length) -> pd.DataFrame:
    """Read `start` and `end` from cells that give a range, a month, or the first day of a period of this length."""
    codes, distinct = table.cells[column].factorize()
    # Each distinct cell is read once, under the first line that has it.
    lines = table.cells.index[np.unique(codes, return_index=True)[1]]
    months = [_first_of_month(cell) for cell in distinct]
    ends = [_RANGE.split(month or cell, maxsplit=1) for month, cell in zip(months, distinct, strict=True)]
    start, end = (_days_of(table, column, order, pd.Series([each[i] for each in ends], lines, "str")) for i in (0, -1))
    is_range, is_month = np.array([len(each) > 1 for each in ends]), np.array([bool(month) for month in months])
    end = end.where(is_range, start + pd.Timedelta(days=6 if length == "week" else 0))
    end = end.mask(is_month | (~is_range & (length == "month")), start + pd.offsets.MonthEnd(0))
    return pd.DataFrame({"start": start.to_numpy()[codes], "end": end.to_numpy()[codes]}, table.cells.index)


def period_in_title(title: str) -> tuple[date, date] | None:
    # The title may also say when the report was made.
    joined = _RANGE_IN_TITLE.search(title.lower())
    found = [day for text in _IN_TITLE.findall(joined[0] if joined else title.lower()) if (day := _read(text, "ymd"))]
    return (found[0], found[1]) if len(found) == 2 else None


MISSING = ("", "-", "--", "—", "n/a", "na", "#n/a", "nan", "null", "none")
_DECORATION = re.compile(r"[\s'’$₩\\€¥£₹원]|usd|krw|eur")
_WRITTEN = {
    ".": r"[-+]?(?:(?:[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}|\d+)(?:\.\d*)?|\.\d+)(?:e[-+]?\d\d?)?",
    ",": r"[-+]?(?:[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?|\d+(?:,\d+)?(?:e[-+]?\d\d?)?)",
}
# Enough cells to rule a reading out without going through a long column.
_SAMPLE = 200


def _bare(cell: str) -> str:
    text = _DECORATION.sub("", normalise(cell).lower())
    return f"-{text[1:-1]}" if text.startswith("(") and text.endswith(")") else text


class _Spellings(NamedTuple):
    # The cells that hold a value, without currency signs and spaces, and those of them that are more than digits.
    cells: "pd.Series[str]"
    marked: "pd.Series[str]"

    @classmethod
    def of(cls, column: "pd.Series[str]") -> "_Spellings":
        marked = _more_than_digits(column)
        if (unusual := _more_than_digits(marked, but=".")).empty:
            return cls(column, marked)
        if len(decorated := unusual[~matches(unusual, r"[0-9.,]*")]):
            codes, distinct = decorated.factorize()
            column = column.copy()
            column.loc[decorated.index] = pd.Index([_bare(cell) for cell in distinct], dtype="str").take(codes).array
        column = column[~column.isin(MISSING)]
        return cls(column, _more_than_digits(column))

    def misfits(self, mark: str) -> "pd.Series[str]":
        """Cells that are no number under this decimal mark. If there are any, the first is among them."""
        if self.marked.empty:
            return self.marked
        for some in (self.marked[:_SAMPLE], self.marked):
            doubtful = _more_than_digits(some, but=mark)
            if len(bad := doubtful[~matches(doubtful, _WRITTEN[mark])]):
                break
        return bad

    def numbers(self, mark: str) -> "pd.Series[float]":
        plain = pa.array(self.cells)
        if len(self.marked):
            plain = pc.replace_substring(plain, "," if mark == "." else ".", "")
            plain = plain if mark == "." else pc.replace_substring(plain, ",", ".")
        return pd.Series(np.asarray(pc.cast(plain, pa.float64())), self.cells.index)


def _more_than_digits(cells: "pd.Series[str]", but: str = "") -> "pd.Series[str]":
    """The cells that hold more than digits and one `but`. This test is several times quicker than a regex."""
    digits = pc.replace_substring(pa.array(cells), but, "", max_replacements=1) if but else pa.array(cells)
    return cells[~np.asarray(pc.ascii_is_decimal(digits))]


def _decimal_mark(table: Table, spellings: dict[int, _Spellings], whole: Collection[int], small: bool) -> str:
    """Return the file's one decimal mark, which any unambiguous cell decides. Raises InputError if it is unclear."""

    def fits(mark: str) -> bool:
        return all(each.misfits(mark).empty for each in spellings.values())

    if table.from_workbook:
        return "."
    if small:
        return "," if any(each.marked.str.contains(",").any() for each in spellings.values()) else "."
    if not fits(","):
        return "."
    dotted = {column: each.marked[each.marked.str.contains(".", regex=False)] for column, each in spellings.items()}
    if not fits(".") or any(len(dotted[column]) for column in whole if column in dotted):
        return ","
    for column, cells in dotted.items():
        if len(cells):
            problem = f"{table.cells[column][cells.index[0]]!r} may hold a decimal point or a thousands separator"
            raise table.error(cells.index[0], column, problem)
    return "."


def read_numbers(
    table: Table, columns: Iterable[int], whole: Collection[int] = (), small: bool = False, perhaps: Iterable[int] = ()
) -> dict[int, "pd.Series[float]"]:
    """Parse columns as numbers, with NaN for a blank. `whole` ones hold no fractions; `small` means no thousands.

    Those in `perhaps` are left out if they turn out to hold anything else.
    """
    required = by_column(table.cells, columns, lambda column, cells: _Spellings.of(cells))
    mark = _decimal_mark(table, required, whole, small)

    def numbers(column: int, cells: "pd.Series[str]") -> "pd.Series[float] | None":
        if column not in required and len(_Spellings.of(cells[:_SAMPLE]).misfits(mark)):
            return None
        spellings = required.get(column) or _Spellings.of(cells)
        if (bad := spellings.misfits(mark)).empty:
            return spellings.numbers(mark).reindex(cells.index)
        if column in required:
            problem = f"{cells[bad.index[0]][:40]!r} is not a number with {mark!r} as the decimal mark"
            raise table.error(bad.index[0], column, problem)
        return None

    found = by_column(table.cells, [*required, *perhaps], numbers)
    return {column: values for column, values in found.items() if values is not None}
