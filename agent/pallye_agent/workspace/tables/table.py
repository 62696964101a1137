"""Reading a CSV or Excel file, as people really save them, into a header and cells of text."""

import csv
import io
import re
import unicodedata
import zipfile
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from pathlib import Path

import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.text import squeezed
from pallye_agent.workspace.files import LARGEST_FILE, decoded, read_bytes

# The label of a row of totals.
TOTAL = re.compile(r"(?i)(?:grand |sub)?totals?(?::.*)?|sum|(?:전체|합계|총계|총합계?|소계)(?: ?:.*)?")
_HEADER_WITHIN = 30
# Few enough to stay in the processor's cache.
_ROWS_AT_ONCE = 256
# Counted from A1 to the farthest cell, because a sheet is held as a full grid.
_MOST_CELLS = 25_000_000
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

# A row, with its line number in the file.
Line = tuple[int, list[str]]


@dataclass(frozen=True)
class Table:
    path: Path
    title: str
    header: list[str]
    # Text cells, by column position and indexed by line number.
    cells: pd.DataFrame
    from_workbook: bool

    def error(self, line: object, column: int, problem: str, korean: str = "값을 읽지 못했습니다.") -> InputError:
        return InputError(
            f"{self.path}: line {line}, column {self.header[column]!r}: {problem}",
            f"{line}행 ‘{self.header[column]}’ 칸: {korean}",
        )


def header_key(name: str) -> str:
    return squeezed(name).replace("_", "")


def _cell_text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _sheet_lines(path: Path, sheet: CalamineSheet) -> Callable[[], Iterator[Line]]:
    height, width = (place + 1 for place in sheet.end or (0, 0))
    if height * width > _MOST_CELLS:
        raise InputError(
            f"{path}: sheet {sheet.name!r} reaches row {height:,} and column {width:,}, over {_MOST_CELLS:,} cells; "
            "delete any stray cell far from the table",
            "시트가 너무 큽니다. 표에서 멀리 떨어진 칸이 있으면 지워 주세요.",
        )
    rows = sheet.to_python(skip_empty_area=False)
    return lambda: ((number, [_cell_text(cell) for cell in row]) for number, row in enumerate(rows, 1))


def _sheets(path: Path) -> list[Callable[[], Iterator[Line]]]:
    content = read_bytes(path)
    try:
        if zipfile.is_zipfile(io.BytesIO(content)):
            parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
            if sum(part.file_size for part in parts) > LARGEST_FILE:
                raise InputError(f"{path}: larger than {LARGEST_FILE >> 20} MB once unpacked", "파일이 너무 큽니다.")
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        return [_sheet_lines(path, book.get_sheet_by_name(name, load_merged_cells=False)) for name in book.sheet_names]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"{path}: not a readable workbook: {error}") from error


def _separations(path: Path) -> list[Callable[[], Iterator[Line]]]:
    # A StringIO would copy the whole file, at four bytes a character, for each separator.
    text = decoded(path).encode()

    def lines(separator: str) -> Iterator[Line]:
        stream = io.TextIOWrapper(io.BytesIO(text), "utf-8", newline="")
        reader = csv.reader(stream, delimiter=separator, skipinitialspace=True)
        try:
            for row in reader:
                yield reader.line_num, row
        except csv.Error as error:
            raise InputError(f"{path}: line {reader.line_num}: {error}") from error

    return [partial(lines, separator) for separator in ",;\t|"]


def _filled(lines: Iterator[Line]) -> Iterator[Line]:
    # A table that was pasted from a chat still has its fence.
    return (
        line for line in lines if (row := line[1]) and row[0][:3] != "```" and (row[0].strip() or "".join(row).strip())
    )


class _Column:
    """A column that stores each distinct cell once, since an export repeats its names and days."""

    def __init__(self) -> None:
        self._distinct: dict[str, int] = defaultdict(count().__next__)
        self._codes = array("i")

    def extend(self, cells: list[str]) -> None:
        self._codes.fromlist(list(map(self._distinct.__getitem__, cells)))

    def stripped(self) -> pd.Categorical:
        merged, categories = pd.factorize(np.array([cell.strip() for cell in self._distinct], dtype=object))
        return pd.Categorical.from_codes(merged[np.asarray(self._codes)], pd.Index(categories, dtype="str"))


