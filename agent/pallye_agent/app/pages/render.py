"""Rendering pages and their charts. Text that a user or a model wrote is always escaped."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from secrets import token_hex

import jinja2
from markdown_it import MarkdownIt
from markupsafe import Markup

from pallye_agent.checks.binding.sentences import MARK_WORDS, MARKS, without_citations
from pallye_agent.contracts.evidence import Evidence
from pallye_agent.contracts.facts import Binding
from pallye_agent.judge.input import EvidenceText


@dataclass(frozen=True)
class Scale:
    ticks: list[float]
    start: float
    end: float

    @classmethod
    def over(cls, values: Iterable[float | None], start: float, end: float) -> "Scale":
        """Return a scale whose round ticks cover the values and zero."""
        known = [0, *(value for value in values if value is not None)]
        low, high = min(known), max(known)
        rough = (high - low or 1) / 4
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 2.5, 5, 10) if power * factor >= rough)
        first = math.floor(low / step)
        return cls([round(step * n, 10) for n in range(first, max(first + 1, math.ceil(high / step)) + 1)], start, end)

    def __call__(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)


# No raw HTML, links or images: an answer must not make the reader's browser fetch anything.
_MARKDOWN = MarkdownIt("zero", {"breaks": True}).enable(
    ["list", "table", "emphasis", "newline", "heading", "backticks"]
)
_REFERENCE = re.compile(r"\[((?:[a-z][a-z_]{0,29}\d+|plan|general)(?:, ?(?:[a-z][a-z_]{0,29}\d+|plan|general))*)\]")
_VERDICT = re.compile("〔([^〔〕]*)〕")
# Private-use characters carry each figure's place through the Markdown renderer.
_OPEN, _MIDDLE, _CLOSE = "\ue000\ue001\ue002"
_NO_MARKERS = str.maketrans(dict.fromkeys((_OPEN, _MIDDLE, _CLOSE), "\ufffd"))
_FIGURE = re.compile(f"{_OPEN}(\\d+){_MIDDLE}([^{_OPEN}{_CLOSE}<>]*){_CLOSE}")
_FILLED_IN = re.compile(f"{_FIGURE.pattern}|{_REFERENCE.pattern}|[{_OPEN}{_MIDDLE}{_CLOSE}]")
_STATUSES = {
    "measured": "데이터에서 잰 값",
    "derived": "데이터로 계산한 값",
    "quoted": "자료에 적힌 값",
    "user": "직접 말씀하신 값",
    "plan": "제안, 확인 안 됨",
    "general": "일반론, 확인 안 됨",
}
_POPOVER = Markup(
    '<button type="button" class="figure {status}" popovertarget="{id}">{text}</button>'
    '<span class="fact" id="{id}" popover lang="ko"><small>{kind}</small>{detail}</span>'
)


def _marked(text: str, figures: Sequence[Binding], offset: int) -> str:
    pieces, done = [], 0
    for number, figure in enumerate(figures):
        start, end = figure.start - offset, figure.end - offset
        if done <= start and end <= len(text):
            pieces += [text[done:start], f"{_OPEN}{number}{_MIDDLE}{text[start:end]}{_CLOSE}"]
            done = end
    return "".join([*pieces, text[done:]])


def answer_html(
    text: str, evidence: Iterable[Evidence | EvidenceText], figures: Sequence[Binding] = (), within: str | None = None
) -> Markup:
    """Render an answer with a popover of each figure's source. `within` is the whole answer, if `text` is a part."""
    sources, offset, page = {item.id: item for item in evidence}, (within or text).find(text), token_hex(4)

    def chip(name: str) -> str:
        if name in MARKS:
            return Markup('<span class="mark">{}</span>').format(MARK_WORDS[name])
        item = sources.get(name)
        kind = "cite sample" if isinstance(item, Evidence) and item.sample and item.document else "cite"
        return Markup('<span class="{}" title="{}">{}</span>').format(kind, item, name) if item else f"[{name}]"

    def popover(match: re.Match[str]) -> str:
        figure = figures[int(match[1])]
        about = {"status": figure.status, "kind": _STATUSES[figure.status], "detail": figure.detail}
        return _POPOVER.format(id=f"fact-{page}-{match[1]}", text=Markup(match[2]), **about)

    html = _MARKDOWN.render(_marked(text.translate(_NO_MARKERS), figures if offset >= 0 else (), offset))
    html = _VERDICT.sub(r'<span class="verdict">\1</span>', html)
    # Text from the evidence goes in last and in one pass, so that nothing in it is read as markup.
    return Markup(
        _FILLED_IN.sub(lambda m: popover(m) if m[1] else "".join(map(chip, re.findall(r"\w+", m[3] or ""))), html)
    )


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
