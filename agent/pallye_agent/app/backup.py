"""A workspace's private data as it was at one moment, in one ZIP file, and putting it back."""

import hashlib
import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath

from pydantic import AwareDatetime

from pallye_agent.app.outbox.store import MessageEvent, Outbox
from pallye_agent.app.servers import running_servers
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.campaign import campaigns_lock
from pallye_agent.workspace.files import DataFile, parse_json, private_folder, run_name
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.world import memory_lock

_MANIFEST = "manifest.json"
_JOURNALS = ("-journal", "-wal", "-shm")
_LOCK_SECONDS = 60


class _Manifest(DataFile):
    at: AwareDatetime
    # Each file's SHA-256, by its path in the workspace.
    files: dict[str, str]


class Backup(Strict):
    path: Path
    at: AwareDatetime
    files: int
    bytes: int


class Restored(Strict):
    # When the backup was made.
    at: AwareDatetime
    files: int
    # Where the files that it replaced are now.
    set_aside: Path | None
    # Messages that were waiting to go, and may have gone since.
    uncertain: list[str]


def _private_places(workspace: Workspace) -> list[Path]:
    served = [workspace.campaigns, workspace.conversations, workspace.root / "memory", workspace.outbox]
    return [*served, workspace.labels / "private", workspace.judge_scores / "private"]


def _heuristics(workspace: Workspace) -> Path:
    """The page writes these. They belong in git, but may not be there yet."""
    return workspace.knowledge / "cards"


def _files(folder: Path) -> Iterator[Path]:
    """All but locks, and drafts that are being written. Links are followed, since data may be on another disk."""
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if (path.name.startswith(".") and not path.name.startswith(".git")) or path.name.endswith(".lock"):
            continue
        if path.is_file():
            yield path
        elif (folder.name, path.name) != ("outbox", "locks"):
            yield from _files(path)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _snapshot(workspace: Workspace, scratch: Path) -> dict[str, Path]:
    """Hold every writer back while the files that can change are copied. Returns where to read each file."""
    places, found = [*_private_places(workspace), _heuristics(workspace)], {}
    with ExitStack() as held:
        held.enter_context(campaigns_lock(workspace.campaigns))
        held.enter_context(memory_lock(workspace.root))
        for path in (path for place in places for path in place.glob("*.db")):
            held.enter_context(closing(sqlite3.connect(path, timeout=_LOCK_SECONDS))).execute("BEGIN IMMEDIATE")
        files = (path for place in places for path in _files(place) if not path.name.endswith(_JOURNALS))
        for number, path in enumerate(files):
            copy = scratch / str(number)
            if path.suffix == ".db":
                with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
                    source.backup(target)
            elif path.suffix in (".csv", ".eml"):
                # Imported rows and sent mail are the bulk, and never change.
                copy = path
            else:
                shutil.copy2(path, copy)
            found[path.relative_to(workspace.root).as_posix()] = copy
    return found


def back_up(workspace: Workspace, path: Path | None = None) -> Backup:
    """Write a backup that only its owner can read, by default into backups/. A server may be running."""
    folder = private_folder(workspace.root / "backups")
    if (path := path or folder / f"{run_name()}.zip").exists():
        raise InputError(f"{path} exists already; name a new file")
    if not path.parent.is_dir():
        raise InputError(f"{path.parent}: no such folder")
    with (
        tempfile.TemporaryDirectory(dir=folder, prefix=".") as scratch,
        tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as beside,
    ):
        try:
            files = _snapshot(workspace, Path(scratch))
        except sqlite3.Error as error:
            raise OSError(f"a database could not be copied: {error}") from error
        manifest = _Manifest(format=1, at=datetime.now(UTC), files={name: _sha256(at) for name, at in files.items()})
        (draft := Path(beside) / "draft").touch(0o600)
        with draft.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
                archive.writestr(_MANIFEST, manifest.model_dump_json(indent=1))
                for name, source in files.items():
                    archive.write(source, name)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return Backup(path=path, at=manifest.at, files=len(files), bytes=path.stat().st_size)


def _unpack(workspace: Workspace, path: Path, scratch: Path) -> _Manifest:
    """Raises InputError unless every file is whole, and belongs in a place that is backed up."""
    places = [*_private_places(workspace), _heuristics(workspace)]
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = parse_json(_Manifest, archive.read(_MANIFEST).decode(), f"{path}: {_MANIFEST}")
            for name, expected in manifest.files.items():
                is_inside = any(place in (workspace.root / name).parents for place in places)
                if not is_inside or ".." in PurePosixPath(name).parts or "\\" in name or name.startswith("/"):
                    raise InputError(f"{path}: {name} is not private data of a workspace")
                if _sha256(Path(archive.extract(name, scratch))) != expected:
                    raise InputError(f"{path}: {name} is not as it was backed up")
    except (zipfile.BadZipFile, KeyError, zlib.error, UnicodeDecodeError, EOFError) as error:
        raise InputError(f"{path}: not a whole backup: {error}") from error
    return manifest


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(source, target)


def _hold_queued(outbox: Outbox) -> list[str]:
    event = MessageEvent.now("uncertain", "restore", "it may have been sent since the backup")
    return [name for name in outbox.names("queued", "sending") if outbox.move(name, ["queued", "sending"], event)]


def restore(workspace: Workspace, path: Path, replace: bool = False) -> Restored:
    """Make the private data what the backup holds. Other data is refused or, with `replace`, moved into backups/."""
    if running := running_servers(workspace):
        raise InputError(f"a server is running on this workspace, as process {running[0]}; stop it first")
    root, folder = workspace.root, private_folder(workspace.root / "backups")
    with tempfile.TemporaryDirectory(dir=folder, prefix=".") as scratch:
        manifest = _unpack(workspace, path, Path(scratch))
        places = _private_places(workspace)
        present = {each.relative_to(root).as_posix(): each for place in places for each in _files(place)}
        others = [
            name
            for name, each in present.items()
            if each.name != ".gitignore" and manifest.files.get(name) != _sha256(each)
        ]
        if others and not replace:
            raise InputError(
                f"this workspace has private data that the backup lacks, such as {others[0]}. Nothing was changed. "
                "--replace moves it into backups/"
            )
        aside = folder / f"replaced-{run_name()}"
        for name in others:
            _move(root / name, aside / name)
        # Before the messages are in place, where a worker could find them.
        uncertain = _hold_queued(Outbox(Path(scratch) / workspace.outbox.relative_to(root)))
        for name in manifest.files:
            if PurePosixPath(name).name == ".gitignore":
                private_folder((root / name).parent)
        for name in manifest.files:
            if name in present or not (root / name).exists():
                _move(Path(scratch) / name, root / name)
    return Restored(at=manifest.at, files=len(manifest.files), set_aside=aside if others else None, uncertain=uncertain)
