"""The gates that read text. The turn and `pallye grade` both use these."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from pallye_agent.checks.binding.binder import bind
from pallye_agent.checks.binding.bound import Checked, Unbound
from pallye_agent.checks.binding.sentences import MARKS, citations, without_citations
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.checks.check import CheckInput, check
from pallye_agent.contracts.facts import Binding
from pallye_agent.contracts.record import Finding
from pallye_agent.contracts.text import normalise

_BEGINS_WITH_A_WORD = re.compile("[0-9A-Za-z가-힣]")
_TOOL_CALL = re.compile(
    r"<\|?/?(?:tool_call|function|invoke|python_tag)|\[TOOL_CALLS\]|[\"'](?:tool_calls|arguments|parameters)[\"']\s?:"
    r"|[a-z](?<!\w.)[a-z]{1,19}_[a-z_]{2,30}\((?:\{|\w{1,30} ?=)"
)


@check("sentence")
def fabricated_evidence(sentence: CheckInput) -> list[str]:
    known = sentence.ctx.evidence
    return [f"[{name}]: 이 대화에서 도구가 돌려준 근거가 아닙니다." for name in sentence.citations if name not in known]


@check("sentence")
def stale_trend(sentence: CheckInput) -> list[str]:
    if not (stale := [item for item in sentence.evidence if item.stale and item.id not in sentence.warned]):
        return []
    # A second search gives the same digest another ID.
    documents = {item.document for name in sentence.warned if (item := sentence.ctx.evidence.get(name))} - {None}
    message = "추천에 쓸 수 없는 트렌드입니다. 말리려고 인용했다면 warns_against에 넣으세요."
    return [f"[{item.id}]: {message}" for item in stale if item.document not in documents]


def _unbound(sentence: CheckInput, failure: str) -> list[str]:
    return [
        f"{claim.figure.text}: {found.message}"
        for claim, found in sentence.figures
        if type(found) is Unbound and found.failure == failure
    ]


@check("sentence")
def mental_arithmetic(sentence: CheckInput) -> list[str]:
    return _unbound(sentence, "mental_arithmetic")


@check("sentence")
def point_forecast(sentence: CheckInput) -> list[str]:
    return _unbound(sentence, "point_forecast")


_SHIPPED = (fabricated_evidence, stale_trend, mental_arithmetic, point_forecast)


def check_citations(cited: Sequence[str], ctx: CheckContext, warned: Collection[str] = ()) -> list[Finding]:
    """Check IDs that are given in a field of their own, and not in a sentence."""
    given = CheckInput("", cited, ctx, warned)
    return [*fabricated_evidence.findings(given, ""), *stale_trend.findings(given, "")]


def _findings(checked: Checked, ctx: CheckContext, warned: Collection[str], quote: str) -> Iterator[Finding]:
    sentence = checked.passage.sentence
    ctx.figures_checked += sum(isinstance(found, Unbound) or found.status not in MARKS for _, found in checked.outcomes)
    ctx.ids_checked.update(sentence.citations)
    given = CheckInput(sentence.original, sentence.citations, ctx, warned, checked.outcomes)
    # The shipped checks read only citations and figures.
    for each in (*_SHIPPED, *ctx.checks) if sentence.citations or checked.outcomes else ctx.checks:
        if each.scope == "sentence":
            yield from each.findings(given, quote)


def _tool_call_as_text(text: str, quote: str) -> list[Finding]:
    found = _TOOL_CALL.search(normalise(text))
    return [Finding(failure="format_failure", message="도구 호출을 글로 적었습니다.", quote=quote)] if found else []


def check_prose(
    text: str, ctx: CheckContext, warned: Collection[str] = (), cites: Collection[str] = ()
) -> list[Finding]:
    """`cites` cover the whole text, as a chart's evidence does. A sentence stands or falls alone."""
    return _tool_call_as_text(text, "") or [
        finding
        for checked in bind(text, ctx, cites)
        for finding in _findings(checked, ctx, warned, checked.passage.sentence.original)
    ]


def check_items(
    items: Sequence[str],
    ctx: CheckContext,
    warned: Collection[str] = (),
    cites: Collection[str] = (),
    proposals: Collection[str] = (),
) -> list[Finding]:
    """Items are read in order, as one list, and each stands or falls whole. `proposals` need no [plan]."""
    lines = [f"- {' '.join(item.split())}" for item in items]
    findings = [finding for item in items for finding in _tool_call_as_text(item, item)]
    for checked in bind(
        "\n".join(lines), ctx, cites, proposals=[n for n, item in enumerate(items) if item in proposals]
    ):
        findings += _findings(checked, ctx, warned, items[checked.passage.sentence.line])
    return findings


def blank_answer(text: str, ctx: CheckContext) -> list[Finding]:
    if _BEGINS_WITH_A_WORD.match(text):
        return []
    lines = (without_citations(normalise(line), ctx.evidence, spell_marks=False) for line in text.split("\n"))
    if any(character.isalnum() for line in lines for character in line):
        return []
    return [Finding(failure="blank_answer", message="내용이 비어 있습니다.")]


def check_answer_text(text: str, ctx: CheckContext, warned: Collection[str] = ()) -> list[Finding]:
    """Apply every gate that reads the text of an answer."""
    findings = blank_answer(text, ctx) + check_prose(text, ctx, warned)
    for each in ctx.checks:
        if each.scope == "answer":
            findings += each.findings(CheckInput(text, citations(text, ctx.evidence), ctx, warned), "")
    return findings


def join_bound(parts: Iterable[tuple[str, Sequence[str]]], ctx: CheckContext) -> tuple[str, list[Binding]]:
    """Join an answer's parts, each with the IDs that cover it whole. Returns the text, and its bound figures."""
    text, figures = "", list[Binding]()
    for part, cites in parts:
        text += "\n\n" if text else ""
        # An attachment has been through the gates, so what is not bound in it is a proposal.
        for checked in bind(part, ctx, cites, range(len(part) if cites else 0)):
            figures += checked.bindings(len(text))
        text += part
    return text, figures
