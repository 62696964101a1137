"""Tokenising a sentence into figures, their metrics, subjects and periods, and a few function words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal

from pallye_agent.checks.binding.dates import Calendar, When
from pallye_agent.checks.binding.figures import Figure, Hedge, amount_of, numbers
from pallye_agent.checks.binding.glossary import Glossary, any_of
from pallye_agent.checks.binding.sentences import BRACKETS, MARKS, Mark, bracketed
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.checks.binding.subjects import PARTICLE
from pallye_agent.contracts.facts import LESS_VAT, WITH_VAT
from pallye_agent.contracts.text import squeezed

Slot = Literal["metric", "subject", "period"]
SLOTS: tuple[Slot, ...] = ("metric", "subject", "period")
Kind = Literal[Slot, "figure", "direction", "than", "cue", "arrow", "open", "close", "reference"]
WHOLE: frozenset[str | None] = frozenset({None})

PER = ("per_one", "per_hundred")
_SUBJECT_ROLES = frozenset({"whole", "some", "several", "others", "former", "latter"})
_DIRECTIONS = frozenset({"up", "down", "improved", "worsened", "higher", "lower", "better", "worse", "raised", "cut"})
_CUES = frozenset(
    {"without", "each", "difference", "share", "contribution", "total", "throughout", "daily", "average", "goal"}
    | {"bound", "least", "most", "forecast", "attributed", "worked"}
)
_HEDGES: tuple[Hedge, ...] = ("just_over", "under", "over", "near", "about")
_PUNCTUATION: dict[str, Kind] = {"(": "open", ")": "close"}
# 구매 1건당 is 구매당, and 1원당 is a rate: their 1 is no figure.
_PER_ONE = re.compile(
    r"(?<![\d,.])(?<!\d[만억] )"
    r"(?:(?:[1한] ?(?:건|회|번|명)|하나)(?: ?당|에(?![서는도])|마다| 값|[을를]? [가-힣]{1,3}는 ?(?:데|비용))"
    r"|(?P<hundred>100 ?(?:건|회|번|명))(?: ?중|에|당| 가운데)"
    r"|(?P<money>(?:1?만|1?천|1,?000|100|1)(?= ?원(?: ?당|을 [쓰써쓸]))|1) ?(?:원|달러)"
    r"(?: ?당|에|으?로|[이가](?= )|[을를]? (?=[쓰써쓸])))(?: 드는| 든| 쓴| 쓰는| 들어간)?"
)
_AND = re.compile(r"(?:세|안)?[’'\"”]? ?(?:와|과|이?랑|하고|및|그리고|,|·|/|&|\+|vs\.?|대|이나|나|→|->) ?[‘'\"“]?")
_ADJOINS = re.compile(r"[ ‘’'\"“”_]*(?:의|인|중|안|세|소재|광고)?[ ‘’'\"“”]*")
_FIRMNESS = {"name": 0, "per_one": 0, "per_hundred": 0, "some": 2}
# The syllables that end in ㄴ, as a verb does when it describes the noun after it.
ADNOMINAL = f"[{''.join(map(chr, range(0xAC04, 0xD7A4, 28)))}]"
_MOST_RANGES = 8
_HIDDEN = "\0"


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


class Lexicon:
    """The regular expressions compiled from a glossary."""

    def __init__(self, glossary: Glossary, metrics: frozenset[str]) -> None:
        # Another agent's metric that the glossary lacks goes by its own name.
        self.named = {squeezed(metric): frozenset({metric}) for metric in metrics} | glossary.named
        # What each word means, but for periods, which depend on the day.
        self.meanings: dict[str, Token] = {}
        self.glued = re.compile(any_of([*self.named, *glossary.roles]))
        self.starts = re.compile(
            rf"(?:(?<![가-힣a-z])|(?<=[가-힣])(?=[a-z]))(?={self.glued.pattern}).|{glossary.pattern('than')}|[()→⇒]|-+>|=>"
        )
        self.verb = re.compile(
            rf"[가-힣]{{0,3}}?(?: (?:더|덜|정도|가까이|넘게|가량|모두|전부|다)[가-힣]?)?"
            rf" ?({any_of(glossary.verbs)})(?![져졌진])"
        )
        hedges = "|".join(f"(?P<{role}>{glossary.pattern(role)})" for role in _HEDGES)
        self.hedge_after = re.compile(
            rf"(?: ?선)?(?:[이가을를은는도에] |에[는도] | |)(?:{hedges})(?!(?<=대)비)(?<! 대)"
        )
        self.hedge_before = re.compile(rf"(?<![가-힣]){glossary.pattern('about')} ?$")
        self.denied = re.compile(
            rf"[가-힣]{{0,5}}(?: [게건것][은이]?)? ?{glossary.pattern('denied')}"
            rf"| ?[가-힣]{{0,4}}(?<=[다라])고[는도]? (?:[가-힣]+ ){{0,3}}{glossary.pattern('doubted')}"
            rf"|[가-힣]?(?<={ADNOMINAL}) [가-힣]{{1,2}}[은는이가도] (?:[가-힣]{{2}} )?(?:없|보이지 않)"
        )
        self.supposed = re.compile(glossary.pattern("supposed"))
        self.vat = {
            WITH_VAT: re.compile(glossary.pattern("with_vat")),
            LESS_VAT: re.compile(glossary.pattern("less_vat")),
        }
        self.counted = re.compile(rf"{glossary.pattern('counted')} $")
        self.meets = re.compile(rf"(?<!의 )(?<![가-힣]){glossary.pattern('meets')}")
        self.first = re.compile(glossary.pattern("first"))
        self.passes = re.compile(
            rf"\)?[을를에] (?:[가-힣\d]{{1,3}} ){{0,3}}?"
            rf"(?:(?P<over>{glossary.pattern('exceeds')})|{glossary.pattern('falls_short')})"
        )
        self.superlative = re.compile(rf"{glossary.pattern('superlative')} $")
        self.certain = re.compile(rf" ?{glossary.pattern('certain')}")
        self.thing_before = re.compile(rf"(?<![가-힣]){glossary.pattern('things')}[을를에]? ?$")


@lru_cache(maxsize=16)
def _lexicon(glossary: Glossary, metrics: frozenset[str]) -> Lexicon:
    return Lexicon(glossary, metrics)


def lexicon(ctx: CheckContext) -> Lexicon:
    return _lexicon(ctx.glossary, ctx.metrics.difference(ctx.glossary.metrics))


def _hidden(text: str, tokens: list[Token]) -> str:
    if not tokens:
        return text
    pieces, done = [], 0
    for token in tokens:
        pieces += [text[done : token.start], _HIDDEN * (token.end - token.start)]
        done = token.end
    return "".join([*pieces, text[done:]])


def _is_listed(before: list[Token], token: Token, text: str) -> bool:
    """Whether `token` continues a list of labels. In "53만 원 지출, 전환 0건" the comma only parts two statements."""
    link = _AND.fullmatch(text, before[-1].end, token.start)
    ends_one = len(before) > 1 and before[-2].kind == "figure" and before[-2].end + 1 == before[-1].start
    return bool(link and not (ends_one and "," in link[0]))


class Tokeniser:
    def __init__(self, ctx: CheckContext, calendar: Calendar) -> None:
        self._ctx, self._calendar, self._glossary = ctx, calendar, ctx.glossary
        self.lexicon, self._periods = lexicon(ctx), dict[str, Token]()

    def _references(self, text: str) -> Iterator[Token]:
        for match in BRACKETS.finditer(text):
            if names := bracketed(match[1], self._ctx.evidence):
                mark = next((mark for mark in MARKS if mark in names), None)
                yield Token("reference", *match.span(), any(name not in MARKS for name in names), mark=mark)

    def _word(self, start: int, end: int, word: str) -> Token:
        if not (known := self.lexicon.meanings.get(word) or self._periods.get(word)):
            known = self._meaning(word)
            (self._periods if known.kind == "period" else self.lexicon.meanings)[word] = known
        return Token(known.kind, start, end, known.value, known.role)

    def _meaning(self, word: str) -> Token:
        if metrics := self.lexicon.named.get(word):
            return Token("metric", 0, 0, metrics)
        roles = self._glossary.roles[word]
        if named := roles & _SUBJECT_ROLES:
            return Token("subject", 0, 0, WHOLE if "whole" in named else None, min(named))
        if named := roles & _DIRECTIONS:
            return Token("direction", 0, 0, role=min(named))
        if "than" in roles or roles <= _CUES:
            return Token("than" if "than" in roles else "cue", 0, 0, roles)
        whens = [Token("period", 0, 0, self._calendar.word(role)) for role in sorted(roles - {"against"})]
        when = union(whens) if len(whens) > 1 else whens[0].value
        return Token("period", 0, 0, when, "against" if "against" in roles else min(roles))

    def _word_at(self, text: str, start: int) -> Token | None:
        """Return the longest glossary word at `start`. A name must end at a particle or a word; a stem need not."""
        limit, words = len(text), self.lexicon.glued
        # The 이 of "(12%)이 전주보다" is a particle, and begins no 이전 주.
        stands_apart = start and text[start - 1] != " " and text[start + 1 : start + 2] == " "
        while match := words.match(text, start, limit):
            token, end = self._word(start, match.end(), match[0].replace(" ", "")), match.end()
            following = text[end : end + 1]
            if stands_apart and token.kind != "than" and PARTICLE.match(text, start):
                return None
            if token.kind not in SLOTS and " " not in match[0] and not match[0].isascii():
                return token
            if not following.isalpha() or following.isascii() != match[0][-1].isascii():
                return token
            if token.kind in ("direction", "than") or PARTICLE.match(following) or words.match(text, end):
                return None if following.isascii() else token
            limit = end - 1
        return None

    def _words(self, text: str) -> Iterator[Token]:
        done = 0
        for match in self.lexicon.starts.finditer(text):
            if (start := match.start()) < done:
                continue
            if match[0][-1] in "()→⇒>":
                yield Token(_PUNCTUATION.get(match[0], "arrow"), start, match.end())
            elif not (match[0] in "0123456789천" and start and text[start - 1] in "0123456789,."):
                while token := self._word_at(text, start):
                    yield token
                    start = done = token.end

    def _hedge(self, figure: Figure, text: str) -> None:
        if after := self.lexicon.hedge_after.match(text, figure.end):
            figure.hedge = next(role for role in _HEDGES if after[role])
        elif figure.hedge == "exact" and self.lexicon.hedge_before.search(text, max(0, figure.start - 4), figure.start):
            figure.hedge = "about"

    def _per_one(self, text: str) -> Iterator[Token]:
        ratios = self._glossary.ratios
        for match in _PER_ONE.finditer(text):
            role = "per_hundred" if match["hundred"] else "per_one"
            per_spend = frozenset(key for key, (_, bottom) in ratios.items() if bottom == "spend")
            metrics = per_spend if match["money"] else frozenset(ratios) - per_spend
            yield Token("metric", *match.span(), metrics, role, per=amount_of(match["money"] or "1")[0])

    def _scan(self, text: str) -> list[Token]:
        """Return the tokens in order. Names are found first, as they may hold dates, numbers and glossary words."""
        original, found = text, list(self._references(text)) if "[" in text else []
        text = _hidden(text, found)
        if bases := self._ctx.bases:
            text = bases.sub(lambda match: _HIDDEN * len(match[0]), text)
        for finder in (self._subjects, self._dates, self._per_one):
            found += (more := list(finder(text)))
            text = _hidden(text, more)
        words = list(self._words(text.lower() if len(text.lower()) == len(text) else text))
        figures = numbers(_hidden(text, [word for word in words if word.kind != "direction"]))
        for before, figure in zip([None, *figures], figures, strict=False):
            # A header's unit, as in 광고비(만 원).
            if figure.text[0] in "천백만억" and text.endswith(("(", "단위: ", "단위 ", "단위:"), 0, figure.start):
                continue
            self._hedge(figure, original)
            if before and figure.ranged and before.ranged and "about" in (figure.hedge, before.hedge):
                figure.hedge = before.hedge = "about"
            found.append(Token("figure", figure.start, figure.end, figure))
        found = sorted(found + words, key=lambda token: (token.start, -token.end))
        return [
            token
            for before, token in zip([None, *found], found, strict=False)
            if not before or token.start >= before.end
        ]

    def _subjects(self, text: str) -> Iterator[Token]:
        for start, end, subjects, is_clear in self._ctx.names.found_in(text):
            # A keyword may have the product's own name, which then means either.
            if named := subjects - {self._ctx.title}:
                either = WHOLE if (named != subjects and end - start > 1) or self._ctx.is_whole(named) else frozenset()
                yield Token("subject", start, end, named | either, "name" if is_clear else "part")

    def _dates(self, text: str) -> Iterator[Token]:
        for start, end, when in self._calendar.dates_in(text):
            counts = self.lexicon.counted.search(text, max(0, start - 5), start) and text[start : end - 1].isdigit()
            yield Token("period", start, end, when, "counted" if counts else "")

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
        joined: list[Token] = []
        index = 0
        while index < len(tokens):
            token, last = tokens[index], joined[-1] if joined else None
            glossed = token.kind == "open" and [t.kind for t in tokens[index + 1 : index + 3]] == [
                last and last.kind,
                "close",
            ]
            inner = tokens[index + 1] if glossed else token
            if (
                last
                and last.kind in SLOTS
                and inner.kind == last.kind
                and _ADJOINS.fullmatch(text, last.end, token.start)
            ):
                target = last.members[-1] if last.members else last
                if not (inner.role == "some" and target.role == "whole"):
                    target.value = self._merged(target, inner)
                if inner.role == target.role == "part" and target.value and len(target.value) == 1:
                    target.role = "name"
                target.role = min(inner.role, target.role, key=lambda role: _FIRMNESS.get(role, 1))
                target.per = max(target.per, inner.per)
                index += 2 if glossed else 0
                target.end = last.end = tokens[index].end
            elif (
                token.kind == "arrow"
                and last
                and last.kind == "period" == (tokens[index + 1 : index + 2] or [token])[0].kind
            ):
                pass
            elif last and last.kind in SLOTS and token.kind == last.kind and _is_listed(joined, token, text):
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
        tokens, depth = self._joined(self._scan(text), text), 0
        for token, following in zip(tokens, [*tokens[1:], None], strict=False):
            depth = max(0, depth - (token.kind == "close"))
            token.depth, token.gap = depth, text[token.end : following.start if following else len(text)]
            depth += token.kind == "open"
        return tokens


def union(labels: list[Token]) -> Any:
    """Return the union of the values of these labels, which are all of one kind."""
    values = [label.value for label in labels]
    if labels[0].kind == "period":
        shift = next((when.shift for when in values if when.shift is not None), None)
        return When(frozenset().union(*(w.spans for w in values)), None, all(w.future for w in values), shift)
    return None if None in values else frozenset().union(*values)
