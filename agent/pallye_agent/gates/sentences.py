"""Splitting text into the units that a citation covers: sentences, list items and table rows."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from pallye_agent.text import normalise

_BRACKETS = re.compile(r" ?\[([^\[\]\n]{1,200})\](?!\(https?:)")
_ID_SHAPE = re.compile(r"(?:[A-Za-z][A-Za-z_:#-]*)?\d{1,3}|[A-Za-z][A-Za-z_:#-]*\d+")
_LIST_MARK = re.compile(r"\s*+(?:[-*+•·]\s|\d{1,2}[.)]\s|[①-⑩])")
# A stop after a digit is part of a date or a number. Citations that trail the stop stay with their sentence.
_SENTENCE_END = re.compile(r"(?<![\d.!?。])[.!?。]++(?:\s?\[[\w:#, -]{1,200}\])*+\.?(?:\s++|$|(?=[가-힣]))")


@dataclass(slots=True)
class Sentence:
    original: str
    # Normalised, with no list mark and no citations.
    plain: str
    citations: tuple[str, ...]
    line: int


def _cited(inside: str, known: Collection[str]) -> list[str]:
    if inside in known:
        return [inside]
    parts = inside.replace(",", " ").replace(";", " ").split()
    return parts if all(part in known or _ID_SHAPE.fullmatch(part) for part in parts) else []


def citations(text: str, known: Collection[str] = ()) -> list[str]:
    return [name for inside in _BRACKETS.findall(normalise(text)) for name in _cited(inside, known)]


def without_citations(text: str, known: Collection[str] = ()) -> str:
    return _BRACKETS.sub(lambda match: "" if _cited(match[1], known) else match[0], text)


def _pieces(line: str) -> Iterator[str]:
    start = 0
    for end in _SENTENCE_END.finditer(line):
        yield line[start : end.end()]
        start = end.end()
    yield line[start:]


def _is_row(sentence: Sentence) -> bool:
    return sentence.plain.startswith("|")


def split(text: str, known: Collection[str] = ()) -> list[Sentence]:
    found: list[Sentence] = []
    for number, line in enumerate(text.splitlines()):
        mark = _LIST_MARK.match(line)
        # Sentences of one list item or row share its citations.
        shared = citations(line, known) if mark or line.lstrip().startswith("|") else None
        for index, piece in enumerate([line] if shared is not None and not mark else _pieces(line)):
            if piece.strip():
                words = piece[mark.end() :] if mark and index == 0 else piece
                cited = citations(piece, known) if shared is None else shared
                plain = without_citations(normalise(words), known).strip()
                found.append(Sentence(piece, plain, tuple(dict.fromkeys(cited)), number))
    return _share_captions(found)


def _share_captions(sentences: list[Sentence]) -> list[Sentence]:
    """A table is cited once: in its header, or in the sentence just before or after it."""
    blocks = [list(block) for _, block in groupby(sentences, _is_row)]
    for index, block in enumerate(blocks):
        if _is_row(block[0]):
            caption = block[0].citations
            caption += blocks[index - 1][-1].citations if index else ()
            caption += blocks[index + 1][0].citations if index + 1 < len(blocks) else ()
            block[:] = [replace(row, citations=row.citations or caption) for row in block]
    return [sentence for block in blocks for sentence in block]


def remove(text: str, passages: Collection[str]) -> str:
    """The text without those of its sentences that are among `passages`."""
    lines = text.splitlines()
    for number, group in groupby(split(text), lambda sentence: sentence.line):
        lines[number] = "".join(s.original for s in group if s.original not in passages).rstrip() or "\0"
    return "\n".join(line for line in lines if line != "\0").strip()
