"""Reading a filled-in spreadsheet as labels. Its errors are in Korean too, for the rater who has to mend them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

import xlsxwriter

from pallye.labels.session import INAPPLICABLE, LONGEST_NOTE, UNSURE, RaterResponse, RaterSession
from pallye.labels.sheets.rows import CODE, CONTINUED, QUESTION, USE, WHY, code_of, unguarded
from pallye.labels.store import Item, Label, LabelStore
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.tables.table import Columns, header_key, read_columns
from pallye_agent.workspace.tables.values import MISSING

_SCORE = re.compile(r"([1-5])(?:[.,]0*)?(?:e\+?0+)?점?")
_MOST_NAMED = 20


class _BadCell(Exception):
    """Its arguments are the column's name, and the problem in English and in Korean."""


@dataclass(frozen=True)
class _Row:
    columns: Columns
    line: int

    def typed(self, name: str) -> str:
        """A cell as it was typed. Only the differences that saving a file makes are undone."""
        text = self.columns.table.cells.at[self.line, self.columns.at[name]] if name in self.columns.at else ""
        return unicodedata.normalize("NFC", str(text)).replace("\r\n", "\n").strip()

    def word(self, name: str) -> str:
        """A cell as it is compared with the words on offer. It is blank for what stands for no value."""
        return "" if (text := header_key(self.typed(name)).rstrip(".")) in MISSING else text

    def described(self, error: _BadCell) -> str:
        name, english, korean = error.args
        cell, text = f"{xlsxwriter.utility.xl_col_to_name(self.columns.at[name])}{self.line}", self.typed(name)[:40]
        return f"line {self.line}, column {name!r}: {text!r} {english}\n  {cell} 칸({name}): {korean}"


def _hangul(text: str) -> str:
    return "".join(re.findall("[가-힣]", header_key(text))[:12])


def _reason(text: str, presets: Sequence[str]) -> tuple[list[str], str]:
    """The preset reasons that the text begins with, and the rest. Joined again, they are the text."""
    parts = unguarded(text).split(", ")
    reasons = list(takewhile(presets.__contains__, parts))
    return reasons, ", ".join(parts[len(reasons) :])


def _response(row: _Row, rater_session: RaterSession, position: int) -> RaterResponse | None:
    session, drawn = rater_session.session, rater_session.drawn[position]
    if not _hangul(row.typed(QUESTION)).startswith(_hangul(drawn.item.exhibit.question)):
        raise _BadCell(
            QUESTION,
            "is not the question of this row's code; were some columns sorted without the others?",
            "이 줄의 문항 코드와 맞지 않는 질문입니다. 일부 열만 정렬했다면 되돌려 주세요.",
        )
    scores, inapplicable = dict[str, int | None](), []
    for name, rubric in session.rubrics.items():
        if name in drawn.asked and rubric.title not in row.columns.at:
            raise InputError(
                f"{row.columns.table.path}: no column named {rubric.title}", f"‘{rubric.title}’ 열이 없습니다."
            )
        word, is_asked = row.word(rubric.title), name in drawn.asked
        is_skipped = word == header_key(INAPPLICABLE)
        if not word or (is_skipped and not is_asked):
            continue
        if not is_asked:
            korean = f"이 답에는 묻지 않는 기준입니다. ‘{INAPPLICABLE}’으로 두세요."
            raise _BadCell(rubric.title, "is on a dimension that does not apply to this answer", korean)
        if not (score := _SCORE.fullmatch(word)) and not is_skipped and word not in (UNSURE, "?"):
            korean = f"1에서 5 사이의 정수, ‘{UNSURE}’, ‘{INAPPLICABLE}’ 가운데 하나를 적어 주세요."
            raise _BadCell(rubric.title, f"is not a score from 1 to 5, {UNSURE} or {INAPPLICABLE}", korean)
        scores[name] = int(score[1]) if score else None
        inapplicable += [name] if is_skipped else []
    if not (row.word(USE) or scores or row.word(WHY)):
        return None
    use = next((use for use, word in session.uses.items() if header_key(word) == row.word(USE)), None)
    if use is None:
        words = ", ".join(session.uses.values())
        raise _BadCell(USE, f"is not one of {words}", f"{words} 가운데 하나를 적어 주세요.")
    reasons, note = _reason(row.typed(WHY), session.reasons)
    if len(note) > LONGEST_NOTE:
        raise _BadCell(WHY, f"is longer than {LONGEST_NOTE} characters", f"{LONGEST_NOTE}자 안으로 줄여 주세요.")
    given = {"use": use, "scores": scores, "inapplicable": inapplicable, "reasons": reasons, "note": note}
    return RaterResponse.model_validate(given)


Place = tuple[RaterSession, int]


def _responses(path: Path, places: dict[str, Place]) -> dict[str, RaterResponse | None]:
    """Each row's response, by its code. Raises InputError with every bad cell."""
    titles = sorted({rubric.title for each, _ in places.values() for rubric in each.session.rubrics.values()})
    columns = read_columns(path, [CODE, QUESTION, USE, WHY], titles)
    responses, problems = dict[str, RaterResponse | None](), []
    for row in (_Row(columns, line) for line in columns.table.cells.index):
        try:
            if (code := row.word(CODE)) == CONTINUED:
                for name in filter(row.word, (USE, *titles, WHY)):
                    raise _BadCell(
                        name, "is on a row that only continues the one above", "그 문항의 첫 줄에 적어 주세요."
                    )
            elif code not in places:
                raise _BadCell(CODE, "is from no session in this workspace", "받은 파일의 문항 코드를 그대로 두세요.")
            elif responses.setdefault(code, response := _response(row, *places[code])) != response:
                raise _BadCell(
                    CODE, "is on an earlier row with other answers", "같은 문항이 위에도 있습니다. 하나만 남겨 주세요."
                )
        except _BadCell as error:
            problems.append(row.described(error))
    if problems:
        more = [f"and {len(problems) - _MOST_NAMED} more"] if problems[_MOST_NAMED:] else []
        raise InputError("\n".join([f"{path}: nothing was imported", *problems[:_MOST_NAMED], *more]))
    return responses


@dataclass
class SheetChanges:
    labels: list[tuple[Item, Label]] = field(default_factory=list)
    blank: int = 0
    # Rows that repeat a label which the rater has since corrected on the page.
    outdated: int = 0


def read_sheet(path: Path, rater_sessions: Iterable[RaterSession]) -> SheetChanges:
    """The labels that a sheet adds or changes. Raises InputError if any row is bad."""
    places = {code_of(s, drawn): (s, position) for s in rater_sessions for position, drawn in enumerate(s.drawn)}
    try:
        responses, found = _responses(path, places), SheetChanges()
    except InputError as error:
        raise InputError(f"{error}\n  {error.korean}" if error.korean else str(error)) from error
    for code, response in responses.items():
        rater_session, position = places[code]
        if response is None:
            found.blank += 1
        elif changes := rater_session.changes({position: response}):
            history = LabelStore(rater_session.workspace.labels).history(rater_session.rater)
            given = [label for label in history if label.item == rater_session.drawn[position].item.id]
            if given and given[-1].on_page and any(map(response.is_in, given)):
                found.outdated += 1
            elif rater_session.closed:
                raise InputError(
                    f"{path}: {rater_session.rater} has seen the judge's scores, so their labels cannot be changed"
                )
            else:
                found.labels += changes
    return found
