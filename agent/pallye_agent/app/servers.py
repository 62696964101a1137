"""The servers that are running on a workspace, and the address of the latest."""

import os
from pathlib import Path
from secrets import token_hex

from filelock import BaseFileLock, FileLock, Timeout

from pallye_agent.workspace.files import private_folder, read_text, write_text
from pallye_agent.workspace.layout import Workspace


def _folder(workspace: Workspace) -> Path:
    # Hidden, and so in no backup.
    return workspace.conversations / ".servers"


def running_servers(workspace: Workspace) -> list[str]:
    """Their process IDs. The system frees a server's lock however it ends."""
    running = []
    for path in _folder(workspace).glob("*.lock"):
        try:
            with FileLock(path, blocking=False):
                pass
            path.unlink(missing_ok=True)
        except Timeout:
            running.append(path.stem.partition("-")[0])
    return running


def register_server(workspace: Workspace, address: str) -> BaseFileLock:
    """Note a server's address. It counts as running for as long as the returned lock is kept."""
    private_folder(workspace.conversations)
    running_servers(workspace)
    write_text(_folder(workspace) / "address", address)
    lock = FileLock(_folder(workspace) / f"{os.getpid()}-{token_hex(2)}.lock", thread_local=False)
    lock.acquire()
    return lock


def latest_address(workspace: Workspace) -> str:
    """Where the latest server was reached, or nothing if none has run."""
    return read_text(path) if (path := _folder(workspace) / "address").exists() else ""
