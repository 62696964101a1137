"""A rater's items as a spreadsheet, and the spreadsheet back as labels."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import xlsxwriter

from pallye.labels.session import LONGEST_NOTE, REVIEW_GUIDE, UNSURE, USES, DrawnItem, RaterResponse, RaterSession
from pallye.labels.store import Item, Label, LabelStore
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import digest
from pallye_agent.workspace.tables.table import Columns, header_key, read_columns
from pallye_agent.workspace.tables.values import MISSING

_CODE, _QUESTION, _USE, _WHY = "문항 코드", "질문", "판정", "이유"
_NOT_ASKED = "해당 없음"
_LONGEST_CELL = 32_000
_READS_AS_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_SCORE = re.compile(r"([1-5])(?:[.,]0*)?(?:e\+?0+)?점?")
_WIDTHS = {_CODE: 12, "캠페인과 목표": 18, _QUESTION: 30, "답변": 70, "근거": 60, "점수 기준": 60, _WHY: 30}


def _code(rater_session: RaterSession, drawn: DrawnItem) -> str:
    """Return a row's code: a hash of session, rater and item that no spreadsheet takes for a number or a date."""
    return "q" + digest(f"{rater_session.session.name}/{rater_session.rater}/{drawn.item.id}")[:10]


def _question(item: Item) -> str:
    earlier = (f"마케터: {past.question}\n컨설턴트: {past.answer}" for past in item.exhibit.history)
    return "\n\n(앞선 대화)\n".join([item.exhibit.question, *earlier])


def _rows(rater_session: RaterSession) -> Iterator[dict[str, str]]:
    session, rubrics = rater_session.session, rater_session.session.rubrics
    guide = [f"위에서부터 빠짐없이 채워 주세요. {REVIEW_GUIDE}"] if session.review else []
    in_use = [rubric for name, rubric in rubrics.items() if any(name in each.asked for each in rater_session.drawn)]
    for drawn, label in zip(rater_session.drawn, rater_session.labels(), strict=True):
        item, given = drawn.item, label.scores if label else {}
        anchors = (
            "\n".join(
                [
                    f"{rubrics[name].title}: {rubrics[name].question}",
                    *(f"{n} {text}" for n, text in sorted(rubrics[name].anchors.items())),
                ]
            )
            for name in drawn.asked
        )
        earlier = (
            [f"예전 답을 못 쓴 이유: {item.objection}\n같은 문제가 남아 있으면 ‘못 쓴다’입니다."]
            if guide and item.objection
            else []
        )
        row = {
            _CODE: _code(rater_session, drawn),
            "캠페인과 목표": f"{item.campaign}\n{item.goal}\n{item.exhibit.today or ''}".strip(),
            _QUESTION: _question(item),
            "답변": item.exhibit.answer,
            "근거": "\n\n".join(map(str, item.exhibit.evidence)),
            _USE: USES[label.use] if label and label.use else "",
            **{
                r.title: str(given[r.name] or UNSURE)
                if r.name in given
                else ""
                if r.name in drawn.asked
                else _NOT_ASKED
                for r in in_use
            },
            _WHY: label.reason if label else "",
            "점수 기준": "\n\n".join([f"{_USE}: {', '.join(session.uses.values())}", *guide, *earlier, *anchors]),
        }
        # A workbook may be saved again as CSV, so its text gets the same guard.
        yield {
            name: ("'" + text if _READS_AS_FORMULA.match(text) else text)[:_LONGEST_CELL] for name, text in row.items()
        }


def _write_workbook(path: Path, rows: Sequence[dict[str, str]], uses: list[str]) -> None:
    with path.open("xb") as file, xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("평가")
        wrapped = book.add_format({"text_wrap": True, "valign": "top", "num_format": "@"})
        heading = book.add_format({"bold": True, "bottom": 1})
        blank = book.add_format({"bg_color": "#FFF8DC", "valign": "top", "num_format": "@"})
        sheet.freeze_panes(1, 0)
        for column, name in enumerate(rows[0]):
            sheet.set_column(column, column, _WIDTHS.get(name, 12))
            sheet.write_string(0, column, name, heading)
            for line, row in enumerate(rows, 1):
                sheet.write_string(line, column, row[name], wrapped if row[name] else blank)
                if name not in _WIDTHS and row[name] != _NOT_ASKED:
                    choices = uses if name == _USE else [*"12345", UNSURE]
                    sheet.data_validation(line, column, line, column, {"validate": "list", "source": choices})


