"""A deliverable as its recipient reads it, in plain text and in HTML, with no evidence IDs and no Markdown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from pallye_agent.app.pages.render import render_page
from pallye_agent.checks.binding.sentences import without_citations
from pallye_agent.contracts.deliverables import Deliverable
from pallye_agent.core.delivery import NO_FINDING, headed_lines

_EMPHASIS = re.compile(r"\*\*(.+?)\*\*")
_CITATION = re.compile(r" ?\[(?:(?:[a-z][a-z_]*\d+|plan|general)[,; ]*)+\]")


@dataclass(frozen=True)
class Section:
    heading: str
    items: list[str]
    # Whether the items are to be published word for word.
    is_copy: bool = False


def plain(text: str) -> str:
    """Drop emphasis and citations. Other brackets, such as [D-7], are a person's words."""
    return _EMPHASIS.sub(r"\1", _CITATION.sub(lambda found: without_citations(found[0]), text))


def _sections(work: Deliverable) -> Iterator[Section]:
    for heading, lines in groupby(headed_lines(work), lambda pair: pair[0]):
        yield Section(heading, [plain(text) for _, text in lines])
    for number, line in enumerate(work.reviewed):
        yield Section("검토한 문구", [line])
        yield from (Section("검토 결과", found or [NO_FINDING]) for found in work.verdicts[number : number + 1])
    yield Section("카드 문안", work.slides, is_copy=True)
    yield Section(work.copy_heading, work.ad_copy, is_copy=True)
    yield Section("참고", [plain(line) for line in work.body])


def letter_text(work: Deliverable) -> str:
    parts = [plain(work.title)]
    for section in (each for each in _sections(work) if each.items):
        lines = section.items
        if len(lines) > 1:
            marks = (f"{n}. " if section.is_copy else "· " for n in range(1, len(lines) + 1))
            lines = [mark + line.replace("\n", "\n" + " " * len(mark)) for mark, line in zip(marks, lines, strict=True)]
        parts.append("\n".join([f"■ {section.heading}", *lines]))
    return "\n\n".join(parts) + "\n"


def letter_html(work: Deliverable) -> str:
    sections = [each for each in _sections(work) if each.items]
    return render_page(Path(__file__).parent, "letter.html", title=plain(work.title), sections=sections)
