"""Finding the data's subjects in text, by their full names or by parts of them."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pallye_agent.checks.binding.figures import UNIT
from pallye_agent.checks.binding.glossary import Glossary
from pallye_agent.contracts.text import normalise, squeezed

_PART = re.compile(r"[^\W\d_A-Za-z]+|[A-Za-z]+|\d+\+?")
_JOINT = re.compile(r"[^\w,.\n|→]{0,3}| ?_ ?|[.,] ?")
_QUANTITY = re.compile(rf"[,.]\d|[만천억]| ?(?:{UNIT})")
# How a particle or the copula begins. A name may be followed by nothing else in its word.
PARTICLES = frozenset("은는이가을를의도만에와과로으랑보부까당입였예인요라야대뿐처하나쪽엔임죠마조밖")
# A name with no letters, such as the "-" of an export's blank keyword, counts only in quotes or brackets, or alone.
_SYMBOLS = re.compile(r"(?<=[‘'\"“(])[^\w\s]{1,3}?(?=[’'\"”)])|(?<=^ )[^\w\s]{1,3}(?= \(| ?$)")
_COUNTED = re.compile(r"(?<= )[\d,]+개$")
_SUFFIXES = ("안", "소재", "광고", "키워드", "그룹")
_LONGEST_RUN = 8
_SHORTEST_CODE = 6


class Named(NamedTuple):
    start: int
    end: int
    subjects: frozenset[str]
    # Whether the text gives a whole name or several of its words, and so can mean nothing else.
    is_clear: bool


def _key(parts: list[str]) -> str:
    """Join a name's parts into a lookup key that ignores case, spacing and punctuation, except between numbers."""
    key = ""
    for part in parts:
        key += f"-{part}" if key[-1:].isdigit() and part[0].isdigit() else part
    return key.casefold()


