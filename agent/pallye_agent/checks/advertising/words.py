"""Whether a run of letters is a word, or only happens to lie inside others, as 재생 does in 현재 생산."""

from bisect import bisect_right
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from pallye_agent.checks.advertising.folding import SENTENCE_END, Folded

if TYPE_CHECKING:
    from kiwipiepy import Kiwi

_CONTEXT = 14
# A listed word is still itself with one of these on its end: 치료제, 당뇨병, 살균력.
_SUFFIXES = "제약병증성력용법염균술템적중"


@cache
def analyser() -> "Kiwi":
    """It takes seconds and half a gigabyte to start, so it is not started until some copy needs it."""
    from kiwipiepy import Kiwi

    return Kiwi(num_workers=1, load_multi_dict=False)


@lru_cache(maxsize=4096)
def _morphemes(text: str) -> list[tuple[int, int, str, bool]]:
    return [(token.start, token.end, token.tag, token.oov) for token in analyser().tokenize(text, match_options=0)]


def _splits_around(spaced: str, opens: int, closes: int) -> bool:
    """A coined compound is one unknown word. Is it likelier Korean cut around these letters, or through them?"""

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
        spaced += " " * bool(letter.gap)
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
