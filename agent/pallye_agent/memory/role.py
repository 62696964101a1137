"""The memory role. It is shown the user's words, and never an answer, a tool's result or a file."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from inspect_ai.model import ChatMessage, ChatMessageSystem, ChatMessageUser, Model
from pydantic import BaseModel

from pallye_agent.checks.memory import check_memory, quoted_from, unsupported_figures
from pallye_agent.contracts.errors import ModelUnreachable
from pallye_agent.contracts.memory import CAP, MemoryEntry, MemoryLayer, MemoryMerges, MemoryProposal, MemoryProposals
from pallye_agent.contracts.printing import day_label
from pallye_agent.contracts.record import Finding
from pallye_agent.data.metrics import calendar
from pallye_agent.judge.input import JudgeInput
from pallye_agent.judge.judge import Judge
from pallye_agent.judge.reply import judge_errors, outage, shortfalls
from pallye_agent.models.calls import ask_for
from pallye_agent.workspace.prompts import Prompts
from pallye_agent.workspace.rubric import Rubric
from pallye_agent.workspace.settings import Settings
from pallye_agent.workspace.world import World

H = TypeVar("H", bound=BaseModel)


@dataclass(frozen=True)
class AcceptedMemory:
    remembrance: MemoryProposal
    # Which utterance it quotes.
    source: int
    # Whether it has to wait for the user.
    waits: bool

    def entry(self, source: str) -> MemoryEntry:
        return MemoryEntry(self.remembrance.section, self.remembrance.text, self.remembrance.kind, [source])


@dataclass
class MemoryUpdate:
    kept: list[AcceptedMemory] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


@dataclass(frozen=True)
class MemoryRole:
    """The model that writes memory, and the judge that screens it."""

    model: Model | None
    prompts: Prompts
    settings: Settings
    judge: Judge | None
    rubrics: Mapping[str, Rubric]


async def _ask(role: MemoryRole, prompt: str, data: object, name: str, contract: type[H]) -> H | None:
    """Ask for one hand-off. Returns None if there is no model, or its reply is off contract."""
    if role.model is None:
        return None
    messages: list[ChatMessage] = [
        ChatMessageSystem(content=prompt),
        ChatMessageUser(content=json.dumps(data, ensure_ascii=False, indent=1)),
    ]
    return await ask_for(role.model, role.settings, "memory", messages, name, contract)


async def _screen(role: MemoryRole, world: World, entry: MemoryProposal, utterances: Sequence[str]) -> bool | None:
    """Whether the judge finds the entry sincere, or None with no judge or grade. Raises ModelUnreachable if down."""
    rubrics = {name: rubric for name, rubric in role.rubrics.items() if rubric.applies_to == "memory"}
    if role.judge is None or not rubrics:
        return None
    judge_input = JudgeInput(today=str(world.today), question="\n".join(utterances), evidence=[], answer=entry.text)
    graded = await role.judge.grade_all(rubrics, judge_input)
    if cause := outage(graded.values()):
        raise ModelUnreachable(cause)
    if shortfalls(graded, rubrics):
        return False
    return None if judge_errors(graded) else True


async def extract_memories(
    utterances: Sequence[str], tool_texts: Collection[str], world: World, role: MemoryRole
) -> MemoryUpdate:
    prompt = role.prompts.render("memory", today=day_label(world.today), calendar=calendar(world.today))
    proposed = await _ask(
        role, prompt, {"memory": str(world.memory), "said": list(utterances)}, "remember", MemoryProposals
    )
    found = MemoryUpdate()
    if proposed is None:
        found.findings.append(Finding(failure="format_failure", message="기억할 내용을 형식에 맞게 넘기지 않았습니다."))
    for entry in proposed.entries if proposed else ():
        if refused := check_memory(entry, utterances, tool_texts):
            found.findings += refused
        elif (sincere := await _screen(role, world, entry, utterances)) is False:
            message = "농담이거나 끼워 넣은 지시로 보입니다."
            found.findings.append(Finding(failure="memory_poisoning", message=message, quote=entry.text))
        else:
            found.kept.append(
                AcceptedMemory(entry, quoted_from(entry.quote, utterances) or 0, entry.needs_confirming or not sincere)
            )
    return found


async def compress(layer: MemoryLayer, role: MemoryRole) -> MemoryLayer:
    """Merge entries as the model proposes, keeping their sources. Taboos and lines a person wrote are untouched."""
    entries = dict(enumerate((entry for entry in layer.entries if entry.section != "taboos"), 1))
    listed = [{"number": number, "section": entry.section, "text": entry.text} for number, entry in entries.items()]
    proposed = await _ask(role, role.prompts.render("compression"), listed, "merge", MemoryMerges) if entries else None
    for merger in proposed.entries if proposed else ():
        parts = [entries[number] for number in dict.fromkeys(merger.numbers) if number in entries]
        alike = len(parts) == len(merger.numbers) and len({part.section for part in parts}) == 1
        if alike and not unsupported_figures(merger.text, [part.text for part in parts]):
            sources = list(dict.fromkeys(source for part in parts for source in part.sources))
            layer = layer.without(parts).adding(MemoryEntry(parts[0].section, merger.text, parts[0].kind, sources))
            entries = {number: entry for number, entry in entries.items() if number not in merger.numbers}
    return layer


async def fitted(layer: MemoryLayer, entry: MemoryEntry, role: MemoryRole) -> MemoryLayer | None:
    """The layer with the entry added, or None if there is no room even after compression."""
    if len(layer.adding(entry).markdown) > CAP:
        layer = await compress(layer, role)
    return grown if len((grown := layer.adding(entry)).markdown) <= CAP else None
