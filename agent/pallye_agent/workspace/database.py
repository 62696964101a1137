"""A private SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import private_folder

_FORMAT = 1


@contextmanager
def transaction(path: Path, schema: str) -> Iterator[sqlite3.Connection]:
    """What it changes is on disk when it ends, or not at all."""
    private_folder(path.parent)
    try:
        with closing(sqlite3.connect(path, timeout=30)) as database, database:
            version = database.execute("PRAGMA user_version").fetchone()[0]
            if version > _FORMAT:
                raise InputError(f"{path}: written by a later version of pallye")
            if not version:
                database.executescript(f"{schema}\nPRAGMA user_version = {_FORMAT};")
            database.row_factory = sqlite3.Row
            yield database
    except sqlite3.DatabaseError as error:
        raise OSError(f"{path}: {error}") from error
