"""The one table reader: CSV or Excel, as people really save them."""

import csv
import io
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import charset_normalizer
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
    text = decoded(path)

    def lines(separator: str) -> Iterator[Line]:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            yield from ((reader.line_num, row) for row in reader)
        except csv.Error as error:
            raise InputError(f"{path}: line {reader.line_num}: {error}") from error

    return [lambda separator=separator: lines(separator) for separator in ",;\t|"]  # type: ignore[misc]


def _filled(lines: Iterator[Line]) -> Iterator[Line]:
    # A table that was pasted from a chat still has its fence.
    return (line for line in lines if any(map(str.strip, line[1])) and not line[1][0].startswith("```"))


def read_table(path: Path, known_columns: Callable[[list[str]], int]) -> Table:
    """The header is the row, under any separator or on any sheet, in which `known_columns` counts the most."""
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

    lines = list(_filled(readings[chosen]()))
    title = " ".join(cell for _, row in lines[:position] for cell in row)
    header = [name.strip() for name in lines[position][1]]
    width = max(index for index, name in enumerate(header) if name) + 1
    # Files joined end to end repeat their header.
    body = [line for line in lines[position + 1 :] if line[1] != lines[position][1]]
    for number, row in body:
        if any(map(str.strip, row[width:])) or 1 < len(row) < width:
            raise InputError(f"{path}: line {number}: {len(row)} cells under a header of {width}")
    cells = pd.DataFrame([row[:width] for _, row in body], index=[number for number, _ in body], dtype="str")
    cells = cells.reindex(columns=range(width)).fillna("").astype("str")
    return Table(path, title, header[:width], cells.apply(lambda column: column.str.strip()), from_workbook)
