"""Parsing a whole text into claims, with labels inherited from the question, headings, tables and earlier lines."""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby

from pallye_agent.checks.binding.claims import Claim, Context, Direction, Labels, either
from pallye_agent.checks.binding.context import Parsed, SentenceReader, has_figure, own_labels
from pallye_agent.checks.binding.figures import SIGN_OF_A_NUMBER, UNIT, amount_of, unit_spelled
from pallye_agent.checks.binding.lexicon import SLOTS, WHOLE
from pallye_agent.checks.binding.links import CHANGES, narrows
from pallye_agent.checks.binding.parser import unlabelled_claims
from pallye_agent.checks.binding.sentences import Sentence, split
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.checks.binding.tokens import Token, union
from pallye_agent.contracts.text import Normalised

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
        """Whether the cell holds only labels that name its row, and no remark on it."""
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


_HEADS_A_LIST = re.compile(r"(?:[한된든난간진]? ?(?:지표|소재|항목|것|광고|키워드)?)[ :]*")
_DEPTHS = {"heading": -2, "prose": -1}
_LONGEST_TITLE_WORDS = 3
_LONGEST_LIST = 50
_QUESTION_READ, _SHORT_QUESTION = 400, 60


class Passage:
    """A sentence or table row, with the claims that have been parsed from it."""

    def __init__(self, sentence: Sentence, tokenise: Callable[[str], list[Token]]) -> None:
        self.sentence, self._tokenise = sentence, tokenise
        self.text = Normalised(sentence.original[sentence.words_at :])
        self.claims: list[Claim] = []
        # A row's are read cell by cell, with its table.
        self._tokens: list[Token] | None = [] if sentence.kind == "row" else None

    @property
    def tokens(self) -> list[Token]:
        if self._tokens is None:
            self._tokens = self._tokenise(self.text.text)
        return self._tokens

    def span_of(self, token: Token) -> tuple[int, int]:
        """Return a token's start and end offsets in the whole text."""
        start, end = self.text.original_span(token.start, token.end)
        offset = self.sentence.start + self.sentence.words_at
        return offset + start, offset + end

    def tokens_before(self, token: Token) -> list[Token]:
        end = bisect_left(self.tokens, token.start, key=lambda each: each.start)
        return self.tokens[max(0, end - 8) : end]

    @property
    def is_title(self) -> bool:
        """Whether it gives labels and little else, as "릴스의 지난주 성과입니다" does, and makes no statement."""
        tokens = self.tokens
        words = sum(_LONGEST_TITLE_WORDS if t.kind == "direction" else max(0, t.gap.count(" ") - 1) for t in tokens)
        acts = not self.claims and any(
            t.kind == "subject" and t.gap.strip("’' ")[:1] in tuple("이가을를입") for t in tokens
        )
        return words < _LONGEST_TITLE_WORDS and not acts


def _captioned(context: Context, following: Passage | None) -> Context:
    """Return the table's context with the period from the line under it, if that line gives one."""
    if following is None or has_figure(following.tokens):
        return context
    periods = [
        token for token in own_labels(following.tokens, "period") if token.value.spans and not token.value.future
    ]
    if len(periods) != 1 or periods[0].value.vague:
        return context
    when = context.labels.when
    also = context.labels.also | (when.spans if when and "기준" not in periods[0].gap else frozenset())
    return replace(context, labels=replace(context.labels, when=periods[0].value, also=also))


def _heading_direction(passage: Passage, context: Context) -> Direction | None:
    """Return the direction of a heading line such as "CPA 하락", which applies to the list under it."""
    moved = [token for token in passage.tokens if token.kind == "direction"]
    if passage.claims or len(moved) != 1 or moved[0].role not in CHANGES:
        return None
    metrics = own_labels(passage.tokens, "metric")
    is_heading = _HEADS_A_LIST.fullmatch(passage.text.text, moved[0].end)
    return Direction(moved[0].role, context.base, union(metrics) if metrics else None) if is_heading else None


def _line_of(passage: Passage) -> int:
    """The number of its line. A table counts as one line."""
    return -1 if passage.sentence.kind == "row" else passage.sentence.line


