"""Reading the rows of a workbook or of separated text, before it is known which row is the header."""

import codecs
import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from python_calamine import CalamineError, CalamineWorkbook

from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import LARGEST_FILE, as_utf8, read_bytes

# Counted from A1 to the farthest cell, because a sheet is held as a full grid.
_MOST_CELLS = 25_000_000
_CELL, _FAR_COLUMN = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"'), re.compile(rb'<c r="([A-Z]{2,3})\d+"[^>/]*>')

# A row, with its line number in the file.
Line = tuple[int, list[str]]


def _cell_text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _fitted(lines: Iterable[Line], width: int) -> tuple[pd.DataFrame, dict[int, int]]:
    """Cut or pad rows to `width`. Also returns the length of each that is too long or was cut short, by its line."""
    rows = dict(lines)
    ragged = {n: len(row) for n, row in rows.items() if any(map(str.strip, row[width:])) or 1 < len(row) < width}
    cells = [(row + [""] * width)[:width] for row in rows.values()]
    return pd.DataFrame(cells, pd.Index(rows, dtype=int), range(width), dtype="str"), ragged


@dataclass(frozen=True)
class Sheet:
    """One sheet of a workbook."""

    rows: Sequence[Sequence[object]]

    def lines(self) -> Iterator[Line]:
        return ((number, [_cell_text(cell) for cell in row]) for number, row in enumerate(self.rows, 1))

    def below(self, line: int, width: int) -> tuple[pd.DataFrame, dict[int, int]]:
        return _fitted(islice(self.lines(), line, None), width)


@dataclass(frozen=True)
class SeparatedText:
    """A text file, read with one choice of separator."""

    path: Path
    text: bytes
    separator: str

    def _split(self, lines: Iterable[str]) -> Iterator[Line]:
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True)
        try:
            for row in reader:
                yield reader.line_num, row
        except csv.Error as error:
            raise InputError(f"{self.path}: line {reader.line_num}: {error}") from error

    def lines(self) -> Iterator[Line]:
        return self._split(io.TextIOWrapper(io.BytesIO(self.text), "utf-8", newline=""))

    def below(self, line: int, width: int) -> tuple[pd.DataFrame, dict[int, int]]:
        others, names = dict[int, list[str]](), list(map(str, range(width)))

        has_quotes = b'"' in self.text

        def set_aside(row: Any) -> str:
            others[row.number] = row.text.splitlines(keepends=True)
            return "skip"

        def read(threads: bool) -> pa.Table:
            others.clear()
            return pyarrow.csv.read_csv(
                pa.BufferReader(self.text),
                read_options=pyarrow.csv.ReadOptions(
                    use_threads=threads, block_size=2**23, skip_rows=line, column_names=names
                ),
                parse_options=pyarrow.csv.ParseOptions(
                    delimiter=self.separator,
                    newlines_in_values=has_quotes,
                    ignore_empty_lines=False,
                    invalid_row_handler=set_aside,
                ),
                convert_options=pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
            )

        try:
            found = read(threads=True)
            # Threads do not know which line an odd row is on.
            found = read(threads=False) if others else found
        except pa.ArrowInvalid as error:
            raise InputError(f"{self.path}: not a readable table: {error}") from error
        numbers = np.arange(len(found) + len(others)) + line + 1
        cells = found.to_pandas().set_axis(range(width), axis="columns")
        cells.index = np.delete(numbers, np.array(list(others), int) - line - 1)
        if len(cells) and "\n" in cells.iat[-1, -1] and not self.text[-99:].rstrip().endswith(b'"'):
            raise InputError(
                f"{self.path}: line {cells.index[-1]}: a quotation mark is never closed",
                f"{cells.index[-1]}행에 닫히지 않은 따옴표가 있습니다.",
            )
        if has_quotes and f'{self.separator} "'.encode() in self.text:
            cells = cells.apply(lambda column: column.str.replace(r'^ +"(.*)"$', r"\1", regex=True))
        fitted, ragged = _fitted(((number, next(self._split(text))[1]) for number, text in others.items()), width)
        return pd.concat([cells, fitted]).sort_index() if others else cells, ragged


def _check_size(path: Path, name: str, height: int, width: int) -> None:
    if height * width > _MOST_CELLS:
        raise InputError(
            f"{path}: sheet {name!r} reaches row {height:,} and column {width:,}, over {_MOST_CELLS:,} cells; "
            "delete any stray cell far from the table",
            "시트가 너무 큽니다. 표에서 멀리 떨어진 칸이 있으면 지워 주세요.",
        )


def _check_unpacked(path: Path, book: zipfile.ZipFile) -> None:
    """Refuse a workbook before its sheets are laid out, which takes memory for every cell up to the farthest."""
    if sum(part.file_size for part in book.infolist()) > LARGEST_FILE:
        raise InputError(f"{path}: larger than {LARGEST_FILE >> 20} MB once unpacked", "파일이 너무 큽니다.")
    for name in (name for name in book.namelist() if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name)):
        xml = book.read(name)
        # Only a cell with content counts. An empty one that is merely formatted closes its own tag.
        if last := _CELL.match(xml, xml.rfind(b"<c ", 0, xml.rfind(b"</c>"))):
            columns = {last[1], *_FAR_COLUMN.findall(xml)}
            farthest = max(columns, key=lambda column: (len(column), column))
            width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(farthest)))
            _check_size(path, Path(name).stem, int(last[2]), width)


def read_sheets(path: Path) -> Iterator[Sheet]:
    content = read_bytes(path)
    try:
        if zipfile.is_zipfile(io.BytesIO(content)):
            _check_unpacked(path, zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            _check_size(path, name, *(place + 1 for place in sheet.end or (0, 0)))
            yield Sheet(sheet.to_python(skip_empty_area=False))
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(
            f"{path}: not a readable workbook: {error}",
            "열 수 없는 엑셀 파일입니다. 암호가 걸려 있거나 손상되었는지 확인해 주세요.",
        ) from error


def read_separated(path: Path) -> list[SeparatedText]:
    """The file under each separator that it might use."""
    # Each of several joined files may bring its byte order mark.
    text = as_utf8(path)
    text = text.replace(codecs.BOM_UTF8, b"") if codecs.BOM_UTF8[:1] in text else text
    text += b"" if text.endswith(b"\n") else b"\n"
    return [SeparatedText(path, text, separator) for separator in ",;\t|"]
