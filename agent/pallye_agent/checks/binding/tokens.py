"""Tokenising a sentence into figures, their metrics, subjects and periods, and a few function words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from pallye_agent.checks.binding.dates import Calendar, When
from pallye_agent.checks.binding.figures import SIGN_OF_A_NUMBER, Figure, amount_of, numbers
from pallye_agent.checks.binding.finder import Finder, blanked
from pallye_agent.checks.binding.lexicon import HEDGES, SLOTS, WHOLE, Kind, lexicon, word_finder
from pallye_agent.checks.binding.sentences import BRACKETS, Mark, referred_to
from pallye_agent.checks.binding.sources import CheckContext

PER = ("per_one", "per_hundred")
# 구매 1건당 is 구매당, and 1원당 is a rate: their 1 is no figure.
_PER_ONE = Finder(
    r"[1한하만천](?<![\d,.].)(?<!\d[만억] .)",
    r"(?:(?:[1한] ?(?:건|회|번|명)|하나)(?: ?당|에(?![서는도])|마다| 값|[을를]? [가-힣]{1,3}는 ?(?:데|비용))"
    r"|(?P<hundred>100 ?(?:건|회|번|명))(?: ?중|에|당| 가운데)"
    r"|(?P<money>(?:1?만|1?천|1,?000|100|1)(?= ?원(?: ?당|을 [쓰써쓸]))|1) ?(?:원|달러)"
    r"(?: ?당|에|으?로|[이가](?= )|[을를]? (?=[쓰써쓸])))(?: 드는| 든| 쓴| 쓰는| 들어간)?",
)
_AND = re.compile(r"(?:세|안)?[’'\"”]? ?(?:와|과|이?랑|하고|및|그리고|,|·|/|&|\+|vs\.?|대|이나|나|→|->) ?[‘'\"“]?")
_ADJOINS = re.compile(r"[ ‘’'\"“”_]*(?:의|인|중|안|세|소재|광고)?[ ‘’'\"“”]*")
_FIRMNESS = {"name": 0, "per_one": 0, "per_hundred": 0, "some": 2}
_BEFORE_A_UNIT = ("(", "단위: ", "단위 ", "단위:")
_MOST_RANGES = 8


@dataclass(slots=True)
class Token:
    kind: Kind
    start: int
    end: int
    # A label's metrics, subjects or `When`; None for a word such as 소재, which is any subject. Else a figure or roles.
    value: Any = None
    role: str = ""
    # The text between this and the next token.
    gap: str = ""
    # How many brackets it stands in.
    depth: int = 0
    # For a list such as "A와 B": each one.
    members: list["Token"] = field(default_factory=list)
    # Whether it names what something is compared with, as in 전주보다.
    is_base: bool = False
    mark: Mark | None = None
    # The 10,000 of 1만 원당.
    per: float = 1


def _hidden(text: str, tokens: list[Token]) -> str:
    return blanked(text, [(token.start, token.end) for token in tokens])


def _is_listed(before: list[Token], token: Token, text: str) -> bool:
    """Whether `token` continues a list of labels. In "53만 원 지출, 전환 0건" the comma only parts two statements."""
    link = _AND.fullmatch(text, before[-1].end, token.start)
    ends_one = len(before) > 1 and before[-2].kind == "figure" and before[-2].end + 1 == before[-1].start
    return bool(link and not (ends_one and "," in link[0]))


class Tokeniser:
    def __init__(self, ctx: CheckContext, calendar: Calendar) -> None:
        self._ctx, self._calendar, self._glossary = ctx, calendar, ctx.glossary
        self.lexicon = lexicon(ctx.glossary)
        self._word_finder = word_finder(ctx.glossary, ctx.metrics.difference(ctx.glossary.metrics))

    def _references(self, text: str) -> list[Token]:
        found = []
        for match in BRACKETS.finditer(text):
            cited, mark = referred_to([match[1]], self._ctx.evidence)
            if cited or mark:
                found.append(Token("reference", match.start(), match.end(), bool(cited), mark=mark))
        return found

    def _subjects(self, text: str) -> list[Token]:
        found = []
        for start, end, subjects, is_clear in self._ctx.names.found_in(text):
            # A keyword may have the product's own name, which then means either.
            if named := subjects - {self._ctx.title}:
                either = WHOLE if (named != subjects and end - start > 1) or self._ctx.is_whole(named) else frozenset()
                found.append(Token("subject", start, end, named | either, "name" if is_clear else "part"))
        return found

    def _dates(self, text: str) -> list[Token]:
        found = []
        for start, end, when in self._calendar.dates_in(text):
            counts = text[start : end - 1].isdigit() and self.lexicon.counted.search(text, max(0, start - 5), start)
            found.append(Token("period", start, end, when, "counted" if counts else ""))
        return found

    def _per_one(self, text: str) -> list[Token]:
        found, ratios = [], self._glossary.ratios
        for match in _PER_ONE.find(text):
            role = "per_hundred" if match["hundred"] else "per_one"
            per_spend = frozenset(key for key, (_, bottom) in ratios.items() if bottom == "spend")
            metrics = per_spend if match["money"] else frozenset(ratios) - per_spend
            found.append(Token("metric", *match.span(), metrics, role, per=amount_of(match["money"] or "1")[0]))
        return found

    def _words(self, text: str) -> list[Token]:
        found, lowered = [], text.lower()
        for start, end, (kind, value, role) in self._word_finder.find(lowered if len(lowered) == len(text) else text):
            if kind == "period":
                value = self._calendar.word(value[0]) if len(value) == 1 else _either(map(self._calendar.word, value))
            found.append(Token(kind, start, end, value, role))
        return found

    def _hedge(self, figure: Figure, text: str) -> None:
        if after := self.lexicon.hedge_after.match(text, figure.end):
            figure.hedge = next(role for role in HEDGES if after[role])
        elif figure.hedge == "exact" and self.lexicon.hedge_before.search(text, figure.start - 4, figure.start):
            figure.hedge = "about"

    def _figures(self, text: str, original: str) -> list[Token]:
        found, before = [], None
        for figure in numbers(text):
            # A header's unit, as in 광고비(만 원), is no figure.
            if not (figure.text[0] in "천백만억" and original.endswith(_BEFORE_A_UNIT, 0, figure.start)):
                self._hedge(figure, original)
                if figure.ranged and before and before.ranged and "about" in (figure.hedge, before.hedge):
                    figure.hedge = before.hedge = "about"
                found.append(Token("figure", figure.start, figure.end, figure))
            before = figure
        return found

    def _scan(self, text: str) -> list[Token]:
        """Return the tokens in order. Names are found first, as they may hold dates, numbers and glossary words."""
        original, found = text, []
        if "[" in text:
            text = _hidden(text, found := self._references(text))
        if bases := self._ctx.bases:
            text = blanked(text, [match.span() for match in bases.finditer(text)])
        for finder in (self._subjects, self._dates, self._per_one):
            if more := finder(text):
                found += more
                text = _hidden(text, more)
        words = self._words(text)
        if SIGN_OF_A_NUMBER.search(text):
            text = blanked(text, [(word.start, word.end) for word in words if word.kind != "direction"])
            found += self._figures(text, original)
        found += words
        found.sort(key=lambda token: (token.start, -token.end))
        apart, end = [], 0
        for token in found:
            if token.start >= end:
                apart.append(token)
            end = token.end
        return apart

    def _merged(self, first: Token, second: Token) -> Any:
        """The value of two labels of one kind that stand together, or None if they stay apart."""
        if first.kind == "period":
            return self._calendar.narrowed(first.value, second.value)
        if first.kind == "metric":
            if second.role in PER:
                ratios = ((key, self._glossary.entry(key).ratio) for key in second.value)
                return frozenset(key for key, ratio in ratios if ratio and ratio[1] in first.value) or second.value
            if first.role in PER:
                ratios = ((key, self._glossary.entry(key).ratio) for key in first.value)
                return frozenset(key for key, ratio in ratios if ratio and ratio[0] in second.value) or first.value
            # In "천 회당 비용" the second only says what the first is made of.
            tops = {entry.ratio[0] for entry in map(self._glossary.entry, first.value) if entry.ratio}
            return (first.value & second.value) or (first.value if tops & second.value else second.value)
        if second.role == "several" and first.value and len(first.value) == 1:
            return None
        if first.value is None or second.value is None:
            # "토너패드 키워드" is the keyword, even if the product has that name too.
            named = first.value or second.value
            return named if not named or self._ctx.is_whole(named) else named - WHOLE or named
        if first.value == WHOLE or second.value == WHOLE:
            both = first.value | second.value
            return both if first.role == "part" or self._ctx.is_whole(both) else both - WHOLE or WHOLE
        return (first.value & second.value) or first.value | second.value

    def _joined(self, tokens: list[Token], text: str) -> list[Token]:
        """Merge adjacent labels of one kind, as in 지난주(5월 11일~17일), 구매 전환율 and the list "A와 B"."""
        joined, index = tokens[:1], 1
        while index < len(tokens):
            token, last = tokens[index], joined[-1]
            glossed = token.kind == "open" and [t.kind for t in tokens[index + 1 : index + 3]] == [last.kind, "close"]
            inner = tokens[index + 1] if glossed else token
            is_alike = inner.kind == last.kind and last.kind in SLOTS
            if is_alike and _ADJOINS.fullmatch(text, last.end, token.start):
                target = last.members[-1] if last.members else last
                if not (inner.role == "some" and target.role == "whole"):
                    target.value = self._merged(target, inner)
                if inner.role == target.role == "part" and target.value and len(target.value) == 1:
                    target.role = "name"
                target.role = min(inner.role, target.role, key=lambda role: _FIRMNESS.get(role, 1))
                target.per = max(target.per, inner.per)
                index += 2 if glossed else 0
                target.end = last.end = tokens[index].end
            elif token.kind == "arrow" and last.kind == "period" == (tokens[index + 1 : index + 2] or [token])[0].kind:
                pass
            elif is_alike and not glossed and _is_listed(joined, token, text):
                last.members = last.members or [Token(last.kind, last.start, last.end, last.value, last.role)]
                last.members.append(token)
                last.end = token.end
            else:
                joined.append(token)
            index += 1
        for token in joined:
            if token.members:
                token.value = union(token.members)
                if token.kind == "period":
                    days = (self._calendar.within(member.value.days) for member in token.members[:_MOST_RANGES])
                    token.value = replace(token.value, spans=token.value.spans.union(*days))
                if token.kind == "subject" and token.value and self._ctx.is_whole(token.value):
                    token.value |= WHOLE
        return joined

    def read(self, text: str) -> list[Token]:
        tokens, depth, end = self._joined(self._scan(text), text), 0, len(text)
        for token in reversed(tokens):
            token.gap, end = text[token.end : end], token.start
        for token in tokens if "(" in text else ():
            token.depth = depth = max(0, depth - (token.kind == "close"))
            depth += token.kind == "open"
        return tokens


def _either(periods: Iterable[When]) -> When:
    whens = list(periods)
    shift = next((when.shift for when in whens if when.shift is not None), None)
    return When(frozenset().union(*(w.spans for w in whens)), None, all(w.future for w in whens), shift)


def union(labels: list[Token]) -> Any:
    """Return the union of the values of these labels, which are all of one kind."""
    values = [label.value for label in labels]
    if labels[0].kind == "period":
        return _either(values)
    return None if None in values else frozenset().union(*values)
