"""A sentence as it is read from left to right, with the labels that are in force so far."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from pallye_agent.checks.binding import links
from pallye_agent.checks.binding.claims import Context
from pallye_agent.checks.binding.dates import Calendar
from pallye_agent.checks.binding.lexicon import SLOTS, Lexicon, Slot
from pallye_agent.checks.binding.links import Base
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.checks.binding.tokens import PER, Token

# How many tokens back a label is looked for, and how many labels of one kind are remembered.
REACH = 12
_NO_LABELS: dict[Slot, tuple[int, ...]] = dict.fromkeys(SLOTS, ())
_ENDS_A_LABEL = re.compile("[,a-z]")


@dataclass(slots=True)
class Scope:
    """The labels in force inside one pair of brackets, each given as an index into the tokens."""

    labels: dict[Slot, tuple[int, ...]] = field(default_factory=_NO_LABELS.copy)
    last_figure: int = -1
    base: Base | None = None
    base_is_old: bool = True

    def copy(self) -> "Scope":
        return replace(self, labels=dict(self.labels))

    def add(self, slot: Slot, index: int) -> None:
        self.labels[slot] = (*self.labels[slot][-REACH:], index)


def _with_cues(cues: frozenset[str], tokens: list[Token]) -> frozenset[str]:
    before = None
    for token in tokens:
        if token.kind == "cue":
            cues |= token.value
        elif token.kind == "direction" and token.gap[:1] in ("률", "율"):
            cues |= {"difference"}
        # As in "줄어든 구매의 절반".
        elif before and before.role in ("up", "down") and before.gap in (" ", "난 ", "든 ", "진 "):
            is_a_change = token.kind == "metric" and (token.is_base or token.gap == " ")
            cues |= {"difference", "contribution"} if is_a_change else set()
        before = token
    return cues


class Cursor:
    def __init__(
        self, text: str, tokens: list[Token], context: Context, ctx: CheckContext, calendar: Calendar, lexicon: Lexicon
    ) -> None:
        self.text, self.tokens, self.context = text, tokens, context
        self.ctx, self.calendar, self.lexicon = ctx, calendar, lexicon
        self.scope = Scope(base=context.base, base_is_old=not context.is_cell)
        self.bases = links.bases(tokens)
        self.runs = links.runs(tokens)
        self.last_figure = max(self.runs) if self.runs else -1
        self.cues = _with_cues(context.cues, tokens)

    @cached_property
    def metrics(self) -> frozenset[str]:
        return frozenset[str]().union(*(t.value for t in self.tokens if t.kind == "metric" and t.role not in PER))

    @cached_property
    def subjects(self) -> frozenset[str | None]:
        return frozenset().union(*(token.value for token in self.tokens if token.kind == "subject" and token.value))

    @cached_property
    def trailing(self) -> dict[str, Token]:
        """The first label of each kind after the last figure. A name is preferred to a generic word such as 소재."""
        found: dict[str, Token] = {}
        for token in self.tokens[self.last_figure + 1 :]:
            if (
                token.kind in SLOTS
                and not token.is_base
                and (token.kind not in found or found[token.kind].value is None)
            ):
                found[token.kind] = token
        return found

    def is_fresh(self, slot: Slot) -> bool:
        """Whether a label of this kind has come since the last figure."""
        places = self.scope.labels[slot]
        return bool(places) and places[-1] > self.scope.last_figure

    def last(self, slot: Slot) -> int:
        return self.scope.labels[slot][-1]

    def is_direct(self, label: int, index: int) -> bool:
        """Whether little but particles and other labels stands between a label and a figure."""
        if index - label >= REACH or (self.tokens[label].kind == "metric" and "," in self.tokens[label].gap):
            return False
        words = 0
        for token in self.tokens[max(0, label) : index]:
            words += 2 if token.kind == "direction" else (token.gap.count(" ") or 1) - 1
        return words < 2

    def in_force(self, slot: Slot, index: int) -> list[Token]:
        """Return the labels so far. A list such as "A와 B" gives the member at this figure's position in its run."""
        (run, place), found = self.runs[index], []
        for at in self.scope.labels[slot]:
            size = len((label := self.tokens[at]).members)
            is_paired = size and (len(run) == size or (len(run) == 2 * size and slot != "period"))
            found.append(label.members[place * size // len(run)] if is_paired else label)
        return found

    def label_after(self, slot: Slot, index: int) -> Token | None:
        """Return the label after the last figure, or after this one's "으로", as in "48건으로 릴스가 1위"."""
        if self.tokens[index].gap in ("로 ", "으로 ") and index + 1 < len(self.tokens):
            following = self.tokens[index + 1]
            if following.kind == slot and not following.is_base:
                return following
        # As in "예산의 55%가 메타에".
        is_a_part = index in self.bases or self.tokens[index].value.fraction
        if is_a_part and slot == "subject" and [t.kind for t in self.tokens[index + 1 : index + 2]] == [slot]:
            return self.tokens[index + 1]
        return self.trailing.get(slot)

    def described(self, index: int) -> dict[Slot, Token]:
        """Return the labels that follow a figure and belong to it, by kind."""
        tokens, last = self.tokens, links.after_brackets(self.tokens, index)
        if inside := tokens[index + 2 : last]:
            if not any(token.kind in ("figure", "than", "direction") for token in inside):
                return {token.kind: token for token in inside if token.kind in SLOTS}
        elif last + 1 == len(tokens) or tokens[last + 1].kind == "close":
            return {}
        for first, token in enumerate(tokens[last + 1 : last + 4], last + 1):  # noqa: B007
            if token.kind in SLOTS:
                break
            if token.kind == "figure":
                return {}
        else:
            return {}
        link, gap = self.text[tokens[last].end : tokens[first].start], tokens[first].gap
        # "304%는 전주 값" names it, and "700만 원은 메타와 맞춘 값" does not.
        if link in ("은 ", "는 ") and gap[:1] in tuple("와과을를"):
            return {}
        labels_the_next = (first + 1 in self.runs or first + 2 in self.runs) and not _ENDS_A_LABEL.search(gap)
        found: dict[Slot, Token] = {}
        if (link in ("", " ") and not labels_the_next) or links.DESCRIBES.fullmatch(link):
            for token in tokens[first : first + 3]:
                if token.kind not in SLOTS or token.is_base or token.kind in found or "subject" in found:
                    break
                found[token.kind] = token
                if token.gap.strip() not in ("", "의"):
                    break
        return found

    def cues_beside(self, index: int) -> frozenset[str]:
        """The cues in a figure's own phrase."""
        cues = self.context.cues if self.context.is_cell else frozenset()
        if not self.cues:
            return cues
        for token in reversed(self.tokens[max(0, index - 5) : index]):
            if token.kind in ("figure", "than", "direction", "close") or token.gap.count(" ") > 1 or "," in token.gap:
                break
            if links.CLAUSE_END.match(self.text, token.end):
                break
            cues |= token.value if token.kind == "cue" else frozenset()
        gap, following = self.tokens[index].gap, self.tokens[index + 1 : index + 2]
        for cue in (token for token in following if token.kind == "cue"):
            if gap.strip() in ("", "의"):
                cues |= cue.value - {"daily", "total"}
            elif gap in ("로 ", "으로 ") and cue.gap[:1] in tuple("됩돼합해되"):
                cues |= cue.value & {"forecast"}
        return cues
