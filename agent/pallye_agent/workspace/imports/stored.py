"""Imports on disk. Each step is a YAML file, written last, and a CSV file for each report in it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field, RootModel

from pallye_agent.contracts.base import Strict, Text
from pallye_agent.workspace.files import DataFile, read_json, read_yaml, until_changed, write_json, write_yaml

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


def _files_of(step: Path, count: int) -> list[Path]:
    return [step.with_name(f"{step.stem}{f'-{n + 1}' if n else ''}.csv") for n in range(count)]


def step_of(rows_file: Path) -> Path:
    return rows_file.with_name(f"{rows_file.name[:4]}.yaml")


@until_changed
def _read_step(path: Path) -> list[Import]:
    return read_yaml(_AnyStep, path).root.reports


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
        reports = _read_step(self.path)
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
