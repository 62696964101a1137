"""Copy to be checked, from a spreadsheet with one piece a row."""

import re
from pathlib import Path
from typing import Any

from pallye_agent.checks.advertising.copy import CopyLine, copy_line, field_named
from pallye_agent.checks.advertising.markup import read_plain
from pallye_agent.contracts.errors import InputError

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_HEADER_WITHIN = 5


def is_table(path: Path) -> bool:
    """Whether it is named as a table, or opens with a header that names the copy and one more field."""
    if path.suffix.lower() in (".csv", ".tsv", *_WORKBOOKS):
        return True
    lines = read_plain(path).lstrip().splitlines()[:_HEADER_WITHIN]
    headers = ({field_named(cell) for cell in re.split(r"[,;\t|]", line)} - {None} for line in lines if "{" not in line)
    return any("text" in header and len(header) > 1 for header in headers if path.suffix.lower() != ".json")


def read_copy_table(path: Path, **defaults: Any) -> list[CopyLine]:
    """Read each row as a piece of copy. `defaults` fill in blank cells."""
    # Importing pandas takes longer than checking a text file does.
    from pallye_agent.workspace.tables.table import no_rows, read_table

    def score(header: list[str]) -> int:
        fields = set(map(field_named, header)) - {None}
        # Sheets that score alike are refused, where otherwise all but the best would go unchecked.
        return int("text" in fields) if path.suffix.lower() in _WORKBOOKS else len(fields)

    table = read_table(path, score)
    if "text" not in map(field_named, table.header):
        raise InputError(f"{path}: no column named text or 문구 among {', '.join(table.header)[:200]}")
    if table.cells.empty:
        raise no_rows(path)
    lines = []
    for line, *cells in table.cells.itertuples():
        pairs = [(name, cell) for name, cell in zip(table.header, cells, strict=True) if cell]
        lines.append(copy_line(pairs, {"id": line, **defaults}, f"{path}: line {line}"))
    return lines
