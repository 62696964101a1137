"""A whole text as claims: what headings, lists, tables and earlier sentences pass on to a figure."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from pallye_agent.binding.claims import Claim, Context, Labels, SentenceReader
from pallye_agent.binding.dates import CURRENT, When
from pallye_agent.binding.figures import UNIT, amount_of, unit_spelled
from pallye_agent.binding.grounds import Grounds
from pallye_agent.binding.sentences import Sentence, split
from pallye_agent.binding.tokens import WHOLE, Token, Tokeniser, union
from pallye_agent.text import Normalised

_CELL = re.compile(r"(?<=\|)(?:\\\||[^|])+")
_HEADER_UNIT = re.compile(rf"(?:[(:]|단위) ?([천백만억]{{0,2}}) ?({UNIT}) ?[),]")
_WEEKDAY = re.compile(r"^\s*([월화수목금토일])\s*$")
_HEADING_DEPTH, _PROSE_DEPTH = -2, -1
_LONGEST_TITLE_WORDS = 3
_LONGEST_LIST = 50
_QUESTION_READ, _SHORT_QUESTION = 400, 60


@dataclass(slots=True)
class Passage:
    """A sentence or a table's row, read."""

    sentence: Sentence
    text: Normalised
    tokens: list[Token]
    claims: list[Claim]

    def span_of(self, token: Token) -> tuple[int, int]:
        """Where a token stands in the whole text."""
        start, end = self.text.original_span(token.start, token.end)
        offset = self.sentence.start + self.sentence.words_at
        return offset + start, offset + end

    def tokens_before(self, token: Token) -> list[Token]:
        end = bisect_left(self.tokens, token.start, key=lambda each: each.start)
        return self.tokens[max(0, end - 8) : end]


def _labels(tokens: list[Token], kind: str) -> list[Token]:
    return [token for token in tokens if token.kind == kind and not token.is_base]


