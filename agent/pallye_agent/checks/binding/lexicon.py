"""A glossary as it is searched for: its words in a trie, and the patterns for those that stand beside a figure."""

import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from typing import Any, Literal, NamedTuple

from pallye_agent.checks.binding.figures import Hedge
from pallye_agent.checks.binding.glossary import Glossary, any_of
from pallye_agent.checks.binding.subjects import PARTICLES
from pallye_agent.contracts.facts import LESS_VAT, WITH_VAT
from pallye_agent.contracts.text import squeezed

Slot = Literal["metric", "subject", "period"]
SLOTS: tuple[Slot, ...] = ("metric", "subject", "period")
Kind = Literal[Slot, "figure", "direction", "than", "cue", "arrow", "open", "close", "reference"]
WHOLE: frozenset[str | None] = frozenset({None})
HEDGES: tuple[Hedge, ...] = ("just_over", "under", "over", "near", "about")
# The syllables that end in ㄴ, as a verb does when it describes the noun after it.
ADNOMINAL = f"[{''.join(map(chr, range(0xAC04, 0xD7A4, 28)))}]"

_SUBJECT_ROLES = frozenset({"whole", "some", "several", "others", "former", "latter"})
_DIRECTIONS = frozenset({"up", "down", "improved", "worsened", "higher", "lower", "better", "worse", "raised", "cut"})
_CUES = frozenset(
    {"without", "each", "difference", "share", "contribution", "total", "throughout", "daily", "average", "goal"}
    | {"bound", "least", "most", "forecast", "attributed", "worked"}
)


class Meaning(NamedTuple):
    kind: Kind
    # As a token's. A period's are its roles, since the days that they stand for depend on the evidence.
    value: Any = None
    role: str = ""


_PUNCTUATION = {"(": Meaning("open"), ")": Meaning("close")} | dict.fromkeys("→⇒>", Meaning("arrow"))


def _meaning(roles: frozenset[str]) -> Meaning:
    if named := roles & _SUBJECT_ROLES:
        return Meaning("subject", WHOLE if "whole" in named else None, min(named))
    if named := roles & _DIRECTIONS:
        return Meaning("direction", None, min(named))
    if "than" in roles or roles <= _CUES:
        return Meaning("than" if "than" in roles else "cue", roles)
    return Meaning("period", sorted(roles - {"against"}), "against" if "against" in roles else min(roles))


class WordFinder:
    def __init__(self, glossary: Glossary, metrics: frozenset[str]) -> None:
        # Another agent's metric that the glossary lacks goes by its own name.
        named = {squeezed(metric): frozenset({metric}) for metric in metrics} | glossary.named
        by_roles = {roles: _meaning(roles) for roles in set(glossary.roles.values())}
        meanings = {word: by_roles[roles] for word, roles in glossary.roles.items()}
        meanings |= {word: Meaning("metric", keys) for word, keys in named.items()}
        # Each level is keyed by the next character, and by None if a word ends there.
        self._trie: dict[str | None, Any] = {}
        for word, meaning in meanings.items():
            level = self._trie
            for character in word:
                level = level.setdefault(character, {})
            level[None] = meaning
        initials = re.escape("".join(filter(None, self._trie)))
        self._starts = re.compile(
            rf"[()→⇒]|-+>|=>|[{initials}](?:(?<![가-힣a-z].)|(?<=[가-힣][a-z]))(?<![0-9,.][0-9천])"
            rf"|{glossary.pattern('than')}"
        )

    def _spelled_at(self, text: str, start: int) -> list[tuple[int, Meaning]]:
        """The end and the meaning of each word that begins here, spaced or not, the shortest first."""
        found, level, end = [], self._trie, start
        while level := level.get(text[end], ()):
            end += 1
            if None in level:
                found.append((end, level[None]))
            if text[end] == " ":
                end += 1
        return found

    def _word_at(self, text: str, start: int) -> tuple[int, Meaning] | None:
        """The longest word at `start`. A name must end at a particle or a word; a stem need not."""
        words = self._spelled_at(text, start)
        # The 이 of "(12%)이 전주보다" is a particle, and begins no 이전 주.
        is_particle = text[start + 1] == " " and start and text[start - 1] != " " and text[start] in PARTICLES
        while words:
            end, meaning = word = words.pop()
            kind, following = meaning.kind, text[end]
            if is_particle and kind != "than":
                return None
            if following in PARTICLES or not following.isalpha() or following.isascii() != text[end - 1].isascii():
                return word
            if kind not in SLOTS and " " not in text[start:end] and not text[start:end].isascii():
                return word
            if kind in ("direction", "than") or self._spelled_at(text, end):
                return None if following.isascii() else word
        return None

    def find(self, text: str) -> Iterator[tuple[int, int, Meaning]]:
        """Yield the start, end and meaning of each word, bracket and arrow in lower-case text."""
        # No word holds a line's end, so each stops within the text.
        done, text, trie = 0, f"{text}\n\n", self._trie
        for match in self._starts.finditer(text):
            start, end = match.span()
            if start < done:
                continue
            if text[end - 1] in _PUNCTUATION:
                yield start, end, _PUNCTUATION[text[end - 1]]
                continue
            while text[start] in trie and (word := self._word_at(text, start)):
                yield start, word[0], word[1]
                start = done = word[0]


