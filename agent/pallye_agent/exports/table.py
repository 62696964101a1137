"""The one table reader: CSV or Excel, as people really save them."""

import csv
import io
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import charset_normalizer
import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook

from pallye_agent.errors import InputError
from pallye_agent.gates.sentences import normalise
from pallye_agent.workspace.files import LARGEST_FILE, read_bytes

_HEADER_WITHIN = 30
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp949", "cp1252"]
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
    return "".join(normalise(name).casefold().replace("_", " ").split())


def _cell_text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _sheets(path: Path) -> list[Callable[[], Iterator[Line]]]:
    content = read_bytes(path)
    try:
        if zipfile.is_zipfile(io.BytesIO(content)):
            parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
            if sum(part.file_size for part in parts) > LARGEST_FILE:
                raise InputError(f"{path}: larger than {LARGEST_FILE >> 20} MB once unpacked", "파일이 너무 큽니다.")
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"{path}: not a readable workbook: {error}") from error

    def lines(rows: list[list[object]]) -> Callable[[], Iterator[Line]]:
        return lambda: ((number, [_cell_text(cell) for cell in row]) for number, row in enumerate(rows, 1))

    return [lines([list(row) for row in sheet.to_python(skip_empty_area=False)]) for sheet in sheets]


def decoded(path: Path) -> str:
    found = charset_normalizer.from_bytes(read_bytes(path), cp_isolation=_ENCODINGS, threshold=1).best()
    if found is None:
        raise InputError(f"{path}: not text in UTF-8, UTF-16, CP949 or Windows-1252", "CSV나 엑셀 파일이 아닙니다.")
    return str(found)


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

    return [lambda separator=separator: lines(separator) for separator in ",;\t|"]  # type: ignore[misc]


def _filled(lines: Iterator[Line]) -> Iterator[Line]:
    # A table that was pasted from a chat still has its fence.
    return (
        line for line in lines if (row := line[1]) and row[0][:3] != "```" and (row[0].strip() or "".join(row).strip())
    )


def _stripped(cells: list[str]) -> pd.Categorical:
    codes, distinct = pd.factorize(np.array(cells, dtype=object))
    merged, categories = pd.factorize(np.array([cell.strip() for cell in distinct], dtype=object))
    return pd.Categorical.from_codes(merged[codes], pd.Index(categories, dtype="str"))


def _cells(path: Path, lines: Iterator[Line], header: list[str], width: int) -> pd.DataFrame:
    numbers, flat = list[int](), list[str]()
    for number, row in lines:
        # Files joined end to end repeat their header.
        if row == header:
            continue
        if len(row) != width:
            if any(map(str.strip, row[width:])) or 1 < len(row) < width:
                raise InputError(f"{path}: line {number}: {len(row)} cells under a header of {width}")
            row = (row + [""] * width)[:width]
        numbers.append(number)
        flat += row
    return pd.DataFrame(
        {column: _stripped(flat[column::width]) for column in range(width)}, index=np.array(numbers, int)
    )


def read_table(path: Path, known_columns: Callable[[list[str]], int], large: bool = False) -> Table:
    """The header is the row, under any separator or on any sheet, in which `known_columns` counts the most.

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
