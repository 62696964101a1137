"""The search index: SQLite in memory by default, or a server."""

import sqlite3
from collections.abc import Iterable
from typing import TYPE_CHECKING

from pallye_agent.knowledge.terms import TITLE_WEIGHT, fields_of, query_terms
from pallye_agent.workspace.extras import require_extra
from pallye_agent.workspace.knowledge import Document, Shelf, read_knowledge
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.settings import Search
from pallye_agent.workspace.world import Index

if TYPE_CHECKING:
    from pallye_agent.knowledge.server import ServerIndex


class EmbeddedIndex:
    remote = False

    def __init__(self, documents: Iterable[Document]) -> None:
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        for shelf in ("trends", "cards"):
            self._db.execute(f"CREATE VIRTUAL TABLE {shelf} USING fts5(title, body, id UNINDEXED)")
        for document in documents:
            fields = fields_of(document)
            self._db.execute(f"INSERT INTO {fields['shelf']} VALUES (:title, :body, :id)", fields | {"id": document.id})

    def search(self, query: str, shelf: Shelf, limit: int) -> list[str]:
        if not (wanted := " OR ".join(f'"{term}"' for term in query_terms(query))):
            return []
        ranked = f"SELECT id FROM {shelf} WHERE {shelf} MATCH ? ORDER BY bm25({shelf}, ?, 1.0), rowid LIMIT ?"
        return [name for (name,) in self._db.execute(ranked, (wanted, TITLE_WEIGHT, limit))]


def require_client(settings: Search) -> None:
    """Raise InputError if a search server is set and its clients are not installed."""
    if settings.url:
        require_extra("search", "search.url in pallye.toml")


def _server(settings: Search) -> "ServerIndex":
    require_client(settings)
    from pallye_agent.knowledge.server import ServerIndex

    return ServerIndex(settings)


def open_index(documents: Iterable[Document], settings: Search) -> Index:
    return _server(settings) if settings.url else EmbeddedIndex(documents)


def reindex(workspace: Workspace) -> int:
    """Bring a server's index in line with the files. The embedded one is built each time that it is opened."""
    documents = read_knowledge(workspace.knowledge)
    if workspace.settings.search.url:
        _server(workspace.settings.search).rebuild(documents.values())
    return len(documents)
