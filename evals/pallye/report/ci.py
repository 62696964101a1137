"""What a CI system shows: a Markdown summary and JUnit XML."""

import re
from collections.abc import Iterable
from xml.etree import ElementTree

from pallye.promotion.decision import Decision
from pallye.report import wording
from pallye.stats.formatting import Rows

_MOST_ROWS = 50
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# An underscore inside a word is not markup. The others are, or make a link or a mention.
_MARKUP = re.compile(r"[\\`*\[\]<>|&~$#@]|(?<!\w)_|_(?!\w)|:(?=//)|(?<=www)\.")


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(_NOT_XML.sub("", text).split()))


def _table(table: Rows) -> str:
    header, *rows = [[_text(cell) for cell in row] for row in table]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {_text(line)}" for line in lines)


def markdown_summary(decision: Decision) -> str:
    receipt, comparison, candidate = decision.receipt, decision.comparison, decision.run.candidate
    parts = [
        f"## pallye: {wording.VERDICTS[receipt.verdict]}",
        _text(f"Candidate: {candidate.label}. Judge: {candidate.judge or 'none'}. Run {receipt.run}."),
        _table([["Condition", "Status", "Detail"], *([c.name, c.status, c.detail] for c in receipt.conditions)]),
        _bullets(receipt.notes),
    ]
    if comparison:
        parts += [
            "### Against the baseline",
            _table(wording.flips(comparison)),
            _bullets(wording.besides_flips(comparison)),
        ]
    elif failed := [(case, r) for case, results in decision.shown for r in results if not r.passed]:
        firsts = {case.id: result.reasons[0][:200] for case, result in reversed(failed)}
        parts += ["### Failed cases", _table([["case", "why"], *map(list, sorted(firsts.items())[:_MOST_ROWS])])]
    if receipt.cards:
        parts += ["### The judge", _table(wording.cards(receipt.cards))]
    return "\n\n".join(filter(None, [*parts, f"**Next:** {_text(receipt.next_step)}"])) + "\n"


def _suite(root: ElementTree.Element, name: str, tests: list[tuple[str, str, str]]) -> None:
    """Add a testsuite. `tests` are (name, element, text), where the element is failure, error or system-out."""
    counts = {f"{kind}s": str(sum(test[1] == kind for test in tests)) for kind in ("failure", "error")}
    suite = ElementTree.SubElement(root, "testsuite", counts, name=name, tests=str(len(tests)))
    for test, kind, text in tests:
        case = ElementTree.SubElement(suite, "testcase", classname=name, name=test)
        text = _NOT_XML.sub("", text)
        ElementTree.SubElement(case, kind, {} if kind == "system-out" else {"message": text[:200]}).text = text


def junit_xml(decision: Decision) -> str:
    """Return the decision as JUnit XML, which has a failure or an error exactly when the verdict is not to promote."""
    root, kinds = ElementTree.Element("testsuites", name="pallye"), {"met": "system-out", "broken": "error"}
    checked = [(c.name, kinds.get(c.status, "failure"), f"{c.status}: {c.detail}") for c in decision.receipt.conditions]
    _suite(root, "pallye.conditions", checked)
    cases = []
    for case, results in decision.shown:
        reasons = [f"epoch {result.epoch}: {reason}" for result in results for reason in result.reasons]
        kind = "error" if any(result.errors for result in results) else "failure"
        failing = reasons and decision.receipt.verdict != "promote"
        cases.append((case.id, kind if failing else "system-out", "\n".join(reasons) or "passed"))
    _suite(root, "pallye.cases", cases)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'
