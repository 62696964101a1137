"""Rendering pages. Whatever a user or a model wrote stays text."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import jinja2
from markdown_it import MarkdownIt
from markupsafe import Markup

from pallye_agent.contracts.evidence import Evidence
from pallye_agent.gates.sentences import without_citations
from pallye_agent.judge.exhibit import Source
from pallye_agent.pages.scale import Scale

# No raw HTML, links or images: an answer must not make the reader's browser fetch anything.
_MARKDOWN = MarkdownIt("zero", {"breaks": True}).enable(
    ["list", "table", "emphasis", "newline", "heading", "backticks"]
)
_CITATION = re.compile(r"\[([a-z]\d+)\]")


def answer_html(text: str, evidence: Iterable[Evidence | Source]) -> Markup:
    sources = {item.id: item for item in evidence}

    def chip(match: re.Match[str]) -> str:
        item = sources.get(match[1])
        return Markup('<span class="cite" title="{}">{}</span>').format(item, item.id) if item else match[0]

    return Markup(_CITATION.sub(chip, _MARKDOWN.render(text)))


@cache
def _pages(folder: Path) -> jinja2.Environment:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader([folder, Path(__file__).parent]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters.update(answer=answer_html, uncited=without_citations)
    pages.globals["Scale"] = Scale
    return pages


def render_page(folder: Path, template: str, /, **variables: object) -> str:
    return _pages(folder).get_template(template).render(variables)