class SubjectNames:
    def __init__(self, subjects: frozenset[str], glossary: Glossary, title: str) -> None:
        self._title, self._subjects = title, subjects
        self._full: dict[str, set[str]] = {}
        self._partial: dict[str, set[str]] = {}
        self._ordinary: dict[str, set[str]] = {}
        for subject in subjects:
            parts = _PART.findall(normalise(subject))
            for name in (subject, *glossary.subjects.get(squeezed(subject), ())):
                self._full.setdefault(_key(_PART.findall(normalise(name))), set()).add(subject)
            # The rows that pass a filter, 조건에 맞는 8개, go by their number.
            if counted := _COUNTED.search(subject):
                self._full.setdefault(_key(_PART.findall(counted[0])), set()).add(subject)
            for first in range(len(parts)):
                runs = [_key(parts[first : first + size]) for size in range(1, _LONGEST_RUN + 1)]
                # An ad that begins with its date, 250502, also goes by 0502.
                if len(runs[0]) >= _SHORTEST_CODE and runs[0].isdigit() and runs[0][-4] == "0":
                    self._partial.setdefault(runs[0][-4:], set()).add(subject)
                for key in {*runs, *map(squeezed, glossary.subjects.get(runs[0], ()))}:
                    if _can_stand_alone(key, glossary):
                        self._partial.setdefault(key, set()).add(subject)
        self._common = set(map(squeezed, glossary.words["common"]))
        self._partial = {key: found for key, found in self._partial.items() if key not in self._common}
        # An ordinary word is a name after all if it is all that an ad is called, as in 250515_한달.
        for subject in subjects:
            words = [part for part in _PART.findall(normalise(subject)) if not part.isdigit()]
            is_one_word = len(words) == 1 and len(words[0]) > 1 and words[0] != subject
            if is_one_word and _key(words) not in glossary.named:
                self._ordinary.setdefault(_key(words), set()).add(subject)
        # A keyword such as "CPC" must not hide the metric, unless the glossary gives a subject that name.
        given = {squeezed(name) for subject in subjects for name in glossary.subjects.get(squeezed(subject), ())}
        self._full = {
            key: found
            for key, found in self._full.items()
            if key in given or (key not in glossary.named and key not in glossary.roles)
        }
        # A source called "test" and a campaign called "Test Campaign" may be one thing.
        for key, found in self._full.items():
            if any(squeezed(subject) == subject and subject in glossary.subjects for subject in found):
                found |= self._partial.get(key, set())
        self._keys = sorted((self._full.keys() | self._partial.keys() | self._ordinary.keys()) - {""})
        self._initials = {key[0] for key in self._keys}

    def _begins_a_key(self, text: str) -> bool:
        index = bisect_left(self._keys, text)
        return index < len(self._keys) and self._keys[index].startswith(text)

    def _longest(self, text: str, parts: list[re.Match[str]], first: int) -> Named | None:
        found, key, start, end = None, "", parts[first].start(), 0
        for part in parts[first : first + 4 * _LONGEST_RUN]:
            word = part[0]
            if (key and not _JOINT.fullmatch(text, end, part.start())) or (
                key[-1:].isdigit() and word[0].isdigit() and text[end] == ","
            ):
                break
            before, end = key, part.end()
            # A Korean name may end inside a word, before its particle.
            for size in range(1, len(word) + 1) if word[0] >= "가" else (len(word),):
                key = _key([before, word[:size]] if before else [word[:size]])
                if not self._begins_a_key(key):
                    return found
                subjects, stop = self._full.get(key) or self._partial.get(key), part.start() + size
                if not (subjects or before) and (
                    text[stop : stop + 1] in ("은", "는", "의", "(", ",") or text.strip() == key
                ):
                    subjects = self._ordinary.get(key)
                # "Video 60 V5" is not "Video 60 V5.1", if an ad's name ends with it.
                if subjects and word.isdigit() and before:
                    subjects = {
                        name for name in subjects if _key(_PART.findall(normalise(name))).endswith(key)
                    } or subjects
                # "VBA 그룹" is the group with that word in its name, and not the keyword.
                if subjects and text[stop : stop + 3].lstrip().startswith("그룹"):
                    subjects = subjects | self._partial.get(key, set())
                if subjects and self._title in self._partial.get(key, ()):
                    subjects = {*subjects, self._title}
                if (
                    key in self._full
                    and text[stop : stop + 1] == "%"
                    and any(name.endswith("%") for name in self._full[key])
                ):
                    return Named(start, stop + 1, frozenset(self._full[key]), True)
                if subjects and _ends_a_name(text, stop, word, size) and (len(key) > 1 or not word.islower()):
                    is_clear = (key in self._full and key not in self._common) or (before != "" and not key.isascii())
                    found = Named(start, stop, frozenset(subjects), is_clear)
        return found

    def found_in(self, text: str) -> list[Named]:
        if "" not in self._full:
            return list(self._worded(text)) if self._keys else []
        symbols = _SYMBOLS.finditer(text)
        blank = [Named(*each.span(), frozenset({each[0]}), True) for each in symbols if each[0] in self._subjects]
        return sorted([*blank, *self._worded(text)], key=lambda named: named.start)

    def _worded(self, text: str) -> Iterator[Named]:
        parts, taken = list(_PART.finditer(text)), 0
        for index, part in enumerate(parts):
            start = part.start()
            if start < taken or text[start].casefold() not in self._initials:
                continue
            # The K of 900K, and the 450 of 21,450, begin nothing.
            if start and text[start - 1] in "0123456789,.%$" and not (text[start - 1] == "," and part[0][0] > "9"):
                continue
            if named := self._longest(text, parts, index):
                taken = named.end
                yield named


def _can_stand_alone(key: str, glossary: Glossary) -> bool:
    """Whether a part of a name is more likely to mean that subject than anything else."""
    if key in glossary.named or key in glossary.roles:
        return False
    if key[0].isdigit():
        return len(key) >= _SHORTEST_CODE or "+" in key or sum(map(str.isalpha, key)) > 1
    return len(key) > 1 or key.isascii()


def _ends_a_name(text: str, stop: int, word: str, size: int) -> bool:
    if word[0].isdigit():
        # The 만 of "V14만" is a particle.
        return text[max(0, stop - len(word) - 1)].isupper() or not _QUANTITY.match(text, stop)
    return size == len(word) or word[size] in PARTICLES or word.startswith(_SUFFIXES, size)


@lru_cache(maxsize=64)
def subject_names(subjects: frozenset[str], glossary: Glossary, title: str = "") -> SubjectNames:
    """Return a cached name finder. `title`, the campaign's name, is found along with any subject that shares it."""
    return SubjectNames(subjects | {title} - {""}, glossary, title)
