"""Reading a CSV or Excel file, as people really save them, into a header and cells of text."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from numpy.typing import NDArray

from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.text import squeezed
from pallye_agent.workspace.tables.formats import Line, SeparatedText, Sheet, read_separated, read_sheets

# The label of a row of totals.
TOTAL = re.compile(r"(?i)(?:grand |sub)?totals?(?::.*)?|sum|(?:전체|합계|총계|총합계?|소계)(?: ?:.*)?")
T = TypeVar("T")
_HEADER_WITHIN = 30
# A title has a report's name, its period and perhaps an account.
_TITLE_CELLS = 2
_FENCE = "```"
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


@dataclass(frozen=True)
class Table:
    path: Path
    title: str
    header: list[str]
    # Text cells, by column position and indexed by line number.
    cells: pd.DataFrame
    from_workbook: bool
    # Files that were joined end to end repeat their header: its line, and the title above it.
    joins: dict[int, str] = field(default_factory=dict)

    def sections(self) -> list["Table"]:
        """The files that this one was joined from."""
        titles, edges = [self.title, *self.joins.values()], [0, *self.joins, None]
        parts = (
            replace(self, title=title or self.title, cells=self.cells.loc[first:last], joins={})
            for title, (first, last) in zip(titles, pairwise(edges), strict=True)
        )
        return [part for part in parts if len(part.cells)]

    def error(self, line: object, column: int, problem: str, korean: str = "값을 읽지 못했습니다.") -> InputError:
        return InputError(
            f"{self.path}: line {line}, column {self.header[column]!r}: {problem}",
            f"{line}행 ‘{self.header[column]}’ 칸: {korean}",
        )


def by_column(
    cells: pd.DataFrame, positions: Iterable[int], work: Callable[[int, "pd.Series[str]"], T]
) -> dict[int, T]:
    """Work on several columns at once, since Arrow's text functions let other threads run."""
    columns = {position: cells[position] for position in positions}
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        return dict(zip(columns, pool.map(work, columns, columns.values()), strict=True))


def header_key(name: str) -> str:
    return squeezed(name).replace("_", "")


def _filled(lines: Iterator[Line]) -> Iterator[Line]:
    # A table that was pasted from a chat still has its fence.
    return (line for line in lines if "".join(row := line[1]).strip() and not row[0].startswith(_FENCE))


def _lines_equal_to(cells: pd.DataFrame, row: Iterable[str]) -> "pd.Index[int]":
    lines = cells.index
    for position, cell in enumerate(row):
        if lines.empty:
            break
        column = cells[position]
        lines = lines[(column if len(lines) == len(cells) else column.loc[lines]).str.lower() == cell.lower()]
    return lines


def _stripped(column: "pd.Series[str]") -> "pd.Series[str]":
    # Testing for digits is several times quicker than stripping them.
    return (
        column
        if column[:1].str.isdecimal().all() and pc.all(pc.ascii_is_decimal(pa.array(column))).as_py()
        else column.str.strip()
    )


def _joins(cells: pd.DataFrame, header: list[str], title_rows: int) -> tuple[dict[int, str], list[int]]:
    """Return the title above each repeated header, by the header's line, and the lines of all of them."""
    joins, lines = {}, []
    for line in _lines_equal_to(cells, header):
        above = cells.loc[: line - 1].tail(title_rows)
        title = above[((above != "").sum(axis="columns") <= min(_TITLE_CELLS, len(header) - 1))[::-1].cummin()[::-1]]
        joins[line] = " ".join(filter(None, title.to_numpy().ravel()))
        lines += [line, *title.index]
    return joins, lines


def no_rows(path: Path) -> InputError:
    return InputError(f"{path}: a header with no rows of data", "열 이름만 있고 내용이 없습니다.")


def two_columns_called(name: str, path: Path) -> InputError:
    return InputError(
        f"{path}: two columns are called {name!r}; remove one", f"‘{name}’ 열이 두 개입니다. 하나를 지워 주세요."
    )


def read_table(path: Path, known_columns: Callable[[list[str]], int]) -> Table:
    """Read a table. Its header is the row, under any separator or on any sheet, that `known_columns` scores highest."""
    from_workbook = path.suffix.lower() in WORKBOOKS
    readings: Sequence[Sheet | SeparatedText] = list(read_sheets(path)) if from_workbook else read_separated(path)
    candidates = [
        ((known_columns(row), -position, len(row)), number, position)
        for number, reading in enumerate(readings)
        for position, (_, row) in enumerate(islice(_filled(reading.lines()), _HEADER_WITHIN))
    ]
    if not candidates:
        raise InputError(f"{path}: the file is empty", "빈 파일입니다.")
    best, chosen, position = max(candidates, key=lambda candidate: candidate[0])
    if from_workbook and best[0] and len({number for score, number, _ in candidates if score[0] == best[0]}) > 1:
        raise InputError(
            f"{path}: several sheets hold such a table; save each as a file of its own",
            "표가 여러 시트에 있습니다. 시트마다 따로 저장해 주세요.",
        )

    *above, (line, names) = islice(_filled(readings[chosen].lines()), position + 1)
    header = [name.strip() for name in names]
    header = header[: max(index for index, name in enumerate(header) if name) + 1]
    cells, ragged = readings[chosen].below(line, len(header))
    cells = pd.DataFrame(by_column(cells, range(len(header)), lambda position, column: _stripped(column)))
    cells = _without(
        cells, [*_lines_equal_to(cells, [""] * len(header)), *cells.index[cells[0].str.startswith(_FENCE)]]
    )
    joins, joining = _joins(cells, header, len(above))
    if faulty := sorted(set(cells.index.intersection(list(ragged))) - set(joining)):
        raise InputError(
            f"{path}: line {faulty[0]}: {ragged[faulty[0]]} cells under a header of {len(header)}",
            f"{faulty[0]}행의 칸 수가 열 이름의 수와 다릅니다.",
        )
    title = " ".join(cell for _, row in above for cell in row)
    return Table(path, title, header, _without(cells, joining), from_workbook, joins)


def _without(cells: pd.DataFrame, lines: list[int]) -> pd.DataFrame:
    return cells.drop(lines) if lines else cells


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
        raise InputError(
            f"{path}: no column named {' or '.join(lacking)} among {', '.join(table.header)[:200]}",
            f"‘{lacking[0]}’ 열이 없습니다. 첫 줄의 열 이름은 그대로 두세요.",
        )
    if twice := [name for name in names.values() if found.count(name) > 1]:
        raise two_columns_called(twice[0], path)
    if table.cells.empty:
        raise no_rows(path)
    return Columns(table, {name: position for position, name in enumerate(found) if name})


def matches(texts: "pd.Index[str] | pd.Series[str]", pattern: str) -> NDArray[np.bool_]:
    """Which texts match a regex whole. pandas would take a millisecond to parse the pattern, at each call."""
    return np.asarray(pc.match_substring_regex(pa.array(texts), f"^(?:{pattern})$"))


def coded(cells: "pd.Series[Any]") -> tuple[NDArray[np.intp], "pd.Index[str]"]:
    """Each cell's place among the distinct texts, or -1 for NaN, and those texts."""
    codes, distinct = cells.factorize()
    return codes, pd.Index(distinct).astype("str")
