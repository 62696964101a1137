"""A table whose columns have fixed names."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.tables.table import Table, header_key, read_table


@dataclass(frozen=True)
class Columns:
    table: Table
    at: dict[str, int]

    def text(self, name: str) -> "pd.Series[str]":
        """Blank throughout for an optional column that is absent."""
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
