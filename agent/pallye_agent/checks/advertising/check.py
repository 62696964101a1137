"""The advertising gate."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Literal

from pallye_agent.checks.advertising.folding import SENTENCE_END, Folded, is_word
from pallye_agent.checks.advertising.policy import BarredClaim, Disclosure, Policy, PolicyRule
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.deliverables import Product
from pallye_agent.contracts.text import normalise

CopyVerdict = Literal["pass", "needs_evidence", "block"]
EVERY_CERTIFICATION = "*"
# In letters. Korean puts the verb last, so context reaches further ahead than back.
_NEAR_BEFORE, _NEAR_AFTER, _PHRASE = 12, 16, 60
_NOT_HELD = re.compile("없음|아님|미인증|미완료|미보유|예정|[사청행비]중$")
_compiled = cache(re.compile)


class Violation(Strict):
    rule: str
    verdict: Literal["needs_evidence", "block"]
    # The span in the copy as written. It is empty where something is missing.
    start: int
    end: int
    text: str
    reason: str
    instead: str
    source: str

    def __str__(self) -> str:
        return f"{f'‘{self.text}’' if self.text else '표시 없음'}: {self.reason} 대안: {self.instead}"


def _sentence(text: str, start: int, end: int, before: int, after: int) -> tuple[int, int]:
    low, high = max(0, start - before), min(len(text), end + after)
    stop = text.find(SENTENCE_END, end, high)
    return max(low, text.rfind(SENTENCE_END, low, start) + 1), high if stop < 0 else stop


def _is_inside(patterns: Iterable[str], text: str, start: int, end: int) -> bool:
    low, high = _sentence(text, start, end, _PHRASE, _PHRASE)
    phrases = (_compiled(pattern).match(text[low:high], at) for pattern in patterns for at in range(start - low + 1))
    return any(phrase and phrase.end() >= end - low for phrase in phrases)


def _has_context(claim: BarredClaim, folded: Folded, start: int, end: int) -> bool:
    low, high = _sentence(folded.text, start, end, _NEAR_BEFORE, _NEAR_AFTER)
    close_by = (
        m for p in claim.near for span in ((low, start), (end, high)) for m in _compiled(p).finditer(folded.text, *span)
    )
    # Context may be any part of a verb, but not the tail of one word and the head of the next.
    return not claim.near or any(
        folded.breaks_at(found.start()) or not any(map(folded.breaks_at, range(found.start() + 1, found.end())))
        for found in close_by
    )


def _claimed(claim: BarredClaim, notices: Sequence[str], folded: Folded) -> Iterator[tuple[int, int]]:
    text, words, position = folded.text, _compiled(claim.words[0]), 0
    while found := words.search(text, position):
        start, end = found.span()
        position = start + 1
        innocent = not _has_context(claim, folded, start, end) or _is_inside(
            [*claim.except_in, *notices], text, start, end
        )
        if not innocent and is_word(folded, start, end):
            position = end
            yield folded.letters[start].start, folded.letters[end - 1].end


def _discloses(copy: str, needed: Disclosure) -> bool:
    opening = normalise(normalise(copy).strip().partition("\n")[0])[: needed.within].casefold()
    for pattern in needed.except_in:
        opening = _compiled(pattern).sub("…", opening)
    return any(_compiled(pattern).search(opening) for pattern in needed.says)


def _is_allowed(rule: PolicyRule, product: Product) -> bool:
    held = [name for each in product.certified if not _NOT_HELD.search(name := Folded.of(each).text)]
    return any(
        EVERY_CERTIFICATION in product.certified or any(map(_compiled(pattern).search, held))
        for pattern in rule.allowed_with
    )


def check_copy(copy: str, product: Product, sponsored: bool, policies: Iterable[Policy]) -> list[Violation]:
    folded, found = Folded.of(copy), dict[tuple[int, int], Violation]()
    # A product of unknown category is held to every policy.
    for policy in (
        each for each in policies if None in (each.category, product.category) or each.category == product.category
    ):
        for rule in policy.rules:
            if (rule.sponsored_only and not sponsored) or _is_allowed(rule, product):
                continue
            spans = [span for claim in rule.claims for span in _claimed(claim, policy.except_in, folded)]
            if rule.requires and not _discloses(copy, rule.requires):
                spans.append((0, 0))
            for start, end in spans:
                if (start, end) not in found or found[start, end].verdict != "block":
                    about = rule.model_dump(include={"reason", "instead", "source"})
                    verdict: CopyVerdict = "needs_evidence" if rule.allowed_with else "block"
                    found[start, end] = Violation(
                        rule=rule.id, verdict=verdict, start=start, end=end, text=copy[start:end], **about
                    )
    kept: list[Violation] = []
    for each in sorted(found.values(), key=lambda each: (each.start, -each.end)):
        inside = kept and each.text and each.end <= kept[-1].end
        kept += [] if inside and kept[-1].verdict in ("block", each.verdict) else [each]
    return kept


def verdict_of(violations: Iterable[Violation]) -> CopyVerdict:
    verdicts = {violation.verdict for violation in violations}
    return "block" if "block" in verdicts else "needs_evidence" if verdicts else "pass"
