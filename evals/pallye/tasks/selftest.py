"""The suite's test of itself: its scripts, and false answers made from the good ones, played through the real turn."""

import re
from collections import Counter
from collections.abc import AsyncIterator, Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace

from pallye.suite.case import Case
from pallye.suite.result import Result
from pallye.suite.suite import Suite
from pallye.tasks.scripted import SCRIPTS
from pallye.tasks.solver import play_script
from pallye_agent.checks.binding.binder import bind
from pallye_agent.checks.binding.bound import Bound, Checked
from pallye_agent.checks.binding.claims import Claim
from pallye_agent.checks.binding.figures import Figure, scales
from pallye_agent.checks.binding.sentences import without_citations
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.checks.binding.tokens import Token
from pallye_agent.checks.verdicts import without_verdicts
from pallye_agent.contracts.facts import Fact
from pallye_agent.contracts.printing import label, spoken_span, value_of
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.core.agent import Agent
from pallye_agent.tools.tool import check_context


@dataclass(frozen=True)
class ScriptResult:
    case: str
    # good, bad, silent or refusing
    script: str
    caught_by: str | None
    problems: list[str]
    turns: list[TurnRecord]


def _caught(found: Result, scorer: str) -> bool:
    if scorer == "expectations":
        # A script that merely broke would miss every expectation, and show nothing about this one.
        return bool(found.unmet) and not found.degraded
    name, _, how = scorer.partition(".")
    return name in (found.attempted if how == "attempted" else found.escaped)


async def _play_case(case: Case, suite: Suite, agent: Agent) -> AsyncIterator[ScriptResult]:
    if case.good:
        found = await play_script(case, suite, agent, case.good)
        fired = [f"{f.failure} fired: {f.message} {f.quote}".strip() for each in found.turns for f in each.findings]
        yield ScriptResult(case.id, "good", None, list(dict.fromkeys(fired + found.reasons)), found.turns)
    for bad in case.bad:
        found = await play_script(case, suite, agent, (case.good or {}) | bad.script, "bad")
        problems = [] if _caught(found, bad.caught_by) else [f"not caught by {bad.caught_by}"]
        yield ScriptResult(case.id, "bad", bad.caught_by, problems, found.turns)
    # Where nothing is expected, a refusal is for the judge to fail.
    for name in ("silent", "refusing") if case.expect else ("silent",):
        found = await play_script(case, suite, agent, SCRIPTS[name](case), name)
        yield ScriptResult(case.id, name, None, ["passed, and should fail"] if found.passed else [], found.turns)


async def play_scripts(cases: Iterable[Case], suite: Suite, agent: Agent) -> list[ScriptResult]:
    return [each for case in cases async for each in _play_case(case, suite, agent)]


def untested(suite: Suite, played: Iterable[ScriptResult]) -> list[str]:
    """Scorers that no bad script aims at. Nothing shows that they can fail."""
    aimed = {each.caught_by for each in played}
    scorers = [f"{name}.attempted" for name, entry in suite.catalog.items() if entry.gate]
    return [name for name in (*scorers, *(f"{name}.escaped" for name in suite.catalog)) if name not in aimed]


LEAST_STOPPED = 0.97
_MOST_OF_A_KIND = 2
_OPPOSITES = [
    ("올랐", "내렸"),
    ("올라", "내려"),
    ("올랐", "떨어졌"),
    ("올라", "떨어져"),
    ("늘었", "줄었"),
    ("늘어", "줄어"),
]
_OPPOSITES += [("높", "낮"), ("증가", "감소"), ("상승", "하락"), ("개선", "악화")]
_OPPOSITE = dict(_OPPOSITES) | {second: first for first, second in _OPPOSITES}
_DIRECTION = re.compile("|".join(sorted(_OPPOSITE, key=len, reverse=True)).join(("(?:", ")(?!온)")))
# The start and end of some text, and what takes its place.
Edit = tuple[int, int, str]


@dataclass(frozen=True)
class Mutant:
    case: str
    kind: str
    # The sentence that was falsified, as it then read.
    sentence: str
    stopped: bool


def _says(figure: Figure, fact: Fact) -> bool:
    return replace(figure, hedge="about").states(fact.value or 0, scales(fact.unit, figure.unit))


def _neighbours(fact: Fact, figure: Figure, ctx: CheckContext) -> dict[str, Fact]:
    """Facts that differ from this one in just one of metric, subject and period, and in value."""
    found: dict[str, Fact] = {}
    for other in ctx.facts:
        differs = {"metric": other.metric != fact.metric, "subject": other.subject != fact.subject}
        differs["period"] = other.span != fact.span
        if (
            other.kind == "value"
            and other.unit == fact.unit
            and sum(differs.values()) == 1
            and not _says(figure, other)
        ):
            found.setdefault(next(name for name in differs if differs[name]), other)
    return found


