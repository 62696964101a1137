"""What a rater's spreadsheet says, in whichever kind of file."""

import re
from collections.abc import Iterator

from pallye.labels.session import INAPPLICABLE, REVIEW_GUIDE, UNSURE, USES, DrawnItem, LabelingSession, RaterSession
from pallye.labels.store import Item, Label
from pallye_agent.workspace.files import digest
from pallye_agent.workspace.rubric import Rubric

CONTEXT, QUESTION, ANSWER, USE, WHY, CODE = "캠페인과 앞선 대화", "질문", "답변", "판정", "이유", "문항 코드"
EVIDENCE, GUIDE = "근거", "점수 기준"
# In place of a code, on a row that only carries on the text of the one above.
CONTINUED = "(계속)"
_READS_AS_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")


def guarded(text: str) -> str:
    """The text as a spreadsheet will not run it. A workbook needs this too, since it may be saved again as CSV."""
    return "'" + text if _READS_AS_FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text.removeprefix("'") if _READS_AS_FORMULA.match(text) else text


def code_of(rater_session: RaterSession, drawn: DrawnItem) -> str:
    """Return a row's code: a hash of session, rater and item that no spreadsheet takes for a number or a date."""
    return "q" + digest(f"{rater_session.session.name}/{rater_session.rater}/{drawn.item.id}")[:10]


def rubrics_in(rater_session: RaterSession) -> list[Rubric]:
    asked = {name for drawn in rater_session.drawn for name in drawn.asked}
    return [rubric for name, rubric in rater_session.session.rubrics.items() if name in asked]


def verdict_guide(session: LabelingSession) -> list[str]:
    choices = f"{USE}: {', '.join(session.uses.values())}"
    return [choices, f"위에서부터 빠짐없이 채워 주세요. {REVIEW_GUIDE}"] if session.review else [choices]


def anchor_lines(rubric: Rubric) -> list[str]:
    return [f"{score} {text}" for score, text in sorted(rubric.anchors.items())]


def evidence_of(item: Item) -> list[str]:
    """The source of each figure, and then all that the agent saw."""
    figures = (f"{item.exhibit.answer[each.start : each.end]}: {each.detail}" for each in item.figures)
    checked = ["\n".join(["수치의 출처", *dict.fromkeys(figures)])] if item.figures else []
    return [*checked, *map(str, item.exhibit.evidence)]


def _context(item: Item, is_review: bool) -> str:
    parts = [
        "\n".join(filter(None, [item.campaign, item.goal and f"목표: {item.goal}", item.exhibit.today])),
        *(f"전에 한 말: {said}" for said in item.earlier),
        *(f"기억해 둔 것: {line}" for line in item.memory),
        *(f"마케터: {past.question}\n컨설턴트: {past.answer}" for past in item.exhibit.history),
    ]
    if is_review and item.objection:
        parts.append(f"예전 답을 못 쓴 이유: {item.objection}\n같은 문제가 남아 있으면 ‘못 쓴다’입니다.")
    return "\n\n".join(filter(None, parts))


def _score(name: str, drawn: DrawnItem, label: Label | None) -> str:
    if name not in drawn.asked or (label and name in label.inapplicable):
        return INAPPLICABLE
    return str(label.scores[name] or UNSURE) if label and name in label.scores else ""


def rows(rater_session: RaterSession) -> Iterator[dict[str, str]]:
    """A row for each item, with any label that the rater has given it."""
    rubrics = rubrics_in(rater_session)
    for drawn, label in zip(rater_session.drawn, rater_session.labels(), strict=True):
        yield {
            CONTEXT: _context(drawn.item, bool(rater_session.session.review)),
            QUESTION: drawn.item.exhibit.question,
            ANSWER: drawn.item.exhibit.answer,
            USE: USES[label.use] if label and label.use else "",
            **{rubric.title: _score(rubric.name, drawn, label) for rubric in rubrics},
            WHY: label.reason if label else "",
            CODE: code_of(rater_session, drawn),
        }
