"""Versioned data files and private SQLite files, read strictly and written atomically."""

import hashlib
import lzma
import os
import re
import sqlite3
import tempfile
import time
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import wraps
from pathlib import Path
from secrets import token_hex
from typing import Any, Literal, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from pallye_agent.contracts.base import Strict, describe
from pallye_agent.contracts.errors import InputError

M = TypeVar("M", bound=BaseModel)
T = TypeVar("T")
_COARSEST_TICK_NS = 2 * 10**9
LARGEST_FILE = 500 * 2**20
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp949", "cp1252"]
_LARGEST_YAML, _DEEPEST_YAML, _MOST_YAML_VALUES = 32 * 2**20, 50, 2_000_000


class DataFile(Strict):
    format: Literal[1]


class _UniqueKeyLoader(yaml.CSafeLoader):
    """A loader that rejects duplicate keys. PyYAML keeps the last, which would silently drop an expectation."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value}: given twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def digest(text: str) -> str:
    """A short hash that is the same whichever line ends git checked out."""
    return hashlib.sha256(text.replace("\r\n", "\n").encode(errors="surrogateescape")).hexdigest()[:16]


def read_bytes(path: Path, most: int = LARGEST_FILE) -> bytes:
    try:
        if path.stat().st_size > most:
            raise InputError(f"{path}: larger than {most >> 20} MB", f"{most >> 20}MB까지 읽을 수 있습니다.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def read_text(path: Path, most: int = LARGEST_FILE) -> str:
    try:
        return read_bytes(path, most).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from error


def as_utf8(path: Path) -> bytes:
    """Read a text file that a person saved, detecting its encoding. Raises InputError if it is not text."""
    import charset_normalizer

    found = charset_normalizer.from_bytes(read_bytes(path), cp_isolation=_ENCODINGS, threshold=1).best()
    if found is None:
        raise InputError(f"{path}: not text in UTF-8, UTF-16, CP949 or Windows-1252", "CSV나 엑셀 파일이 아닙니다.")
    return bytes(found.raw) if found.encoding == "utf_8" else str(found).encode()


def decoded(path: Path) -> str:
    return as_utf8(path).decode("utf-8-sig")


def validate(model: type[M], data: object, where: object) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise InputError(f"{where}: {describe(error)}") from error


def _check_shape(text: str) -> None:
    """Raise ValueError for YAML so deep that the C loader would crash, or too large once its aliases are expanded."""
    values, opened, sizes = 0, list[tuple[str, int]](), dict[str, int]()
    for event in yaml.parse(text, yaml.CSafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor or "", values))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = values - before
        values += sizes.get(event.anchor or "", 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(opened) > _DEEPEST_YAML or values > _MOST_YAML_VALUES:
            raise ValueError(f"nested deeper than {_DEEPEST_YAML} levels, or more than {_MOST_YAML_VALUES:,} values")


def read_yaml(model: type[M], path: Path, **from_path: str) -> M:
    """Read and validate a YAML file. `from_path` holds the fields that its location decides, such as its name."""
    text = read_text(path, _LARGEST_YAML)
    try:
        _check_shape(text)
        data = yaml.load(text, _UniqueKeyLoader)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise InputError(f"{path}: {line}{error.problem}") from error
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path}: {error}") from error
    if not isinstance(data, dict):
        raise InputError(f"{path}: expected keys and values, starting with `format: 1`")
    if taken := sorted(from_path.keys() & data.keys()):
        raise InputError(f"{path}: {taken[0]}: comes from the file's name; remove this key")
    return validate(model, data | from_path, path)


def parse_json(model: type[M], text: str | bytes, where: object) -> M:
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        raise InputError(f"{where}: {describe(error)}") from error


def read_json(model: type[M], path: Path) -> M:
    return parse_json(model, read_text(path), path)


def read_packed(model: type[M], path: Path) -> M:
    """Read JSON that is compressed with xz."""
    try:
        return parse_json(model, lzma.decompress(read_bytes(path)).decode(), path)
    except (lzma.LZMAError, UnicodeDecodeError) as error:
        raise InputError(f"{path}: damaged; restore it from version control") from error


def packed(content: BaseModel) -> bytes:
    return lzma.compress(content.model_dump_json(exclude_defaults=True).encode(), preset=1)


def read_lines(model: type[M], path: Path) -> list[M]:
    lines = enumerate(read_text(path).split("\n"), 1)
    return [parse_json(model, line, f"{path}: line {number}") for number, line in lines if line.strip()]


def until_changed(read: Callable[[Path], T]) -> Callable[[Path], T]:
    """Have this process remember what `read` gives for a file, until the file changes. Callers must not modify it."""
    known: dict[str, tuple[tuple[int, ...], T]] = {}

    @wraps(read)
    def remembered(path: Path) -> T:
        now, file = time.time_ns(), path.stat()
        stamp = (file.st_dev, file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns)
        if (found := known.get(str(path))) is None or found[0] != stamp:
            found = (stamp, read(path))
            # A second edit within one tick of the file system's clock could leave the stamp as it was.
            if now - max(file.st_mtime_ns, file.st_ctime_ns) > _COARSEST_TICK_NS:
                known[str(path)] = found
        return found[1]

    return remembered


def yaml_files(folder: Path) -> list[Path]:
    return sorted(p for p in folder.rglob("[!.]*") if p.suffix.lower() in (".yaml", ".yml"))


def read_named(model: type[M], folder: Path) -> dict[str, M]:
    """Read every YAML file under a folder, keyed by file name without the suffix."""
    found: dict[str, M] = {}
    for path in yaml_files(folder):
        if path.stem in found:
            raise InputError(f"{path}: another file in {folder} is also named {path.stem}")
        found[path.stem] = read_yaml(model, path, name=path.stem)
    return found


def write_bytes(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as folder:
        draft = Path(folder) / "draft"
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def append_lines(path: Path, lines: Iterable[str]) -> None:
    """Append all of the lines or none, to a file that git is told to merge by keeping both sides."""
    from filelock import FileLock

    if not (attributes := path.parent / ".gitattributes").exists():
        write_text(attributes, "*.jsonl merge=union\n*.txt merge=union\n")
    with FileLock(path.parent / ".lock"), path.open("a+b", buffering=0) as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - 1))
        # An editor may have dropped the last line's end.
        added = (b"" if file.read(1) in (b"", b"\n") else b"\n") + "".join(f"{line}\n" for line in lines).encode()
        try:
            if file.write(added) != len(added):
                raise OSError(f"{path}: the disk is full")
            os.fsync(file.fileno())
        except OSError:
            file.truncate(size)
            raise


def private_folder(path: Path) -> Path:
    """Create a folder with a .gitignore that keeps it out of git, whatever the repository ignores, and return it."""
    if not (path / ".gitignore").exists():
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_text(path / ".gitignore", "*\n")
    return path


def write_json(path: Path, content: BaseModel) -> None:
    write_text(path, content.model_dump_json(indent=1) + "\n")


def write_yaml(path: Path, content: BaseModel, exclude: set[str] | None = None, brief: bool = False) -> None:
    data = content.model_dump(mode="json", exclude=exclude, exclude_defaults=brief)
    write_text(path, yaml.safe_dump(data, allow_unicode=True, sort_keys=False, width=110))


def person(name: str) -> str:
    """Normalise a person's name, so that each has one spelling. Raises InputError if it is not a valid name."""
    plain = "-".join(unicodedata.normalize("NFC", name).casefold().replace(".", " ").split())
    if not re.fullmatch(r"\w[\w-]{0,39}", plain):
        raise InputError(f"the name {name!r}: use up to 40 letters, digits, - and _")
    return plain


def run_name() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{token_hex(2)}"


_FORMAT = 1


@contextmanager
def transaction(path: Path, schema: str) -> Iterator[sqlite3.Connection]:
    """Open a SQLite file, creating it from `schema`, and commit all changes on exit, or none on an error."""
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
