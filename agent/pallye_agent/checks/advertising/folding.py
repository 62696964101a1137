"""Folding copy into whole syllables with no spaces or signs, for matching, and finding its word boundaries."""

import unicodedata
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kiwipiepy import Kiwi

SENTENCE_END = "|"
_FILLERS = "\u115f\u1160\u034f"
_DIPHTHONGS = {"ᅩᅡ": "ᅪ", "ᅩᅢ": "ᅫ", "ᅩᅵ": "ᅬ", "ᅮᅥ": "ᅯ", "ᅮᅦ": "ᅰ", "ᅮᅵ": "ᅱ", "ᅳᅵ": "ᅴ"}
# On their own these are laughter, and no syllable's end.
_LAUGHS = "ᄏᄒ"


@dataclass(slots=True)
class Letter:
    text: str
    # Its place in the copy as written.
    start: int
    end: int
    # The spaces and signs just before it.
    gap: str


@cache
def _plain(character: str) -> str:
    plain = unicodedata.normalize("NFKC", character).casefold()
    return "".join(c for c in plain if unicodedata.category(c) not in ("Cf", "Mn", "Me") and c not in _FILLERS)


def _is_initial(letter: str) -> bool:
    return "ᄀ" <= letter <= "ᄒ"


def _is_vowel(letter: str) -> bool:
    return "ᅡ" <= letter <= "ᅵ"


def _as_final(initial: str) -> str:
    try:
        return unicodedata.lookup(unicodedata.name(initial).replace("CHOSEONG", "JONGSEONG"))
    except KeyError:
        return initial


def _joined(previous: str, letter: Letter, following: str) -> str | None:
    """Return the syllable that a loose jamo forms with the letter before it, or None if they form none."""
    added, parts = letter.text, unicodedata.normalize("NFD", previous)
    if _is_initial(added):
        if _is_vowel(following) or added in _LAUGHS:
            return None
        added = _as_final(added)
    if diphthong := _DIPHTHONGS.get(parts[-1] + added):
        parts, added = parts[:-1], diphthong
    joined = unicodedata.normalize("NFC", parts + added)
    return joined if len(joined) == 1 else None


def _letters(copy: str) -> list[Letter]:
    letters, gap = list[Letter](), ""
    for position, character in enumerate(copy):
        for plain in _plain(character):
            if plain.isalnum() or plain == "%":
                letters.append(Letter(plain, position, position + 1, gap))
                gap = ""
            elif plain not in gap:
                gap += plain
    return letters


@dataclass(frozen=True)
class Folded:
    letters: list[Letter]

    @classmethod
    def of(cls, copy: str) -> "Folded":
        loose, letters = _letters(copy), list[Letter]()
        for letter, following in zip(loose, [*(each.text for each in loose[1:]), ""], strict=False):
            if letters and "ᄀ" <= letter.text <= "ᇿ" and (joined := _joined(letters[-1].text, letter, following)):
                letters[-1].text, letters[-1].end = joined, letter.end
                continue
            stops = "\n" in letter.gap or (" " in letter.gap and any(stop in letter.gap for stop in ".!?"))
            # After a lone letter, a stop is more likely to be splitting a word.
            if stops and len(letters) > 1 and not letters[-1].gap:
                letters.append(Letter(SENTENCE_END, letters[-1].end, letters[-1].end, " "))
            letters.append(letter)
        return cls(letters)

    @cached_property
    def text(self) -> str:
        return "".join(letter.text for letter in self.letters)

    def breaks_at(self, position: int) -> bool:
        """Whether `position` is an end of the text, or the copy has a space or a sign just before that letter."""
        return position in (0, len(self.letters)) or bool(self.letters[position].gap)


_CONTEXT = 14
# A listed word is still itself with one of these on its end: 치료제, 당뇨병, 살균력.
_SUFFIXES = "제약병증성력용법염균술템적중"


@cache
def analyser() -> "Kiwi":
    """Load the Kiwi morphological analyser on first use, since it takes seconds and half a gigabyte to start."""
    from kiwipiepy import Kiwi

    return Kiwi(num_workers=1, load_multi_dict=False)


@lru_cache(maxsize=4096)
def _morphemes(text: str) -> list[tuple[int, int, str, bool]]:
    return [(token.start, token.end, token.tag, token.oov) for token in analyser().tokenize(text, match_options=0)]


def _splits_around(spaced: str, opens: int, closes: int) -> bool:
    """Whether a coined compound (one unknown word) is likelier Korean when cut around these letters than inside."""

    def likelihood(*cuts: int) -> float:
        pieces = (spaced[start:end] for start, end in pairwise((0, *cuts, len(spaced))))
        return float(analyser().analyze(" ".join(pieces), match_options=0)[0][1])

    return all(likelihood(opens, closes) > likelihood(inside) for inside in range(opens + 1, closes))


def _is_latin(letter: str) -> bool:
    return letter.isascii() and letter.isalpha()


def _stands_alone(folded: Folded, start: int, end: int) -> bool:
    low = max(0, start - _CONTEXT)
    spaced, places = "", []
    for letter in folded.letters[low : end + _CONTEXT]:
        spaced += " " if letter.gap else ""
        places.append(len(spaced))
        spaced += letter.text.replace(SENTENCE_END, ".")
    morphemes = _morphemes(spaced)

    def around(place: int) -> tuple[int, int, str, bool]:
        return morphemes[max(0, bisect_right(morphemes, place, key=lambda morpheme: morpheme[0]) - 1)]

    opens, closes = places[start - low], places[end - 1 - low] + 1
    (first_start, _, _, first_unknown), (_, last_end, _, last_unknown) = around(opens), around(closes - 1)
    begins = folded.breaks_at(start) or first_start == opens
    ends = folded.breaks_at(end) or last_end <= closes
    if gaps := "".join(letter.gap for letter in folded.letters[start + 1 : end]):
        disguised = not {" ", "#", ","} & set(gaps)
        # The last syllable of a short word starts no other, as in 멋진 통.
        return begins and (ends or disguised) and (folded.breaks_at(start) or not folded.breaks_at(start - 1))
    ends = ends or spaced[closes] in _SUFFIXES
    if begins and ends:
        return True
    coined = (begins or first_unknown) and (ends or last_unknown)
    return coined and (end - start > 2 or _splits_around(spaced, opens, closes))


def is_word(folded: Folded, start: int, end: int) -> bool:
    text = folded.text
    if folded.breaks_at(start) and folded.breaks_at(end):
        return True
    if text[start:end].isascii():
        joined = [
            at for at in (start, end) if not folded.breaks_at(at) and _is_latin(text[at - 1]) and _is_latin(text[at])
        ]
        # A long word is unmistakable even in a hashtag.
        return not joined or (end - start > 7 and not any(map(folded.breaks_at, range(start + 1, end))))
    return _stands_alone(folded, start, end)
