"""Choosing the back end."""

from collections.abc import Iterable
from typing import Protocol

from pallye_agent.search.embedded import EmbeddedIndex
from pallye_agent.search.terms import Shelf
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.settings import Search
from pallye_agent.world.knowledge import Document, read_knowledge


class Index(Protocol):
    remote: bool

    def search(self, query: str, shelf: Shelf, limit: int) -> list[str]:
        """IDs, best first."""


def open_index(documents: Iterable[Document], settings: Search) -> Index:
    if not settings.url:
        return EmbeddedIndex(documents)
    from pallye_agent.search.server import ServerIndex

    return ServerIndex(settings)


def reindex(workspace: Workspace) -> int:
    """Bring a server's index in line with the files. The embedded one is built each time that it is opened."""
    documents = read_knowledge(workspace.knowledge)
    if workspace.settings.search.url:
        from pallye_agent.search.server import ServerIndex

        ServerIndex(workspace.settings.search).rebuild(documents.values())
    return len(documents)
