"""The default index: SQLite, in memory."""

import sqlite3
from collections.abc import Iterable

from pallye_agent.search.terms import TITLE_WEIGHT, Shelf, fields_of, query_terms
from pallye_agent.world.knowledge import Document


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