class Reader:
    def __init__(self, grounds: Grounds, running: bool = False) -> None:
        self._grounds, self._calendar = grounds, grounds.calendar(running)
        self._tokeniser = Tokeniser(grounds, self._calendar)
        # Whether, with no date given, the text may take the latest period for the current one.
        self.may_be_running = False
        self.asked_of_future = False
        # The one subject that both the question and the text name, if there is just one.
        self._topic: object = None

    def _tokens(self, text: str) -> list[Token]:
        tokens = self._tokeniser.read(text)
        self.may_be_running |= self._calendar.guessed and any(token.role in CURRENT for token in tokens)
        return tokens

    def _read(self, text: str, tokens: list[Token], context: Context) -> tuple[list[Claim], SentenceReader]:
        reader = SentenceReader(text, tokens, context, self._grounds, self._calendar)
        claims = reader.read()
        self.may_be_running |= self._calendar.guessed and any(t.is_base and t.role.startswith("last_") for t in tokens)
        return claims, reader

    def _left_by(self, tokens: list[Token], reader: SentenceReader, context: Context, firm: bool, in_table: bool = False) -> Context:
        """The context after a sentence. With `firm`, a subject that it names alone replaces the one in force."""
        labels = replace(context.labels)
        metrics, subjects = [t for t in tokens if t.kind == "metric"], _labels(tokens, "subject")
        if metrics:
            labels.metrics = union(metrics)
        if subjects:
            named = [token for token in subjects if token.value is not None] or subjects
            # A word such as 소재 passes on the subject that it stood for, or none.
            found = union(named) or (list(reader.claims.values())[-1].labels.subjects if reader.claims else None)
            found = found or (None if in_table else labels.subjects)
            if firm and all(token.depth == 0 or not reader.claims for token in named):
                labels.subjects = found
            else:
                labels.subjects = None if found is None else found | (labels.subjects or WHOLE)
            labels.together = (found or labels.together) - WHOLE
        whens: list[When] = []
        for token in _labels(tokens, "period"):
            whens.append(reader.resolved(token.value, whens))
        if whens := [when for when in whens if when.spans or (firm and not when.vague and not when.future)]:
            exact = [when for when in whens if not when.future and (not when.vague or (firm and when.days))]
            main = next((when for when in exact if when.shift is None), exact[0] if exact and firm else None)
            others = frozenset().union(*(when.spans for when in whens))
            # A sentence with no figure may only be saying what the period in force is compared with.
            others |= labels.when.spans if labels.when and not reader.claims and main and main is not whens[0] else frozenset()
            labels.when, labels.also = (main, others) if main else (labels.when, labels.also | others)
            labels.also = labels.also - labels.when.spans if labels.when else labels.also
        cues = frozenset().union(*(token.value for token in tokens if token.kind == "cue"))
        listed = (member for token in subjects for member in token.members or [token])
        order = tuple({token.value: token for token in listed if token.value}.values())
        base = reader.scope.base and replace(reader.scope.base, figure=None)
        return Context(labels, base, cues | context.cues, order=order or context.order)

    def _asked(self, named: set[object]) -> Context:
        """A question's metric, subject and period hold until the answer names its own."""
        context = Context()
        for words in self._grounds.user_words[-2:] if self._grounds.facts else ():
            text = Normalised(words[-_QUESTION_READ:].replace("\n", " ")).text
            tokens = self._tokens(text)
            reader = self._read(text, tokens, context)[1]
            self.asked_of_future |= any(token.kind == "period" and token.value.future for token in tokens)
            subjects = [token for token in tokens if token.kind == "subject"]
            for token in subjects:
                token.is_base = False
            asked = {token.value for token in subjects if token.value}
            self._topic = min(asked) if len(asked) == 1 and named <= asked and len(text) < _SHORT_QUESTION else None
            firm = bool(self._topic) and not named and len(subjects) == 1
            after = self._left_by(tokens, reader, Context(), firm).labels
            # Of several subjects in a question, the answer has to say which it means.
            after.subjects = after.subjects if len(asked) == 1 and not any(t.members for t in subjects) else Labels().subjects
            if after.when and not after.when.spans and not after.when.days:
                after.when = None
            labels = context.labels
            after.metrics, after.when = after.metrics or labels.metrics, after.when or labels.when
            context = Context(after if subjects else replace(after, subjects=_or_whole(labels)), reader.scope.base)
        return context

    def _cells(self, row: Passage) -> list[tuple[int, str, list[Token]]]:
        return [(cell.start(), cell[0], self._tokens(_WEEKDAY.sub(r"\1요일", cell[0]))) for cell in _CELL.finditer(row.text.text)]

    def _with(self, context: Context, text: str, tokens: list[Token]) -> Context:
        after = self._left_by(tokens, self._read(text, tokens, context)[1], context, firm=True, in_table=True)
        if context.labels.when and after.labels.when and after.labels.when.vague and not after.labels.when.days:
            after.labels.when = self._calendar.narrowed(context.labels.when, after.labels.when)
        for token in _labels(tokens, "period"):
            if token.value.vague and token.value.spans and token.value.shift is None:
                after.labels.when, after.labels.also = token.value, frozenset()
            elif not token.value.spans and token.value.days:
                # A table may name a week by its first day.
                week = self._calendar.starting([token.value.days.start] if token.value.days.days == 1 else [])
                after.labels.when, after.labels.also = week if week.spans else token.value, frozenset()
        if any(token.kind == "direction" for token in tokens):
            after.cues |= {"difference"}
        return after

    def _table(self, rows: list[Passage], context: Context, caption: str) -> None:
        """A cell is read under its row's labels and its column's header."""
        header = self._cells(rows[0])
        has_header = len(rows) > 1 and not rows[1].text.text.strip("|-: ")
        outer = replace(context, cues=context.cues - {"goal", "forecast", "daily"})
        if has_header and header and not _WEEKDAY.search(header[0][1]):
            outer = self._with(outer, header[0][1], [token for token in header[0][2] if token.value])
        leading: tuple[int, str, list[Token]] = (0, "", [])
        for row in rows:
            in_row, row_text = outer, ""
            cells = header if row is rows[0] else self._cells(row)
            # An empty first cell goes on with the one above it.
            leading = cells[0] if cells and (cells[0][1].strip() or row is rows[0]) else leading
            for _, text, tokens in [leading, *cells[1:]]:
                if not _has_figure(tokens) and (not row_text or _only_labels(tokens)):
                    in_row, row_text = self._with(in_row, text, tokens), row_text + (text if tokens else "")
            for column, (start, text, tokens) in enumerate(cells):
                _, title, titled = header[column] if has_header and column < len(header) and row is not rows[0] else (0, "", [])
                if any(token.kind == "figure" for token in tokens):
                    cell = self._with(in_row, title, [t for t in titled if t.kind != "subject" or t.value])
                    labelled = any(t.kind in ("metric", "period", "cue", "than") or (t.kind == "subject" and t.value) for t in titled)
                    cell.is_cell = labelled or (column > 0 and in_row.labels.metrics != outer.labels.metrics)
                    is_money = any(self._grounds.units.get(metric, "").isupper() for metric in cell.labels.metrics or ())
                    in_caption = _HEADER_UNIT.search(caption) if is_money else None
                    _give_unit(tokens, _HEADER_UNIT.search(title) or _HEADER_UNIT.search(row_text) or in_caption)
                    row.claims += self._read(text, tokens, cell)[0]
                row.tokens += [replace(t, start=t.start + start, end=t.end + start) for t in tokens if t.kind != "figure"]
                for token in tokens:
                    if token.kind == "figure":
                        token.start, token.end = token.start + start, token.end + start

    def read(self, text: str) -> Iterator[Passage]:
        passages = []
        for sentence in split(text, self._grounds.evidence):
            plain = Normalised(sentence.original[sentence.words_at :])
            passages.append(Passage(sentence, plain, [] if sentence.kind == "row" else self._tokens(plain.text), []))
        named = {t.value for p in passages for t in p.tokens if t.kind == "subject" and t.value}
        named |= {None for passage in passages if passage.sentence.kind == "row"}
        # What each depth of heading, paragraph and list has left for the lines under it.
        stack = [(_HEADING_DEPTH - 1, self._asked(named))]
        previous, caption, listed = stack[0][1], "", set[str | None]()
        lines = [list(line) for _, line in groupby(passages, lambda p: -1 if p.sentence.kind == "row" else p.sentence.line)]
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            first = line[0].sentence
            if first.kind == "row":
                self._table(line, self._captioned(stack[-1][1], following), caption)
            else:
                depth = {"heading": _HEADING_DEPTH, "prose": _PROSE_DEPTH}.get(first.kind, first.indent)
                while stack[-1][0] >= depth:
                    stack.pop()
                previous, below = self._line(line, _carried(stack[-1][1], previous, first.kind, self._topic))
                stack.append((depth, below))
            caption = line[-1].text.text
            # "이 다섯 소재" are those of the table or the list above.
            here = {s for p in line for t in _labels(p.tokens, "subject") for s in t.value or () if s}
            listed = (listed | here if len(listed) < _LONGEST_LIST else listed) if first.kind in ("row", "item") else set()
            previous.labels.together = frozenset(listed) if len(listed) > 1 else previous.labels.together
            yield from line

    def _captioned(self, context: Context, following: list[Passage] | None) -> Context:
        """A line under a table may give its period."""
        if not following or any(_has_figure(passage.tokens) for passage in following[:1]):
            return context
        periods = [t for t in _labels(following[0].tokens, "period") if t.value.spans and not t.value.future]
        if len(periods) != 1 or periods[0].value.vague:
            return context
        when = context.labels.when
        also = context.labels.also | (when.spans if when and "기준" not in periods[0].gap else frozenset())
        return replace(context, labels=replace(context.labels, when=periods[0].value, also=also))

    def _line(self, line: list[Passage], context: Context) -> tuple[Context, Context]:
        """Returns the context for the next line, and that for the lines under this one."""
        outer, loose = context, context
        for passage in line:
            tokens = passage.tokens
            # A sentence that opens with another period may have left the last one's subject.
            if tokens and tokens[0].kind == "period" and passage.sentence.kind != "item" and tokens[0].value != context.labels.when:
                context = replace(context, labels=replace(context.labels, subjects=loose.labels.subjects))
            passage.claims, reader = self._read(passage.text.text, tokens, context)
            about_one = len({token.value for token in _labels(tokens, "subject") if token.value}) == 1
            is_title = not any(t.kind == "direction" for t in tokens) and (
                sum(len(t.gap.split(" ")[1:-1]) for t in tokens) < _LONGEST_TITLE_WORDS and (passage.claims or _is_titled(passage))
            )
            owns = any(claim.labels.subjects and None not in claim.labels.subjects for claim in passage.claims)
            on_topic = bool(self._topic) and any(token.value == self._topic for token in _labels(tokens, "subject"))
            loose = self._left_by(tokens, reader, loose, firm=on_topic)
            context = self._left_by(tokens, reader, context, firm=about_one and (bool(is_title) or owns or on_topic or passage.sentence.kind == "item"))
            if not about_one and _labels(tokens, "period") and (is_title or passage.sentence.kind != "prose"):
                context.labels.when = self._left_by(tokens, reader, context, firm=True).labels.when
            below = context if is_title or passage.sentence.kind != "prose" else loose
        loose.base, loose.cues = outer.base, frozenset()
        return loose, below


