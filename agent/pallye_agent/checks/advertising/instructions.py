"""The advertising gate on text that tells people what to publish, where an expression may be named to forbid it."""

import re
from collections.abc import Collection
from typing import Literal

from pallye_agent.checks.advertising.check import Violation, check_copy
from pallye_agent.checks.advertising.policy import Mentions, Policy
from pallye_agent.contracts.deliverables import Product
from pallye_agent.contracts.text import squeezed

# `states`: the message itself. `asks`: what to say or show. `forbids`: what not to. `remarks`: shop talk, which is full
# of ranks and rates.
Stance = Literal["states", "asks", "forbids", "remarks"]
_QUOTATION = re.compile(r"""‘[^’\n]*’|“[^”\n]*”|「[^」\n]*」|"[^"\n]*"|'[^'\n]*'|#\w+""")
_SENTENCE_END = re.compile(r"\n|[.!?](?=\s|$)")
_NAMED_WITHIN = 10


def _is_forbidden(text: str, found: Violation, cues: Collection[Mentions], by_default: bool) -> bool:
    """Korean puts the verb last, so the first cue after the expression governs it. One inside a quotation is no cue."""
    masked = _QUOTATION.sub(lambda quoted: quoted[0] if quoted[0][0] == "#" else "'" * len(quoted[0]), text)
    ends = [0, *(stop.end() for stop in _SENTENCE_END.finditer(masked)), len(text)]
    before = squeezed(masked[max(end for end in ends if end <= found.start) : found.start])
    after = squeezed(masked[found.end : min(end for end in ends if end >= found.end)]).rstrip(".!?")
    following = [
        (cue.start(), forbids)
        for each in cues
        for patterns, forbids in ((each.asks, False), (each.forbids, True))
        for pattern in patterns
        if (cue := re.search(pattern, after))
    ]
    if following:
        return min(following)[1]
    return by_default or any(re.search(pattern, before) for each in cues for pattern in each.headings)


def check_instruction(
    text: str, stance: Stance, product: Product, sponsored: bool, policies: Collection[Policy]
) -> list[Violation]:
    """Return the expressions that the text would have someone publish."""
    cues = [policy.mentions for policy in policies if policy.mentions and stance != "states"]
    quotations = [quoted.span() for quoted in _QUOTATION.finditer(text)]

    def is_public(found: Violation) -> bool:
        is_quoted = any(start < found.end and found.start < end for start, end in quotations)
        following = squeezed(text[found.end : found.end + _NAMED_WITHIN])
        is_called_copy = any(re.search(pattern, following) for each in cues for pattern in each.wording)
        return stance != "remarks" or found.verdict == "block" or is_quoted or is_called_copy

    return [
        found
        for found in check_copy(text, product, sponsored, policies)
        # The instruction is not the post, so it needs no disclosure of its own.
        if found.text and is_public(found) and not _is_forbidden(text, found, cues, by_default=stance == "forbids")
    ]
