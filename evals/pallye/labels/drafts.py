"""Drafting a golden case from a stored answer, with its figures taken from the facts that they were bound to."""

import json
import re
from collections import Counter
from collections.abc import Sequence

from pallye.suite.case import CaseEntry, Script
from pallye.suite.suite import Suite
from pallye_agent.app.conversations import StoredTurn
from pallye_agent.checks.binding.glossary import Glossary, any_of
from pallye_agent.checks.binding.sentences import Sentence, split
from pallye_agent.contracts.base import CONSULTANT
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.evidence import ROOM_EVIDENCE
from pallye_agent.contracts.facts import Binding
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.contracts.text import squeezed

_MOST_FACTS = 8


def _metrics_in(text: str, glossary: Glossary) -> set[str]:
    return {key for word in re.findall(any_of(glossary.named), squeezed(text)) for key in glossary.named[word]}


def _from_facts(record: TurnRecord) -> list[Binding]:
    bound = (each for each in record.figures if each.status in ("measured", "derived"))
    return [each for each in bound if each.evidence not in ROOM_EVIDENCE]


def _key_figures(record: TurnRecord, glossary: Glossary) -> list[tuple[Sentence, Binding]]:
    """The first figure of each metric that the question names, or else the answer's first."""
    asked, sentences = _metrics_in(record.question, glossary), split(record.answer)
    found: dict[frozenset[str], tuple[Sentence, Binding]] = {}
    for figure in _from_facts(record):
        sentence = next(each for each in reversed(sentences) if each.start <= figure.start)
        found.setdefault(frozenset(asked & _metrics_in(figure.detail, glossary)), (sentence, figure))
    return [pair for named, pair in found.items() if named] or list(found.values())[:1]


def _script(records: Sequence[TurnRecord], key_sentences: str) -> Script:
    """Each role's tool calls and accepted hand-offs. The lookup agent has none, so its sentences stand for one."""
    script: Script = {}
    for record in records:
        accepted = [draft for draft in record.drafts if not draft.findings]
        for step in (each for each in record.steps if each.status == "done" and each.role != "judge"):
            if step.kind == "tool":
                script.setdefault(step.role, []).append({step.name: step.arguments})
            elif step.kind == "gate" and (draft := next((d for d in accepted if d.role == step.role), None)):
                accepted.remove(draft)
                script.setdefault(step.role, []).append({step.name: json.loads(draft.text)})
        if record.fallback:
            script.setdefault(CONSULTANT, []).append({"answer": {"text": key_sentences}})
    return script


def draft_entry(name: str, turns: Sequence[StoredTurn], suite: Suite, glossary: Glossary) -> CaseEntry:
    """A case that asks these turns' questions. Raises InputError if the last answer has nothing to expect."""
    records, last = [turn.record for turn in turns], turns[-1].record
    if failed := next((record.fallback for record in records if record.fallback not in (None, "no_model")), None):
        raise InputError(
            f"the consultant gave no answer ({failed}); ask again, or give --model none for the latest week"
        )
    key = _key_figures(last, glossary)
    if not (key or last.asks_back or last.hypotheses or last.deliverables):
        raise InputError("the answer has no figure from the data, question, hypothesis or deliverable to expect")
    used = Counter(dimension for case in suite.cases for dimension in case.dimensions)
    # An answer may repeat the user's personal memory, which is never committed.
    is_personal = any(turn.stamp.memory.user for turn in turns)
    lines = "\n".join(dict.fromkeys(sentence.original.strip() for sentence, _ in key))
    facts = list(dict.fromkeys(each.detail for each in (*(figure for _, figure in key), *_from_facts(last))))
    return CaseEntry.model_validate(
        {
            "id": name,
            "purpose": "Answers a question of the team's own.",
            "turns": [record.question for record in records],
            "truth": ". ".join(facts[:_MOST_FACTS]) or None,
            "dimensions": [dimension for dimension, _ in used.most_common(2)],
            "expect": {
                "figures": list(dict.fromkeys(last.answer[figure.start : figure.end] for _, figure in key)),
                "asks_back": last.asks_back,
                "hypothesis": bool(last.hypotheses) or None,
                "deliverable": last.deliverables[0].kind if last.deliverables else False,
            },
            "good": None if is_personal else _script(records, lines),
        }
    )
