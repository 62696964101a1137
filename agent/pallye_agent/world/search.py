"""Ranked Korean search on an embedded SQLite index."""

import re
import sqlite3
from collections.abc import Iterable
from typing import Literal

from pallye_agent.gates.sentences import normalise
from pallye_agent.world.knowledge import Digest, Document

Shelf = Literal["trends", "cards"]
_WORD = re.compile(r"[가-힣]+|[a-z]+|\d+")
_TITLE_WEIGHT = 3.0


def terms(text: str) -> list[str]:
    """Hangul becomes overlapping syllable pairs, so that 선크림 matches 선크림을 and 수분선크림 with no dictionary."""
    found = []
    for word in _WORD.findall(normalise(text).lower()):
        found += [word] if word.isascii() or len(word) == 1 else [word[i : i + 2] for i in range(len(word) - 1)]
    return found


class EmbeddedIndex:
    def __init__(self, documents: Iterable[Document]) -> None:
        self._documents = list(documents)
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        self._db.execute("CREATE VIRTUAL TABLE docs USING fts5(title, body, shelf UNINDEXED)")
        self._db.executemany(
            "INSERT INTO docs (rowid, title, body, shelf) VALUES (?, ?, ?, ?)",
            (
                (
                    number,
                    " ".join(terms(document.title)),
                    " ".join(terms(document.searchable)),
                    "trends" if isinstance(document, Digest) else "cards",
                )
                for number, document in enumerate(self._documents)
            ),
        )

    def search(self, query: str, shelf: Shelf, limit: int) -> list[Document]:
        wanted = " OR ".join(f'"{term}"' for term in dict.fromkeys(terms(query)))
        if not wanted:
            return []
        hits = self._db.execute(
            "SELECT rowid FROM docs WHERE docs MATCH ? AND shelf = ? ORDER BY bm25(docs, ?, 1.0), rowid LIMIT ?",
            (wanted, shelf, _TITLE_WEIGHT, limit),
        )
        return [self._documents[number] for (number,) in hits]