def _is_titled(passage: Passage) -> bool:
    """Whether a line with no figure gives a title, as in "릴스의 지난주 성과입니다", and makes no statement."""
    return not any(token.kind == "subject" and token.gap.strip("’' ")[:1] in tuple("이가을를입") for token in passage.tokens)


def _or_whole(labels: Labels) -> frozenset[str | None] | None:
    return None if labels.subjects is None else labels.subjects | WHOLE


def _carried(parent: Context, previous: Context, kind: str, topic: object) -> Context:
    """A line keeps its parent's labels, and may also go on with those of the line before it."""
    labels, before = replace(parent.labels), previous.labels
    if kind == "heading":
        labels.when = labels.when or before.when
        labels.also |= before.when.spans if before.when else frozenset()
        return Context(labels, parent.base)
    labels.metrics = (labels.metrics or frozenset()) | (before.metrics or frozenset()) or None
    labels.together = before.together
    if topic and before.subjects == topic and kind == "prose":
        labels.subjects = before.subjects
    elif labels.subjects is None or None in labels.subjects:
        labels.subjects = before.subjects and before.subjects | (labels.subjects or WHOLE)
    if kind == "prose" or labels.when is None:
        labels.also |= before.also | (labels.when.spans if labels.when and before.when and kind == "prose" else frozenset())
        labels.when = before.when or labels.when
    return Context(labels, parent.base, parent.cues, order=parent.order)


def _has_figure(tokens: list[Token]) -> bool:
    """Ranks and tallies, such as the 5개 of "소재 5개", do not count."""
    figures = (token.value for token in tokens if token.kind == "figure")
    return any(f.unit != "other" and not f.is_plain_integer and not f.text.endswith("개") for f in figures)


def _only_labels(tokens: list[Token]) -> bool:
    """Whether a cell names its row, and is no remark on it."""
    return all(token.kind in ("metric", "subject", "period", "open", "close") and len(token.gap.strip()) < 3 for token in tokens) and (
        not tokens or tokens[0].start < 3
    )


def _give_unit(tokens: list[Token], unit: re.Match[str] | None) -> None:
    for figure in (token.value for token in tokens if unit and token.kind == "figure" and token.value.unit == "bare"):
        assert unit
        factor = amount_of(unit[1])[0] if unit[1] else 1
        figure.value, figure.step, figure.unit = figure.value * factor, figure.step * factor, unit_spelled(unit[2])
