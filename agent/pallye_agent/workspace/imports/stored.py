"""Imports on disk. Each step is a YAML file, written last, and a CSV file for each report in it."""

import hashlib
import os
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated, Literal

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from pydantic import AwareDatetime, Field, RootModel

from pallye_agent.contracts.base import Strict, Text
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import DataFile, read_json, read_yaml, write_json, write_yaml

Vat = Literal["included", "excluded", "unknown"]
Overlap = Literal["merge", "replace"]
VAT_FACTOR = 1.1
NAMES = ["campaign", "group", "ad"]
# The breakdowns that have a name of pallye's. Any other keeps the export's.
BREAKDOWNS = [
    "account", *NAMES, "keyword", "search_term", "product", "platform", "placement", "device", "age", "gender",
    "region", "hour", "match_type",
]  # fmt: skip
AMOUNTS = ["spend", "impressions", "clicks", "conversions", "revenue", "reach"]
_ROWS_AT_ONCE = 50_000
_NUMBER = "[0-9]" * 4
_REMOVED = ".undone"


class Import(Strict):
    """One report: rows of one source that can be added up."""

    source: Text
    currency: Text
    vat: Vat
    start: date
    end: date
    # Of the CSV file.
    digest: str = ""
    # The columns that tell its rows apart, those that only describe them, and those that add up.
    breakdowns: list[str] = []
    attributes: list[str] = []
    measures: list[str] = []
    # How the export spells the columns that have a name of pallye's.
    headers: dict[str, str] = {}
    # What a measure counts, in Korean, where its name would mislead.
    basis: dict[str, str] = {}
    # What the user said about the earlier rows of its days. In format 1 it replaced them without asking.
    overlap: Overlap | Literal["format 1"] | None = None
    # With `replace`: the campaigns and accounts that it has under a new name.
    replaces: list[str] = []

    @property
    def is_shop(self) -> bool:
        return "spend" not in self.measures

    @property
    def grain(self) -> frozenset[str]:
        return frozenset(self.breakdowns).intersection(BREAKDOWNS) - {"account"}

    def overlaps(self, other: "Import") -> bool:
        return self.start <= other.end and other.start <= self.end


class _StepInFormat1(DataFile):
    source: Text
    currency: Text
    vat: Vat
    start: date
    end: date
    digest: Text

    @property
    def reports(self) -> list[Import]:
        described = self.model_dump(exclude={"format"})
        return [Import(**described, breakdowns=NAMES, measures=AMOUNTS, overlap="format 1")]


class _Step(Strict):
    format: Literal[2]
    reports: list[Import] = Field(min_length=1)


_AnyStep = RootModel[Annotated[_StepInFormat1 | _Step, Field(discriminator="format")]]


class Origin(DataFile):
    """Where a step came from. It is a file of its own, because a step may be copied into a golden case."""

    files: list[str] = []
    by: str = ""
    at: AwareDatetime


@dataclass(frozen=True)
class Report:
    entry: Import
    # `start` and `end`, then the entry's columns.
    rows: pa.Table


def _files_of(step: Path, count: int) -> list[Path]:
    return [step.with_name(f"{step.stem}{f'-{n + 1}' if n else ''}.csv") for n in range(count)]


def step_of(rows_file: Path) -> Path:
    return rows_file.with_name(f"{rows_file.name[:4]}.yaml")


@dataclass(frozen=True)
class ImportStep:
    # Its YAML file, which has another suffix while the step is removed.
    path: Path

    @property
    def number(self) -> int:
        return int(self.path.stem)

    @property
    def is_removed(self) -> bool:
        return self.path.suffix == _REMOVED

    @cached_property
    def reports(self) -> dict[Path, Import]:
        reports = read_yaml(_AnyStep, self.path).root.reports
        return dict(zip(_files_of(self.path, len(reports)), reports, strict=True))

    @property
    def origin(self) -> Origin | None:
        return read_json(Origin, path) if (path := self.path.with_suffix(".json")).exists() else None

    def set_removed(self, removed: bool) -> None:
        self.path.rename(self.path.with_suffix(_REMOVED if removed else ".yaml"))


def read_steps(folder: Path) -> list[ImportStep]:
    """Every step, removed or not, the earliest first."""
    return [ImportStep(path) for path in sorted(folder.glob(f"{_NUMBER}.*")) if path.suffix in (".yaml", _REMOVED)]


def read_imports(folder: Path) -> dict[Path, Import]:
    """Every report that counts, by its CSV file, the earliest first."""
    return {path: entry for step in read_steps(folder) if not step.is_removed for path, entry in step.reports.items()}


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


def write_step(folder: Path, reports: Sequence[tuple[Import, Path]], origin: Origin) -> None:
    # Undone imports keep their numbers.
    number = max((int(path.stem) for path in folder.glob(f"{_NUMBER}.csv")), default=0) + 1
    step = folder / f"{number:04}.yaml"
    folder.mkdir(exist_ok=True)
    for path, (_, draft) in zip(_files_of(step, len(reports)), reports, strict=True):
        draft.replace(path)
    write_json(step.with_suffix(".json"), origin)
    write_yaml(step, _Step(format=2, reports=[entry for entry, _ in reports]), brief=True)


def vat_bases(entries: Collection[Import]) -> list[Vat]:
    """Each import's VAT basis. Stating it once for a source settles that source's other imports."""
    stated = {entry.source: entry.vat for entry in entries if entry.vat != "unknown"}
    return [stated.get(entry.source, "unknown") if entry.vat == "unknown" else entry.vat for entry in entries]


def distinct_vat_bases(entries: Collection[Import]) -> set[Vat]:
    return set(vat_bases([entry for entry in entries if not entry.is_shop]))
