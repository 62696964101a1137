"""Splitting text into sentences, list items and table rows, each with the citations and marks that cover it."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, get_args

from pallye_agent.contracts.text import normalise

Mark = Literal["plan", "general"]
MARKS: tuple[Mark, ...] = get_args(Mark)
MARK_WORDS: dict[Mark, str] = {"plan": "제안", "general": "일반론, 확인 안 됨"}
BRACKETS = re.compile(r"(?: \[|\[)([^\[\]\n]{1,200})\](?!\(https?:)")
_ID_SHAPE = re.compile(r"(?:[A-Za-z][A-Za-z_:#-]*)?\d{1,3}|[A-Za-z][A-Za-z_:#-]*\d+")
_LIST_MARK = re.compile(r"(\s*+)(?:[-*+•·]\s|\d{1,2}[.)]\s|[①-⑩])")
_HEADING = re.compile(r"\s*+(?:#{1,6} .*|\*\*[^*.]{1,80}\*\*[^.*]{0,40})")
# A stop after a digit is part of a date or a number. Citations that trail the stop stay with their sentence.
_SENTENCE_END = re.compile(
    r"[.!?。](?<![\d.!?。].)[.!?。]*+(?:\*\*)?(?:\s?\[[\w:#, -]{1,200}\])*+\.?(?:\s++|$|(?=[가-힣]))"
)


@dataclass(slots=True)
class Sentence:
    original: str
    # Where it starts in the whole text, and where its words start after any list mark.
    start: int
    words_at: int
    line: int
    kind: Literal["prose", "heading", "item", "row"]
    indent: int
    citations: tuple[str, ...]
    mark: Mark | None
    # Whether it is a proposal by where it stands, such as the action of a hypothesis.
    is_proposal: bool = False

    @property
    def plain(self) -> str:
        """The sentence, normalised and with no list marker, citation or mark."""
        return without_citations(normalise(self.original[self.words_at :]), self.citations, spell_marks=False).strip()


def bracketed(inside: str, known: Collection[str]) -> list[str]:
    """Return the IDs and marks inside a pair of brackets, or [] if it holds any other word."""
    if inside in known:
        return [inside]
    parts = [part.lower() if part.lower() in MARKS else part for part in re.split(r"[,;\s]+", inside.strip())]
    return parts if all(part in known or part in MARKS or _ID_SHAPE.fullmatch(part) for part in parts) else []


def referred_to(brackets: Iterable[str], known: Collection[str]) -> tuple[tuple[str, ...], Mark | None]:
    """Return the IDs and the mark that stand inside these pairs of brackets."""
    names: dict[str, None] = {}
    for inside in brackets:
        for name in bracketed(inside, known):
            names[name] = None
    if names.keys().isdisjoint(MARKS):
        return tuple(names), None
    return tuple(name for name in names if name not in MARKS), next(mark for mark in MARKS if mark in names)


def _references(text: str, known: Collection[str]) -> tuple[tuple[str, ...], Mark | None]:
    return referred_to(BRACKETS.findall(text), known) if "[" in (text := normalise(text)) else ((), None)


def citations(text: str, known: Collection[str] = ()) -> list[str]:
    return list(_references(text, known)[0])


def without_citations(text: str, known: Collection[str] = (), spell_marks: bool = True) -> str:
    """Strip citations for pasting elsewhere. Marks are spelled out, so that unchecked figures still say so."""

    def replace(match: re.Match[str]) -> str:
        if not (names := bracketed(match[1], known)):
            return match[0]
        return "".join(f" ({MARK_WORDS[mark]})" for mark in MARKS if spell_marks and mark in names)

    return BRACKETS.sub(replace, text)


def _pieces(line: str) -> Iterator[tuple[int, str]]:
    start = 0
    for end in _SENTENCE_END.finditer(line):
        yield start, line[start : end.end()]
        start = end.end()
    yield start, line[start:]


def _of_line(line: str, start: int, number: int, known: Collection[str]) -> Iterator[Sentence]:
    if line.lstrip().startswith("|"):
        yield Sentence(line, start, 0, number, "row", 0, *_references(line, known))
        return
    item = _LIST_MARK.match(line)
    kind: Literal["prose", "heading", "item"] = "item" if item else "heading" if _HEADING.fullmatch(line) else "prose"
    # Sentences of one list item share its citations, and its mark if they have neither.
    shared = _references(line, known) if item else ((), None)
    for offset, piece in _pieces(line):
        if piece.strip():
            cited, mark = _references(piece, known)
            words_at, indent = item.end() if item and not offset else 0, len(item[1]) if item else 0
            covering = tuple(dict.fromkeys(cited + shared[0][:50])) if item else cited
            yield Sentence(
                piece, start + offset, words_at, number, kind, indent, covering, mark or (None if cited else shared[1])
            )


def split(text: str, known: Collection[str] = ()) -> list[Sentence]:
    found: list[Sentence] = []
    start = 0
    for number, line in enumerate(text.split("\n")):
        found += _of_line(line, start, number, known) if line else ()
        start += len(line) + 1
    if not {sentence.kind for sentence in found} <= {"prose", "heading"}:
        _share_captions(found)
    return found


def _share_captions(sentences: list[Sentence]) -> None:
    """Give a table's rows the citations or mark of its header or adjacent lines, and a list those of its lead-in."""
    blocks = [list(block) for _, block in groupby(sentences, lambda s: s.kind if s.kind in ("row", "item") else "")]
    for index, block in enumerate(blocks):
        captions = [blocks[index - 1][-1]] if index else []
        if block[0].kind == "row":
            captions += [block[0], *(after[0] for after in blocks[index + 1 : index + 2])]
        elif block[0].kind != "item":
            continue
        cited = tuple(name for caption in captions for name in caption.citations)
        # A proposal that merely follows a table of results does not make them proposals.
        marks = (caption.mark for caption in captions if caption.mark and (not cited or caption is block[0]))
        mark = next(marks, None)
        for each in block:
            each.mark = each.mark or (None if each.citations else mark)
            each.citations = each.citations or cited


def remove(text: str, passages: Collection[str]) -> str:
    """The text without those of its sentences that are among `passages`."""
    lines = text.split("\n")
    for number, group in groupby(split(text), lambda sentence: sentence.line):
        lines[number] = "".join(s.original for s in group if s.original not in passages).rstrip() or "\0"
    return "\n".join(line for line in lines if line != "\0").strip()
