"""Splitting text into the search terms that every back end uses, so that none needs a Korean plug-in."""

import re
from functools import cache
from itertools import accumulate
from pathlib import Path

from pallye_agent.contracts.base import Text
from pallye_agent.contracts.text import normalise
from pallye_agent.workspace.files import DataFile, digest, read_yaml
from pallye_agent.workspace.knowledge import Digest, Document

TITLE_WEIGHT = 1.5
_LONGEST_EXPRESSION = 14
_WORD = re.compile(r"[가-힣]+|[a-z]+|\d+")


class Synonyms(DataFile):
    groups: list[list[Text]]


@cache
def _synonyms() -> dict[str, list[str]]:
    """Map each expression, without its spaces, to one term for each synonym group that it is in."""
    found: dict[str, list[str]] = {}
    for group in read_yaml(Synonyms, Path(__file__).parent / "synonyms.yaml").groups:
        for expression in dict.fromkeys("".join(_WORD.findall(each.lower())) for each in group):
            found.setdefault(expression, []).append(f"g{digest(group[0])[:6]}")
    return found


def _meanings(words: list[str]) -> list[str]:
    """Return the synonym groups of expressions that begin a word or, if long enough to be sure, occur inside one."""
    glossary, text, found = _synonyms(), "".join(words), []
    breaks = {0, *accumulate(map(len, words))}
    for start in range(len(text)):
        least = 2 if start in breaks else 3
        for end in range(min(len(text), start + _LONGEST_EXPRESSION), start + least - 1, -1):
            if (groups := glossary.get(part := text[start:end])) and ({start, end} <= breaks or not part.isascii()):
                found += groups
                break
    return found


def terms(text: str) -> list[str]:
    """Return search terms. Hangul becomes syllable pairs, so 선크림 finds 선크림을 and 수분선크림 with no lexicon."""
    words = _WORD.findall(normalise(text).lower())
    found = _meanings(words)
    for word in words:
        # Its first syllable too, for a word as short as the 립 of 립을.
        found += [word] if word.isascii() else [word[0], *(word[i : i + 2] for i in range(len(word) - 1))]
    return found


def query_terms(query: str) -> list[str]:
    """Return a query's distinct terms, with its synonym groups given again so that they count twice."""
    return [*dict.fromkeys(terms(query)), *_meanings(_WORD.findall(normalise(query).lower()))]


def fields_of(document: Document) -> dict[str, str]:
    return {
        "title": " ".join(terms(document.title)),
        "body": " ".join(terms(document.searchable)),
        "shelf": "trends" if isinstance(document, Digest) else "cards",
    }