@lru_cache(maxsize=16)
def word_finder(glossary: Glossary, metrics: frozenset[str]) -> WordFinder:
    return WordFinder(glossary, metrics)


class Lexicon:
    """The patterns. Each is compiled when it is first needed, since together they take longer than most texts."""

    def __init__(self, glossary: Glossary) -> None:
        self._verbs, self._words = glossary.verbs, glossary.pattern

    @cached_property
    def verb(self) -> re.Pattern[str]:
        return re.compile(
            rf"[가-힣]{{0,3}}?(?: (?:더|덜|정도|가까이|넘게|가량|모두|전부|다)[가-힣]?)?"
            rf" ?({any_of(self._verbs)})(?![져졌진])"
        )

    @cached_property
    def hedge_after(self) -> re.Pattern[str]:
        hedges = "|".join(f"(?P<{role}>{self._words(role)})" for role in HEDGES)
        return re.compile(rf"(?: ?선)?(?:[이가을를은는도에] |에[는도] | |)(?:{hedges})(?!(?<=대)비)(?<! 대)")

    @cached_property
    def hedge_before(self) -> re.Pattern[str]:
        return re.compile(rf"(?<![가-힣]){self._words('about')} ?$")

    @cached_property
    def denied(self) -> re.Pattern[str]:
        return re.compile(
            rf"[가-힣]{{0,5}}(?: [게건것][은이]?)? ?{self._words('denied')}"
            rf"| ?[가-힣]{{0,4}}(?<=[다라])고[는도]? (?:[가-힣]+ ){{0,3}}{self._words('doubted')}"
            rf"|[가-힣]?(?<={ADNOMINAL}) [가-힣]{{1,2}}[은는이가도] (?:[가-힣]{{2}} )?(?:없|보이지 않)"
        )

    @cached_property
    def supposed(self) -> re.Pattern[str]:
        return re.compile(self._words("supposed"))

    @cached_property
    def vat(self) -> dict[str, re.Pattern[str]]:
        return {WITH_VAT: re.compile(self._words("with_vat")), LESS_VAT: re.compile(self._words("less_vat"))}

    @cached_property
    def counted(self) -> re.Pattern[str]:
        return re.compile(rf"{self._words('counted')} $")

    @cached_property
    def meets(self) -> re.Pattern[str]:
        return re.compile(rf"(?<!의 )(?<![가-힣]){self._words('meets')}")

    @cached_property
    def first(self) -> re.Pattern[str]:
        return re.compile(self._words("first"))

    @cached_property
    def passes(self) -> re.Pattern[str]:
        return re.compile(
            rf"\)?[을를에] (?:[가-힣\d]{{1,3}} ){{0,3}}?"
            rf"(?:(?P<over>{self._words('exceeds')})|{self._words('falls_short')})"
        )

    @cached_property
    def superlative(self) -> re.Pattern[str]:
        return re.compile(rf"{self._words('superlative')} $")

    @cached_property
    def certain(self) -> re.Pattern[str]:
        return re.compile(rf" ?{self._words('certain')}")

    @cached_property
    def thing_before(self) -> re.Pattern[str]:
        return re.compile(rf"(?<![가-힣]){self._words('things')}[을를에]? ?$")


@cache
def lexicon(glossary: Glossary) -> Lexicon:
    return Lexicon(glossary)
