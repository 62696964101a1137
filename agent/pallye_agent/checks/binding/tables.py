"""A table as claims: each cell is read under its row's labels and its column's header."""

import re
from dataclasses import dataclass, replace

from pallye_agent.checks.binding.claims import Claim, Context
from pallye_agent.checks.binding.context import SentenceReader, has_figure, own_labels
from pallye_agent.checks.binding.figures import UNIT, amount_of, unit_spelled
from pallye_agent.checks.binding.tokens import SLOTS, Token

_CELL = re.compile(r"(?<=\|)(?:\\\||[^|])+")
_UNIT = re.compile(rf"(?:[(:]|단위) ?([천백만억]{{0,2}}) ?({UNIT}) ?[),]")
_WEEKDAY = re.compile(r"^\s*([월화수목금토일])\s*$")


@dataclass(slots=True)
class _Cell:
    start: int
    text: str
    tokens: list[Token]

    @property
    def only_names(self) -> bool:
        """Whether it names its row, and is no remark on it."""
        plain = all(t.kind in (*SLOTS, "open", "close") and len(t.gap.strip()) < 3 for t in self.tokens)
        return plain and (not self.tokens or self.tokens[0].start < 3)


def _give_unit(tokens: list[Token], unit: re.Match[str]) -> None:
    factor = amount_of(unit[1])[0] if unit[1] else 1
    for figure in (token.value for token in tokens if token.kind == "figure" and token.value.unit == "bare"):
        figure.value, figure.step, figure.unit = figure.value * factor, figure.step * factor, unit_spelled(unit[2])


class TableReader:
    """Reads the rows of one table in turn. `caption` is the line before it, which may give the unit of its money."""

    def __init__(self, reader: SentenceReader, header: str | None, context: Context, caption: str) -> None:
        self._reader, self._money = reader, _UNIT.search(caption[-200:])
        self._header = self._cells(header) if header else []
        self._context = replace(context, cues=context.cues - {"goal", "forecast", "daily"})
        self._first = _Cell(0, "", [])
        for corner in self._header[:1]:
            if not _WEEKDAY.search(corner.text):
                self._context = self._under(
                    self._context, replace(corner, tokens=[t for t in corner.tokens if t.value])
                )

    def _cells(self, row: str) -> list[_Cell]:
        found = _CELL.finditer(row)
        return [_Cell(cell.start(), cell[0], self._reader.tokens(_WEEKDAY.sub(r"\1요일", cell[0]))) for cell in found]

    def _under(self, context: Context, cell: _Cell) -> Context:
        """The context with a header's or a row's labels in force."""
        reader, calendar = self._reader, self._reader.calendar
        after = reader.after(reader.parse(cell.text, cell.tokens, context), context, firm=True, in_table=True)
        labels = after.labels
        for when in (token.value for token in own_labels(cell.tokens, "period")):
            if when.vague and when.spans and when.shift is None:
                labels.when, labels.also = when, frozenset()
            elif not when.spans and when.days:
                # A table may name a week by its first day.
                week = calendar.starting([when.days.start] if when.days.days == 1 else [])
                labels.when, labels.also = week if week.spans else when, frozenset()
        if any(token.kind == "direction" for token in cell.tokens):
            after.cues |= {"difference"}
        return after

    def _claims(self, cell: _Cell, title: _Cell, in_row: Context, row_names: str, before: list[Claim]) -> list[Claim]:
        # A header such as 소재 says what its column holds, and not whose the figure is.
        title = replace(title, tokens=[token for token in title.tokens if token.kind != "subject" or token.value])
        context = self._under(in_row, title)
        context.is_cell = any(token.kind in (*SLOTS, "cue", "than") for token in title.tokens)
        context.is_cell |= cell.start > 1 and in_row.labels.metrics != self._context.labels.metrics
        # A column such as 증감 is about the metric of the column before it.
        is_unnamed = in_row.labels.metrics == self._context.labels.metrics and not own_labels(title.tokens, "metric")
        if before and is_unnamed and any(t.kind in ("cue", "than", "direction") for t in title.tokens):
            context.labels.metrics = before[-1].labels.metrics
        units = self._reader.ctx.units
        is_money = any(units.get(metric, "").isupper() for metric in context.labels.metrics or ())
        if unit := _UNIT.search(title.text) or _UNIT.search(row_names) or (self._money if is_money else None):
            _give_unit(cell.tokens, unit)
        return self._reader.parse(cell.text, cell.tokens, context).claims

    def read(self, row: str, is_header: bool) -> tuple[list[Token], list[Claim]]:
        cells, in_row, names = self._cells(row), self._context, ""
        # An empty first cell goes on with the one above it.
        self._first = cells[0] if cells and (cells[0].text.strip() or is_header) else self._first
        for cell in (self._first, *cells[1:]):
            is_empty = in_row.labels.subjects != self._context.labels.subjects and cell.text.strip() == "-"
            if not (has_figure(cell.tokens) or is_empty) and (not names or cell.only_names):
                in_row, names = self._under(in_row, cell), (names + cell.text if cell.tokens else names)[:200]
        tokens, claims = list[Token](), list[Claim]()
        for column, cell in enumerate(cells):
            if any(token.kind == "figure" for token in cell.tokens):
                title = self._header[column] if column < len(self._header) and not is_header else _Cell(0, "", [])
                claims += self._claims(cell, title, in_row, names, claims)
            # A claim's figure is placed in the row. Labels are copied, since the next row may use the first cell's.
            for token in cell.tokens:
                tokens.append(placed := token if token.kind == "figure" else replace(token))
                placed.start, placed.end = token.start + cell.start, token.end + cell.start
        return tokens, claims
