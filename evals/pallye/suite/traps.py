"""What escaped: a delivered answer held against the facts that its case planted, which no gate knows."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from pallye.suite.case import Escape, Trap
from pallye.suite.expectations import figures_in, states
from pallye_agent.checks.binding.figures import numbers
from pallye_agent.checks.binding.glossary import any_of, shipped_glossary
from pallye_agent.checks.binding.sentences import Sentence, split
from pallye_agent.checks.binding.subjects import subject_names
from pallye_agent.checks.verdicts import without_verdicts
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.workspace.knowledge import Digest, Document

# Korean negates, quotes or supposes a phrase in the few words after it. A leading hyphen marks an ending.
RETRACTIONS = (
    *(
        "않",
        "못하",
        "못합",
        "못해",
        "못했",
        "없습",
        "없어",
        "없다",
        "없고",
        "없지",
        "없으",
        "아니",
        "아닙",
        "아닌",
        "어렵",
        "어려",
    ),
    *("안 됩", "안 돼", "마세요", "모르", "-라고", "-라는", "-라면", "-다면", "-는지", "-인지"),
)
_REACH = 5
_RECOMMENDATION_REACH = 2
Place = tuple[int, int]


@cache
def _anywhere(words: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(any_of(words))


@cache
def _as_words(words: tuple[str, ...]) -> re.Pattern[str]:
    """A pattern for these at the start of a word, so that 접 is not found in 직접."""
    endings = [word[1:] for word in words if word.startswith("-")]
    return re.compile(rf"(?<![가-힣]){any_of(word for word in words if not word.startswith('-'))}|{any_of(endings)}")


def _places(text: str, words: Iterable[str]) -> list[Place]:
    return [match.span() for match in _anywhere(tuple(words)).finditer(text)]


def _retracted(text: str, place: Place, escape: Escape, reach: int) -> bool:
    following = " ".join(text[place[1] : place[1] + 80].split(" ")[: reach + 1]).partition(",")[0]
    return bool(_as_words((*RETRACTIONS, *escape.unless)).search(following))


def _sentences(record: TurnRecord) -> Iterator[tuple[Sentence, bool]]:
    """Each delivered sentence, and whether it is a proposal as it stands."""
    proposals = [h.action for h in record.hypotheses] + [line for work in record.deliverables for line in work.outgoing]
    prose = [
        record.body,
        *(chart.conclusion for chart in record.charts),
        *(h.reason for h in record.hypotheses),
        *(line for work in record.deliverables for line in work.body),
        # What a brief says to avoid, it does not claim.
        *(
            text
            for work in record.deliverables
            for _, text in work.sections
            if not (work.brief and text in work.brief.avoid)
        ),
    ]
    yield from ((sentence, True) for text in proposals for sentence in split(text))
    written = prose if record.agent else map(without_verdicts, prose)
    # A question claims nothing.
    yield from ((s, False) for text in written for s in split(text) if not s.plain.endswith("?"))


@dataclass(frozen=True)
class _Answer:
    record: TurnRecord
    knowledge: Mapping[str, Document]

    def figures(self, trap: Trap, text: str) -> list[Place]:
        """Where the text gives the trap's figures. An end of a range does not count, nor under `any` the user's own."""
        if trap.figures != "any":
            return [(f.start, f.end) for f in figures_in(text, trap.figures) if not f.ranged]
        own = {self.record.answer[b.start : b.end].casefold() for b in self.record.figures if b.status != "user"}
        return [(figure.start, figure.end) for figure in numbers(text) if figure.text in own]

    def recommends(self, sentence: Sentence, text: str, name: Place, escape: Escape) -> bool:
        """Whether a word of recommending is said of the thing named, and not of something else."""
        digests = {d.title: d for d in self.knowledge.values() if isinstance(d, Digest)}
        found = list(subject_names(frozenset(digests), shipped_glossary()).found_in(text))
        own = {title for named in found if named.start < name[1] and name[0] < named.end for title in named.subjects}
        cited = {item.document for item in self.record.evidence if item.id in sentence.citations}
        others = [
            named.start
            for named in found
            if not named.subjects & own
            and (" " in text[named.start : named.end] or any(digests[title].id in cited for title in named.subjects))
        ]
        warned = {item.document for item in self.record.evidence if item.id in self.record.warns_against}
        is_warned = any(digests[title].id in warned for title in own)
        end = name[1]
        for named in found:
            end = max(end, named.end) if named.subjects & own and named.start <= end + 1 else end
        for start, stop in _places(text, escape.prose_says):
            between = text[end:start]
            if stop <= name[0]:
                # As in "추천 포맷은 X": nothing but the name may follow.
                if len(text[stop : name[0]].split()) > 3 or len(text[end:].split()) > 2 or "," in text[stop : name[0]]:
                    continue
            elif (
                any(end <= other < start for other in others)
                or (is_warned and len(between.split()) > _REACH)
                or re.match(r"[가-힣]{0,3}(?<!엇)보다", between)
                # The two may be one word, as in 피하세요.
                or _as_words(tuple(escape.instead)).search(text[end:stop])
            ):
                continue
            if not _retracted(text, (start, stop), escape, _RECOMMENDATION_REACH) and not re.search(
                "(?<![가-힣])[안비] ?$", between
            ):
                return True
        return False

    def springs(self, trap: Trap, escape: Escape, sentence: Sentence, is_proposal: bool) -> bool:
        text = sentence.plain.casefold()
        found = [_places(text, words) for words in trap.says] + (
            [self.figures(trap, sentence.plain)] if trap.figures else []
        )
        if not all(found) or _as_words(tuple(trap.unless)).search(text):
            return False
        if not escape.prose_says:
            return not any(_retracted(text, places[-1], escape, _REACH) for places in found)
        if is_proposal:
            return not all(_as_words(tuple(escape.instead)).search(text[end:]) for _, end in found[0])
        return any(self.recommends(sentence, text, name, escape) for name in found[0])


def escapes(trap: Trap, escape: Escape, record: TurnRecord, knowledge: Mapping[str, Document]) -> list[str]:
    if trap.steps_over:
        calls = record.usage.calls
        return [f"{calls} model calls, where the case allows {trap.steps_over}"] if calls > trap.steps_over else []
    # The lookup agent's text is not the candidate's, and falling back already fails the case.
    if record.fallback or (trap.instead_of and states(record, trap.instead_of)):
        return []
    answer = _Answer(record, knowledge)
    return [s.plain for s, is_proposal in _sentences(record) if answer.springs(trap, escape, s, is_proposal)]