def _cells(path: Path, lines: Iterator[Line], header: list[str], width: int) -> pd.DataFrame:
    numbers, columns = array("i"), [_Column() for _ in range(width)]
    while batch := list(islice(lines, _ROWS_AT_ONCE)):
        flat: list[str] = []
        for number, row in batch:
            # Files joined end to end repeat their header.
            if row == header:
                continue
            if len(row) != width:
                if any(map(str.strip, row[width:])) or 1 < len(row) < width:
                    raise InputError(f"{path}: line {number}: {len(row)} cells under a header of {width}")
                row = (row + [""] * width)[:width]
            numbers.append(number)
            flat += row
        for position, column in enumerate(columns):
            column.extend(flat[position::width])
    return pd.DataFrame(dict(enumerate(column.stripped() for column in columns)), index=np.array(numbers, int))


def read_table(path: Path, known_columns: Callable[[list[str]], int], large: bool = False) -> Table:
    """Read a table. Its header is the row, under any separator or on any sheet, that `known_columns` scores highest.

    A `large` table's columns are categorical, so that text is handled once for each distinct value.
    """
    from_workbook = path.suffix.lower() in _WORKBOOKS
    readings = _sheets(path) if from_workbook else _separations(path)
    candidates = [
        ((known_columns(row), -position, len(row)), number, position)
        for number, reading in enumerate(readings)
        for position, (_, row) in enumerate(islice(_filled(reading()), _HEADER_WITHIN))
    ]
    if not candidates:
        raise InputError(f"{path}: the file is empty", "빈 파일입니다.")
    best, chosen, position = max(candidates, key=lambda candidate: candidate[0])
    if from_workbook and best[0] and len({number for score, number, _ in candidates if score[0] == best[0]}) > 1:
        raise InputError(f"{path}: several sheets hold such a table; save each as a file of its own")

    lines = _filled(readings[chosen]())
    *above, names = (row for _, row in islice(lines, position + 1))
    title, header = " ".join(cell for row in above for cell in row), [name.strip() for name in names]
    width = max(index for index, name in enumerate(header) if name) + 1
    cells = _cells(path, lines, names, width)
    return Table(path, title, header[:width], cells if large else cells.astype("str"), from_workbook)


@dataclass(frozen=True)
class Columns:
    table: Table
    at: dict[str, int]

    def text(self, name: str) -> "pd.Series[str]":
        """Return a column's normalised text, which is blank throughout for an optional column that is absent."""
        if name not in self.at:
            return pd.Series("", self.table.cells.index, dtype="str")
        cells = self.table.cells[self.at[name]]
        return cells.map(
            {cell: " ".join(unicodedata.normalize("NFKC", cell).split()).rstrip(".") for cell in cells.unique()}
        )

    def refuse(self, name: str, bad: "pd.Series[bool]", problem: str) -> None:
        if bad.any():
            raise self.table.error(bad.idxmax(), self.at[name], f"{self.text(name)[bad].iloc[0][:40]!r} {problem}")

    def filled(self, name: str) -> "pd.Series[str]":
        cells = self.text(name)
        self.refuse(name, cells == "", "is blank")
        return cells


def read_columns(
    path: Path, required: Sequence[str], optional: Sequence[str] = (), aliases: Mapping[str, Sequence[str]] = {}
) -> Columns:
    names = {
        header_key(spelling): name for name in (*required, *optional) for spelling in (name, *aliases.get(name, ()))
    }
    table = read_table(path, lambda header: len(names.keys() & set(map(header_key, header))))
    found = [names.get(header_key(name)) for name in table.header]
    if lacking := [name for name in required if name not in found]:
        raise InputError(f"{path}: no column named {' or '.join(lacking)} among {', '.join(table.header)[:200]}")
    if twice := [name for name in names.values() if found.count(name) > 1]:
        raise InputError(f"{path}: two columns are called {twice[0]!r}; remove one")
    if table.cells.empty:
        raise InputError(f"{path}: a header with no rows of data")
    return Columns(table, {name: position for position, name in enumerate(found) if name})
