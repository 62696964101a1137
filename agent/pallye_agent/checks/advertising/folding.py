"""Copy as a reader takes it in: whole syllables, with nothing invisible and nothing between the letters."""

import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property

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
    """The syllable that a loose jamo makes with what came before it."""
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
        """Whether the writer left anything between this letter and the one before."""
        return position in (0, len(self.letters)) or bool(self.letters[position].gap)