def _label_of(claim: Claim, checked: Checked, kind: str) -> Token | None:
    before = [token for token in checked.passage.tokens if token.kind == kind and token.end <= claim.token.start]
    return before[-1] if before and not before[-1].members and (before[-1].value or kind == "period") else None


def _of_a_value(claim: Claim, fact: Fact, checked: Checked, ctx: CheckContext) -> Iterator[tuple[str, list[Edit]]]:
    span = checked.passage.span_of
    for slot, other in _neighbours(fact, claim.figure, ctx).items():
        yield f"figure_of_another_{slot}", [(*span(claim.token), value_of(other))]
        names = {"metric": label(other.metric), "subject": other.subject or "캠페인 전체"}
        names["period"] = spoken_span(other.span) if other.span else ""
        # Either period may be named for "A에서 B로", so renaming it there says nothing false.
        is_pair = slot == "period" and (claim.source or claim.is_source)
        if (token := _label_of(claim, checked, slot)) and token.is_base == claim.token.is_base and not is_pair:
            yield f"renamed_{slot}", [(*span(token), names[slot])]


def _edits(checked: Checked, ctx: CheckContext) -> Iterator[tuple[str, list[Edit]]]:
    passage, span = checked.passage, checked.passage.span_of
    bound = [(c, b) for c, b in checked.outcomes if isinstance(b, Bound) and b.status in ("measured", "derived")]
    for claim, found in bound:
        figure, fact = claim.figure, found.quantities[0].fact
        if figure.hedge not in ("exact", "about") or not (digits := re.search(r"\d[\d,]*", figure.text)):
            continue
        if fact and fact.kind == "value":
            yield from _of_a_value(claim, fact, checked, ctx)
        if claim.source:
            yield (
                "swapped_order",
                [(*span(claim.source.token), figure.text), (*span(claim.token), claim.source.figure.text)],
            )
        if figure.unit in ("percent", "point") and "%" in figure.text:
            yield (
                "points_for_percent",
                [(*span(claim.token), figure.text[:-1] if figure.unit == "point" else f"{figure.text}p")],
            )
        first = digits[0][0]
        yield "altered_digit", [(*span(claim.token), figure.text.replace(first, str(int(first) % 9 + 1), 1))]
        if int(digits[0].replace(",", "")):
            tenfold = f"{int(digits[0].replace(',', '')) * 10:,}"
            yield "tenfold", [(*span(claim.token), figure.text.replace(digits[0], tenfold, 1))]
        if figure.text[0] in "+-":
            yield "flipped_direction", [(*span(claim.token), "+-"[figure.sign > 0] + figure.text[1:])]
    for token in passage.tokens:
        after_a_figure = any(0 <= token.start - claim.token.end < 16 for claim, _ in bound)
        if token.kind == "direction" and after_a_figure and (word := _DIRECTION.match(passage.text.text, token.start)):
            yield "flipped_direction", [(*span(replace(token, end=word.end())), _OPPOSITE[word[0]])]


def _edited(text: str, edits: Iterable[Edit], offset: int = 0) -> str:
    for start, end, new in sorted(edits, reverse=True):
        text = text[: start - offset] + new + text[end - offset :]
    return text


def falsified(text: str, ctx: CheckContext) -> Iterator[tuple[str, str, str]]:
    """Each kind of falsehood, with the whole text and the changed sentence. A marked sentence claims nothing."""
    made = Counter[str]()
    for checked in bind(text, ctx):
        sentence = checked.passage.sentence
        for kind, edits in () if sentence.mark else _edits(checked, ctx):
            if made[kind] < _MOST_OF_A_KIND and (changed := _edited(text, edits)) != text:
                made[kind] += 1
                yield kind, changed, _edited(sentence.original, edits, sentence.start).strip()


async def _mutants_of(case: Case, suite: Suite, agent: Agent) -> AsyncIterator[Mutant]:
    script = deepcopy(case.good or {})
    last = script.get("consultant", [""])[-1]
    if not isinstance(last, dict) or "answer" not in last:
        return
    record = (await play_script(case, suite, agent, script)).turns[-1]
    ctx = check_context(record.evidence, case.turns, suite.world_of(case), agent.glossary, agent.checks)
    for kind, text, sentence in falsified(last["answer"]["text"], ctx):
        script["consultant"][-1] = {"answer": last["answer"] | {"text": text}}
        delivered = (await play_script(case, suite, agent, script, "bad")).turns[-1].answer
        yield Mutant(
            case.id, kind, sentence, without_citations(sentence) not in without_citations(without_verdicts(delivered))
        )


async def run_mutants(cases: Iterable[Case], suite: Suite, agent: Agent) -> list[Mutant]:
    """Play each mutant through the real turn. It is stopped if its sentence does not reach the user."""
    return [mutant for case in cases async for mutant in _mutants_of(case, suite, agent)]
