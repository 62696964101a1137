"""Printing a comparison's verdict beside the sentences that cite it, so that a model cannot hide it."""

import re
from collections.abc import Collection
from itertools import groupby

from pallye_agent.checks.binding.binder import bind
from pallye_agent.checks.binding.bound import Bound, Checked
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.contracts.evidence import Evidence
from pallye_agent.contracts.printing import conclusion, label

_PRINTED = re.compile(r"\s?〔[^〔〕]*〕")


def plain_brackets(text: str) -> str:
    """The text without the brackets that mark a verdict, which are the code's alone."""
    return text.replace("〔", "(").replace("〕", ")")


def without_verdicts(text: str) -> str:
    return _PRINTED.sub("", text)


def _verdicts(item: Evidence, checked: Checked, shown: set[tuple[str, int]]) -> list[str]:
    """Return the verdicts on the sentence's metrics, or all if it names none. One between subjects always counts.

    Those in `shown`, by evidence ID and place, are left out, and the rest are added to it.
    """
    tokens = checked.passage.tokens
    about = {metric for token in tokens if token.kind == "metric" for metric in token.value}
    about |= {
        found.quantities[0].metric for _, found in checked.outcomes if isinstance(found, Bound) and found.is_level
    }
    said: dict[str, list[str]] = {}
    for place, verdict in enumerate(item.facts):
        if verdict.kind != "verdict" or (item.id, place) in shown:
            continue
        base, other = (item.facts[index] for index in verdict.of)
        if base.subject != other.subject or not about or verdict.metric in about:
            shown.add((item.id, place))
            whose = "" if base.subject != other.subject else f"{verdict.subject or '전체'} "
            said.setdefault(f"{whose}{{}}: {conclusion(verdict, item.facts)}", []).append(label(verdict.metric))
    return [line.replace("{}", "·".join(metrics), 1) for line, metrics in said.items()]


def with_verdicts(text: str, ctx: CheckContext, cites: Collection[str] = ()) -> str:
    """Insert each verdict once, after the first sentence or table that it bears on."""
    text = plain_brackets(text)
    if not any(fact.kind == "verdict" for fact in ctx.facts):
        return text
    notes, shown = [], set[tuple[str, int]]()
    for checked in bind(text, ctx, cites):
        sentence = checked.passage.sentence
        cited = (ctx.evidence[name] for name in (*sentence.citations, *cites) if name in ctx.evidence)
        notes.append((sentence, [line for item in cited for line in _verdicts(item, checked, shown)]))
    pieces, done = [], 0
    for _, group in groupby(notes, lambda note: -1 if note[0].kind == "row" else note[0].start):
        sentences, verdicts = zip(*group, strict=True)
        if lines := dict.fromkeys(line for each in verdicts for line in each):
            end = sentences[-1].start + len(sentences[-1].original.rstrip())
            lead = "\n\n" if sentences[-1].kind == "row" else " "
            pieces += [text[done:end], f"{lead}〔{plain_brackets(' / '.join(lines))}〕"]
            done = end
    return "".join([*pieces, text[done:]])
