"""One imported report's rows, and their CSV file."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.imports.stored import AMOUNTS, NAMES, Import, step_of

_ROWS_AT_ONCE = 50_000


@dataclass(frozen=True)
class Report:
    entry: Import
    # `start` and `end`, then the entry's columns.
    rows: pa.Table


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _as_format_2(entry: Import, rows: pa.Table) -> Report:
    """Format 1 has every column, blank if the export lacked it. A search report's `ad` may hold keywords."""
    names = [name for name in NAMES if pc.any(pc.not_equal(rows[name], "")).as_py()]
    measures = [name for name in AMOUNTS if name == "spend" or rows[name].null_count < len(rows)]
    rows = rows.select(["start", "end", *names, *measures])
    if "ad" in names and entry.source in ("naver", "google"):
        names, rows = [*names, "keyword"], rows.append_column("keyword", rows["ad"])
    return Report(entry.model_copy(update={"breakdowns": names, "measures": measures}), rows)


def schema_of(entry: Import) -> pa.Schema:
    texts = dict.fromkeys([*entry.breakdowns, *entry.attributes], pa.large_string())
    return pa.schema({"start": pa.date32(), "end": pa.date32()} | texts | dict.fromkeys(entry.measures, pa.float64()))


def read_report(path: Path, entry: Import) -> Report:
    """Raises InputError if the file is not the one that was written."""
    try:
        content = path.read_bytes()
        # Git may have changed the line ends of a frozen world.
        if _sha256(content) != entry.digest and _sha256(content.replace(b"\r\n", b"\n")) != entry.digest:
            raise ValueError("it has been cut short or changed since it was imported")
        schema = schema_of(entry)
        options = pyarrow.csv.ConvertOptions(column_types=schema, include_columns=schema.names, null_values=[""])
        parsing = pyarrow.csv.ParseOptions(newlines_in_values=True)
        rows = pyarrow.csv.read_csv(pa.BufferReader(content), parse_options=parsing, convert_options=options)
    except (OSError, ValueError, KeyError) as error:
        raise InputError(
            f"{path}: unreadable rows: {error}. Restore it, or move {step_of(path).name} away and import again",
            "저장된 보고서 파일이 손상됐습니다. 담당 엔지니어에게 알려 주세요.",
        ) from error
    return _as_format_2(entry, rows) if entry.overlap == "format 1" else Report(entry, rows)


def _whole_if_it_is(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Integers are written several times quicker than floats."""
    with suppress(pa.ArrowInvalid):
        return column.cast(pa.int64()) if column.type == pa.float64() else column
    return column


def _as_csv(rows: pa.Table, first: int) -> pa.Buffer:
    sink, options = pa.BufferOutputStream(), pyarrow.csv.WriteOptions(include_header=not first)
    columns = list(map(_whole_if_it_is, rows.slice(first, _ROWS_AT_ONCE).columns))
    pyarrow.csv.write_csv(pa.table(columns, rows.column_names), sink, options)
    return sink.getvalue()


def write_draft(report: Report, path: Path) -> Report:
    """Write a report's CSV file, for `write_step` to put in place. Returns the report with its digest."""
    digest = hashlib.sha256()
    with ThreadPoolExecutor(pa.cpu_count()) as pool, path.open("wb") as file:
        for part in pool.map(partial(_as_csv, report.rows), range(0, len(report.rows), _ROWS_AT_ONCE)):
            digest.update(part)
            file.write(part)
        file.flush()
        os.fsync(file.fileno())
    return Report(report.entry.model_copy(update={"digest": digest.hexdigest()}), report.rows)