def export_sheet(rater_session: RaterSession, path: Path) -> None:
    """Write a rater's items as .xlsx or .csv. An existing file, which may be filled in, is never overwritten."""
    rows = list(_rows(rater_session))
    if path.suffix.lower() == ".xlsx":
        _write_workbook(path, rows, list(rater_session.session.uses.values()))
    elif path.suffix.lower() == ".csv":
        with path.open("x", encoding="utf-8-sig", newline="") as file:
            writer = csv.DictWriter(file, rows[0], quoting=csv.QUOTE_ALL)
            writer.writeheader()
            writer.writerows(rows)
    else:
        raise InputError(f"{path}: name a file that ends in .xlsx or .csv")


def _hangul(text: str) -> list[str]:
    return re.findall("[가-힣]", text)[:12]


def _response(
    columns: Columns, line: int, cells: dict[str, str], rater_session: RaterSession, position: int
) -> RaterResponse | None:
    def refused(name: str, problem: str) -> InputError:
        return columns.table.error(line, columns.at[name], f"{cells[name][:40]!r} {problem}")

    drawn, scores = rater_session.drawn[position], dict[str, int | None]()
    if _hangul(cells[_QUESTION]) != _hangul(header_key(_question(drawn.item))):
        raise refused(_QUESTION, "is not the question of this row's code; were some columns sorted without the others?")
    for name, rubric in rater_session.session.rubrics.items():
        text = header_key(cells[rubric.title])
        if name in drawn.asked and rubric.title not in columns.at:
            raise InputError(f"{columns.table.path}: no column named {rubric.title}")
        if text in (*MISSING, header_key(_NOT_ASKED)):
            continue
        if name not in drawn.asked:
            raise refused(rubric.title, "is on a dimension that does not apply to this answer")
        if not (score := _SCORE.fullmatch(text)) and text not in (UNSURE, "?"):
            raise refused(rubric.title, f"is not a score from 1 to 5, or {UNSURE}")
        scores[name] = int(score[1]) if score else None
    if header_key(cells[_USE]) in MISSING and not scores and not cells[_WHY]:
        return None
    uses = rater_session.session.uses
    use = next((use for use, word in uses.items() if header_key(word) == header_key(cells[_USE])), None)
    if use is None:
        raise refused(_USE, f"is not one of {', '.join(uses.values())}")
    parts = cells[_WHY].removeprefix("'").split(", ")
    note = ", ".join(part for part in parts if part not in rater_session.session.reasons)
    if len(note) > LONGEST_NOTE:
        raise refused(_WHY, f"is longer than {LONGEST_NOTE} characters")
    reasons = [reason for reason in rater_session.session.reasons if reason in parts]
    return RaterResponse.model_validate({"use": use, "scores": scores, "reasons": reasons, "note": note})


def read_sheet(path: Path, rater_sessions: Iterable[RaterSession]) -> tuple[list[tuple[Item, Label]], int]:
    """Return the labels that a sheet adds or changes, and its count of blank rows. Any bad row raises InputError."""
    places = {_code(s, drawn): (s, position) for s in rater_sessions for position, drawn in enumerate(s.drawn)}
    titles = sorted(
        {rubric.title for rater_session, _ in places.values() for rubric in rater_session.session.rubrics.values()}
    )
    columns = read_columns(path, [_CODE, _QUESTION, _USE, _WHY], titles)
    codes = columns.filled(_CODE).str.casefold()
    columns.refuse(_CODE, ~codes.isin(places), "is from no session in this workspace")
    texts = {name: columns.text(name) for name in (_QUESTION, _USE, _WHY, *titles)}
    responses: dict[str, RaterResponse | None] = {}
    for line, code in zip(codes.index, codes, strict=True):
        response = _response(columns, line, {name: cells[line] for name, cells in texts.items()}, *places[code])
        if responses.setdefault(code, response) != response:
            raise columns.table.error(line, columns.at[_CODE], "an earlier row has this code and other answers")
    changes = []
    for code, response in responses.items():
        rater_session, position = places[code]
        # An old sheet that is imported again must not undo later corrections.
        history = LabelStore(rater_session.workspace.labels).history(rater_session.rater)
        given = (label for label in history if label.item == rater_session.drawn[position].item.id)
        found = rater_session.changes({position: response}) if response and not any(map(response.is_in, given)) else []
        if found and rater_session.closed:
            raise InputError(
                f"{path}: {rater_session.rater} has seen the judge's scores, so their labels cannot be changed"
            )
        changes += found
    return changes, list(responses.values()).count(None)
