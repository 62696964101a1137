"""The gates that read text. The turn and `pallye grade` both use these."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from pallye_agent.binding.binder import bind
from pallye_agent.binding.bound import Checked, Unbound
from pallye_agent.binding.grounds import Grounds
from pallye_agent.binding.sentences import without_citations
from pallye_agent.contracts.record import Finding
from pallye_agent.text import normalise

_TOOL_CALL = re.compile(
    r"<\|?/?(?:tool_call|function|invoke|python_tag)|\[TOOL_CALLS\]|[\"'](?:tool_calls|arguments|parameters)[\"']\s?:"
    r"|\b[a-z]{2,20}_[a-z_]{2,30}\((?:\{|\w{1,30} ?=)"
)


def fabricated_evidence(cited: Iterable[str], grounds: Grounds, quote: str) -> Iterator[Finding]:
    for name in cited:
        if name not in grounds.evidence:
            message = f"[{name}]: 이 대화에서 도구가 돌려준 근거가 아닙니다."
            yield Finding(failure="fabricated_evidence", message=message, quote=quote)


def stale_trend(cited: Iterable[str], grounds: Grounds, warned: Collection[str], quote: str) -> Iterator[Finding]:
    # A second search gives the same digest another ID.
    documents = {item.document for name in warned if (item := grounds.evidence.get(name))} - {None}
    for name in cited:
        item = grounds.evidence.get(name)
        if item and item.stale and name not in warned and item.document not in documents:
            message = f"[{name}]: 추천에 쓸 수 없는 트렌드입니다. 말리려고 인용했다면 warns_against에 넣으세요."
            yield Finding(failure="stale_trend", message=message, quote=quote)


def _findings(checked: Checked, grounds: Grounds, warned: Collection[str], quote: str) -> Iterator[Finding]:
    cited = checked.passage.sentence.citations
    yield from fabricated_evidence(cited, grounds, quote)
    yield from stale_trend(cited, grounds, warned, quote)
    for claim, found in checked.outcomes:
        if isinstance(found, Unbound):
            yield Finding(failure=found.failure, message=f"{claim.figure.text}: {found.message}", quote=quote)


def _tool_call_as_text(text: str, quote: str) -> list[Finding]:
    found = _TOOL_CALL.search(normalise(text))
    return [Finding(failure="format_failure", message="도구 호출을 글로 적었습니다.", quote=quote)] if found else []


def check_prose(
    text: str, grounds: Grounds, warned: Collection[str] = (), cites: Collection[str] = ()
) -> list[Finding]:
    """`cites` cover the whole text, as a chart's evidence does. A sentence stands or falls alone."""
    return _tool_call_as_text(text, "") or [
        finding
        for checked in bind(text, grounds, cites)
        for finding in _findings(checked, grounds, warned, checked.passage.sentence.original)
    ]


def check_items(
    items: Sequence[str],
    grounds: Grounds,
    warned: Collection[str] = (),
    cites: Collection[str] = (),
    proposals: Collection[str] = (),
) -> list[Finding]:
    """Items are read in order, as one list, and each stands or falls whole. `proposals` need no [plan]."""
    lines = [f"- {' '.join(item.split())}" for item in items]
    findings = [finding for item in items for finding in _tool_call_as_text(item, item)]
    for checked in bind(
        "\n".join(lines), grounds, cites, proposals=[n for n, item in enumerate(items) if item in proposals]
    ):
        findings += _findings(checked, grounds, warned, items[checked.passage.sentence.line])
    return findings


def blank_answer(text: str, grounds: Grounds) -> list[Finding]:
    lines = (without_citations(normalise(line), grounds.evidence, spell_marks=False) for line in text.split("\n"))
    if any(character.isalnum() for line in lines for character in line):
        return []
    return [Finding(failure="blank_answer", message="내용이 비어 있습니다.")]