class Reader(SentenceReader):
    def __init__(self, ctx: CheckContext, running: bool = False) -> None:
        super().__init__(ctx, running)
        self.asked_of_future = self.asked_of_some = False
        self.asked_about: frozenset[str | None] = frozenset()
        # The one subject that both the question and the text name, if there is just one.
        self._topic: object = None

    def _asked(self, passages: list[Passage]) -> Context:
        """Return the question's metric, subject and period, which apply until the answer names its own."""
        named: set[object] = {t.value for p in passages for t in p.tokens if t.kind == "subject" and t.value}
        named |= {None for passage in passages if passage.sentence.kind == "row"}
        context = Context()
        for words in self.ctx.user_words[-2:]:
            text = Normalised(words[-_QUESTION_READ:].replace("\n", " ")).text
            parsed = self.parse(text, self.tokens(text), context)
            self.asked_of_future |= any(token.kind == "period" and token.value.future for token in parsed.tokens)
            self.asked_of_some |= narrows(parsed.tokens)
            subjects = [token for token in parsed.tokens if token.kind == "subject"]
            for token in subjects:
                token.is_base = False
            asked = {token.value for token in subjects if token.value}
            self.asked_about = frozenset().union(*asked) - WHOLE or self.asked_about
            self._topic = min(asked) if len(asked) == 1 and named <= asked and len(text) < _SHORT_QUESTION else None
            labels = self.after(parsed, Context(), firm=bool(self._topic) and not named and len(subjects) == 1).labels
            if not subjects:
                labels.subjects = either(context.labels.subjects, WHOLE)
            elif len(asked) != 1 or any(token.members for token in subjects):
                # Of several subjects in a question, the answer has to say which it means.
                labels.subjects = Labels().subjects
            is_known = labels.when and (labels.when.spans or labels.when.days)
            labels.metrics, labels.when = (
                labels.metrics or context.labels.metrics,
                labels.when if is_known else context.labels.when,
            )
            context = Context(labels, parsed.base)
        return context

    def _carried(self, parent: Context, previous: Context, kind: str) -> Context:
        """Return a line's starting context: its parent's labels, widened by those of the line before it."""
        labels, before = replace(parent.labels), previous.labels
        if kind == "heading":
            labels.when = labels.when or before.when
            labels.also |= before.when.spans if before.when else frozenset()
            return Context(labels, parent.base)
        labels.metrics = (labels.metrics or frozenset()) | (before.metrics or frozenset()) or None
        labels.together = before.together
        if self._topic and before.subjects == self._topic and kind == "prose":
            labels.subjects = before.subjects
        elif labels.subjects is None or None in labels.subjects:
            is_short = before.subjects is None or len(before.subjects) < _LONGEST_LIST
            labels.subjects = either(before.subjects, labels.subjects or WHOLE) if is_short else labels.subjects
        if kind == "prose" or labels.when is None:
            labels.also |= before.also | (labels.when.spans if labels.when and before.when else frozenset())
            labels.when = before.when or labels.when
        direction = parent.direction if kind == "item" else None
        return Context(labels, parent.base, parent.cues, order=parent.order, direction=direction)

    def _next_in_line(self, passage: Passage, parsed: Parsed, context: Context, on_topic: bool) -> Context:
        tokens, kind = passage.tokens, passage.sentence.kind
        about_one = len({token.value for token in own_labels(tokens, "subject") if token.value}) == 1
        owns = any(claim.labels.subjects and None not in claim.labels.subjects for claim in passage.claims)
        after = self.after(parsed, context, firm=about_one and (owns or on_topic or kind == "item" or passage.is_title))
        if not about_one and own_labels(tokens, "period") and (kind != "prose" or passage.is_title):
            firm = self.after(parsed, after, firm=True).labels
            after.labels.when, after.labels.also = firm.when, firm.also if kind == "heading" else after.labels.also
        return after

    def _line(self, line: list[Passage], context: Context) -> tuple[Context, Context]:
        """Returns the context for the next line, and that for the lines under this one."""
        base, loose = context.base, context
        for passage in line:
            tokens, kind = passage.tokens, passage.sentence.kind
            # A sentence that opens with another period may have left the last one's subject.
            if tokens and tokens[0].kind == "period" and kind != "item" and tokens[0].value != context.labels.when:
                context = replace(context, labels=replace(context.labels, subjects=loose.labels.subjects))
            parsed = self.parse(passage.text.text, tokens, context)
            passage.claims = parsed.claims
            on_topic = bool(self._topic) and any(token.value == self._topic for token in own_labels(tokens, "subject"))
            if tokens:
                loose, context = (
                    self.after(parsed, loose, on_topic),
                    self._next_in_line(passage, parsed, context, on_topic),
                )
        below = context if line[-1].sentence.kind != "prose" or line[-1].is_title else loose
        if len(line) == 1 and (direction := _heading_direction(line[0], context)):
            below = replace(context, direction=direction)
        return replace(loose, base=base, cues=frozenset()), below

    def _table(self, rows: list[Passage], context: Context, caption: str) -> None:
        has_header = len(rows) > 1 and not rows[1].text.text.strip("|-: ")
        table = TableReader(self, rows[0].text.text if has_header else None, context, caption)
        for row in rows:
            row.tokens[:], row.claims = table.read(row.text.text, is_header=row is rows[0])

    def _on_its_own(self, passage: Passage, context: Context, needs_labels: bool) -> list[Claim]:
        if not SIGN_OF_A_NUMBER.search(passage.text.text):
            return []
        claims = None if needs_labels else unlabelled_claims(passage.tokens)
        return self.parse(passage.text.text, passage.tokens, context).claims if claims is None else claims

    def read(self, text: str, needs_labels: bool = True) -> list[Passage]:
        """Without `needs_labels`, a claim gets its labels only if they can bear on whether it binds."""
        passages = [Passage(sentence, self.tokens) for sentence in split(text, self.ctx.evidence)]
        # What each depth of heading, paragraph and list has left for the lines under it.
        stack = [(-3, self._asked(passages) if self.ctx.facts else Context())]
        previous, caption = stack[0][1], ""
        listed: frozenset[str | None] = frozenset()
        lines = [list(line) for _, line in groupby(passages, _line_of)]
        for line, following in zip(lines, [*(line[0] for line in lines[1:]), None], strict=False):
            first = line[0].sentence
            if first.kind == "row":
                self._table(line, _captioned(stack[-1][1], following), caption)
            elif not self.ctx.facts:
                # Text is checked on values alone, so nothing need be passed on.
                for passage in line:
                    passage.claims = self._on_its_own(passage, previous, needs_labels)
                continue
            else:
                depth = _DEPTHS.get(first.kind, first.indent)
                while stack[-1][0] >= depth:
                    stack.pop()
                previous, below = self._line(line, self._carried(stack[-1][1], previous, first.kind))
                stack.append((depth, below))
            caption = line[-1].text.text
            # "이 다섯 소재" are those of the table or the list above.
            if first.kind not in ("row", "item"):
                listed = frozenset()
            elif len(listed) < _LONGEST_LIST:
                listed = (
                    listed.union(*(t.value for p in line for t in own_labels(p.tokens, "subject") if t.value)) - WHOLE
                )
            previous.labels.together = listed if len(listed) > 1 else previous.labels.together
        return passages
