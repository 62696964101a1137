"""Writing a rater's items as a workbook that needs no resizing, or as CSV."""

import csv
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any
from unicodedata import east_asian_width

import xlsxwriter

from pallye.labels.session import INAPPLICABLE, UNSURE, RaterSession
from pallye.labels.sheets.rows import (
    ANSWER,
    CODE,
    CONTEXT,
    CONTINUED,
    EVIDENCE,
    GUIDE,
    QUESTION,
    USE,
    WHY,
    anchor_lines,
    evidence_of,
    guarded,
    rows,
    rubrics_in,
    verdict_guide,
)
from pallye_agent.contracts.errors import InputError

# In Latin characters.
_WIDTHS = {CONTEXT: 28, QUESTION: 20, ANSWER: 56, WHY: 26, EVIDENCE: 6, CODE: 13}
_SCORE_WIDTH, _PAGE_WIDTH = 9, 130
# Excel shows no row taller than 409 points, no hint longer than 255 characters and no cell longer than 32,767.
_LINE_POINTS, _MOST_LINES, _LONGEST_HINT, _LONGEST_CELL = 15, 26, 255, 32_000
_WORD = re.compile(r"\S{1,8}[^\S\n]*|\s")
_HOW_TO = (
    "노란 칸만 채워 주세요. 점수 칸을 누르면 그 기준의 설명이 뜨고, 5가 가장 좋습니다.",
    f"판단하기 어려우면 ‘{UNSURE}’, 그 답에 물을 수 없는 기준이면 ‘{INAPPLICABLE}’을 고르세요.",
    "답변의 [m1] 같은 표시는 근거의 번호입니다. [plan]은 제안, [general]은 일반론이고 확인하지 않은 수치입니다.",
)


def _wrapped(text: str, width: int) -> list[str]:
    """The lines that a cell of this width breaks the text into, erring towards too many. They join up to the text."""
    lines, room = [""], width - 2
    for word in _WORD.findall(text):
        size = len(word) if word.isascii() else sum(1 + (east_asian_width(letter) in "WFA") for letter in word)
        if size > room and lines[-1]:
            lines.append("")
            room = width - 2
        lines[-1] += word
        room = -1 if word == "\n" else room - size
    return lines


def _fitted(row: Mapping[str, str]) -> Iterator[tuple[dict[str, str], int]]:
    """The row and its height in lines. Text that one row cannot show is carried on in further ones."""
    lines = {name: _wrapped(row[name], _WIDTHS[name]) for name in (CONTEXT, QUESTION, ANSWER)}
    for part in range(math.ceil(max(map(len, lines.values())) / _MOST_LINES)):
        shown = {name: each[part * _MOST_LINES :][:_MOST_LINES] for name, each in lines.items()}
        others = dict.fromkeys(row, "") | {CODE: CONTINUED} if part else dict(row)
        height = max(len(_wrapped(others[WHY], _WIDTHS[WHY])), *map(len, shown.values()))
        yield others | {name: "".join(each) for name, each in shown.items()}, min(height, _MOST_LINES)


def _hint(lines: Sequence[str]) -> str:
    """The lines, with the longest cut until they fit."""
    cuts = ([line if len(line) <= most else line[: most - 1] + "…" for line in lines] for most in range(255, 9, -1))
    return next(text for cut in cuts if len(text := "\n".join(cut)) <= _LONGEST_HINT)


