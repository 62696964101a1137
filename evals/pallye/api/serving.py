"""Looking after a served workspace: its users' links, and its backups. No model is called."""

from pathlib import Path

from pallye_agent.app import backup
from pallye_agent.app.conversations import Conversations
from pallye_agent.app.servers import latest_address
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import person
from pallye_agent.workspace.layout import Workspace


def _store() -> Conversations:
    return Conversations(Workspace.open().conversations)


def links() -> dict[str, str]:
    """Each user's link, at the address of the latest server."""
    address = latest_address(Workspace.open())
    return {name: f"{address}/{token}/" for name, token in _store().tokens().items()}


def revoke(user: str) -> str:
    """End a user's link at once, and return their name. Their conversations and memory stay."""
    store, name = _store(), person(user)
    if name not in (tokens := store.tokens()):
        raise InputError(f"{name} has no link; those who have: {', '.join(tokens) or 'nobody'}")
    store.revoke(name)
    return name


def reissue(user: str) -> dict[str, str]:
    """Give a user a new link, in place of any that they have."""
    store, name = _store(), person(user)
    store.revoke(name)
    store.token_of(name)
    return {name: links()[name]}


def back_up(path: Path | None) -> backup.Backup:
    return backup.back_up(Workspace.open(), path)


def restore(path: Path, replace: bool) -> backup.Restored:
    return backup.restore(Workspace.open(), path, replace)