class _Workbook:
    def __init__(self, book: Any, rater_session: RaterSession) -> None:
        self._session = rater_session
        self._items, self._guide, self._evidence = map(book.add_worksheet, ("평가", GUIDE, EVIDENCE))
        plain = {"text_wrap": True, "valign": "top", "num_format": "@", "font_name": "맑은 고딕", "font_size": 10}
        boxed = plain | {"border": 1, "border_color": "#D0D0D0"}
        self._plain, self._bold, self._text = map(book.add_format, (plain, plain | {"bold": True}, boxed))
        self._heading = book.add_format(boxed | {"bold": True, "bg_color": "#EEEEEE"})
        self._to_fill = book.add_format(boxed | {"bg_color": "#FFF8DC"})
        self._quiet = book.add_format(boxed | {"font_color": "#888888"})
        self._link = book.add_format(boxed | {"font_color": "#2F55B8", "underline": 1})

    def _write_page(self, sheet: Any, sections: Sequence[Sequence[str]]) -> list[int]:
        """Write each section's title and texts down one column. Returns the row at which each begins."""
        sheet.set_column(0, 0, _PAGE_WIDTH)
        starts, row = [], 0
        for title, *texts in sections:
            starts.append(row + 1)
            sheet.write_string(row, 0, guarded(title), self._bold)
            row += 1
            for lines in (_wrapped(text, _PAGE_WIDTH) for text in texts):
                for part in (lines[start:][:_MOST_LINES] for start in range(0, len(lines), _MOST_LINES)):
                    sheet.set_row(row, _LINE_POINTS * len(part) + 4)
                    sheet.write_string(row, 0, guarded("".join(part)), self._plain)
                    row += 1
            row += 1
        return starts

    def write(self) -> None:
        session, rubrics, drawn = self._session.session, rubrics_in(self._session), self._session.drawn
        scales = [[f"{rubric.title}: {rubric.question}", *anchor_lines(rubric)] for rubric in rubrics]
        self._write_page(self._guide, [["채우는 법", *_HOW_TO, *verdict_guide(session)], *scales])
        sections = [[" ".join(each.item.exhibit.question.split())[:60], *evidence_of(each.item)] for each in drawn]
        starts = self._write_page(self._evidence, sections)
        lists = {USE: {"source": list(session.uses.values()), "input_message": _hint(verdict_guide(session))}}
        for rubric in rubrics:
            lists[rubric.title] = {
                "source": [*"12345", UNSURE, INAPPLICABLE],
                "input_message": _hint(anchor_lines(rubric)),
            }

        sheet, names, line = self._items, [CONTEXT, QUESTION, ANSWER, *lists, WHY, EVIDENCE, CODE], 1
        sheet.freeze_panes(1, 0)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.set_row(0, _LINE_POINTS * max(len(_wrapped(name, _SCORE_WIDTH)) for name in lists) + 4)
        for column, name in enumerate(names):
            sheet.set_column(column, column, _WIDTHS.get(name, _SCORE_WIDTH))
            sheet.write_string(0, column, guarded(name), self._heading)
        for each, whole, start in zip(drawn, rows(self._session), starts, strict=True):
            asked = {USE, WHY, *(session.rubrics[name].title for name in each.asked)}
            for row, height in _fitted(whole):
                sheet.set_row(line, _LINE_POINTS * max(height, 2) + 4)
                for column, name in enumerate(names):
                    to_fill = name in asked and row[CODE] != CONTINUED
                    style = self._to_fill if to_fill else self._text if name in names[:3] else self._quiet
                    sheet.write_string(line, column, guarded(row.get(name, "")), style)
                    if to_fill and name in lists:
                        sheet.data_validation(line, column, line, column, {"validate": "list"} | lists[name])
                sheet.write_url(line, names.index(EVIDENCE), f"internal:'{EVIDENCE}'!A{start}", self._link, "보기")
                line += 1


def _write_csv(rater_session: RaterSession, path: Path) -> None:
    session, table = rater_session.session, []
    for row, drawn in zip(rows(rater_session), rater_session.drawn, strict=True):
        rubrics = (session.rubrics[name] for name in drawn.asked)
        scales = ("\n".join([f"{rubric.title}: {rubric.question}", *anchor_lines(rubric)]) for rubric in rubrics)
        more = {EVIDENCE: "\n\n".join(evidence_of(drawn.item)), GUIDE: "\n\n".join([*verdict_guide(session), *scales])}
        table.append({name: guarded(text)[:_LONGEST_CELL] for name, text in (row | more).items()})
    with path.open("x", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, table[0], quoting=csv.QUOTE_ALL)
        writer.writeheader()
        writer.writerows(table)


def check_name(path: Path) -> None:
    if path.suffix.lower() not in (".xlsx", ".csv"):
        raise InputError(f"{path}: name a file that ends in .xlsx or .csv")
    if path.exists():
        raise InputError(f"{path} exists, and may be filled in; name another file")


def export_sheet(rater_session: RaterSession, path: Path) -> None:
    """Write a rater's items as .xlsx or .csv. An existing file, which may be filled in, is never overwritten."""
    if path.suffix.lower() == ".csv":
        _write_csv(rater_session, path)
    else:
        with path.open("xb") as file, xlsxwriter.Workbook(file, {"in_memory": True}) as book:
            _Workbook(book, rater_session).write()
