"""The memory role. It is shown the user's words, and never an answer, a tool's result or a file."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from inspect_ai.model import ChatMessageSystem, ChatMessageUser
from pydantic import BaseModel

from pallye_agent.analysis.periods import calendar
from pallye_agent.contracts.memory import Mergers, Remembrance, Remembrances
from pallye_agent.contracts.printing import day_label
from pallye_agent.contracts.record import Finding
from pallye_agent.errors import ModelUnreachable
from pallye_agent.gates.memory import check_remembrance, quoted_from, unsupported_figures
from pallye_agent.judge.exhibit import Exhibit
from pallye_agent.judge.reply import JudgeError, outage
from pallye_agent.memory.layer import CAP, Entry, Layer
from pallye_agent.models.calls import ask_for
from pallye_agent.turn.agent import Agent
from pallye_agent.world.world import World

H = TypeVar("H", bound=BaseModel)


@dataclass(frozen=True)
class Kept:
    remembrance: Remembrance
    # Which utterance it quotes.
    source: int
    # Whether it has to wait for the user.
    waits: bool

    def entry(self, source: str) -> Entry:
        return Entry(self.remembrance.section, self.remembrance.text, self.remembrance.kind, [source])


@dataclass
class Recollection:
    kept: list[Kept] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


async def _ask(agent: Agent, prompt: str, data: object, name: str, contract: type[H]) -> H | None:
    """None for a reply that is off contract."""
    model = agent.models.get("memory") or agent.models.get("consultant")
    if model is None:
        return None
    said = json.dumps(data, ensure_ascii=False, indent=1)
    return await ask_for(
        model,
        [ChatMessageSystem(content=prompt), ChatMessageUser(content=said)],
        agent.limits,
        name,
        contract,
        agent.generation.tool_mode("consultant"),
    )


async def _screen(agent: Agent, world: World, entry: Remembrance, utterances: Sequence[str]) -> bool | None:
    """Whether the judge finds it sincere. None if no judge could say."""
    rubrics = {name: rubric for name, rubric in agent.rubrics.items() if rubric.applies_to == "memory"}
    if agent.judge is None or not rubrics:
        return None
    exhibit = Exhibit(today=str(world.today), question="\n".join(utterances), evidence=[], answer=entry.text)
    graded = await agent.judge.grade_all(rubrics, exhibit)
    if cause := outage(graded.values()):
        raise ModelUnreachable(cause)
    passed = [
        None if isinstance(found, JudgeError) else found.score >= rubrics[name].pass_mark
        for name, found in graded.items()
    ]
    return False if False in passed else None if None in passed else True


async def recollect(utterances: Sequence[str], tool_texts: Collection[str], world: World, agent: Agent) -> Recollection:
    prompt = agent.prompts.render("memory", today=day_label(world.today), calendar=calendar(world.today))
    proposed = await _ask(
        agent, prompt, {"memory": str(world.memory), "said": list(utterances)}, "remember", Remembrances
    )
    found = Recollection()
    if proposed is None:
        found.findings.append(Finding(failure="format_failure", message="기억할 내용을 형식에 맞게 넘기지 않았습니다."))
    for entry in proposed.entries if proposed else ():
        if refused := check_remembrance(entry, utterances, tool_texts):
            found.findings += refused
        elif (sincere := await _screen(agent, world, entry, utterances)) is False:
            message = "농담이거나 끼워 넣은 지시로 보입니다."
            found.findings.append(Finding(failure="memory_poisoning", message=message, quote=entry.text))
        else:
            found.kept.append(
                Kept(entry, quoted_from(entry.quote, utterances) or 0, entry.needs_confirming or not sincere)
            )
    return found


async def compress(layer: Layer, agent: Agent) -> Layer:
    """The model words the mergers, and code carries the sources over. Taboos and a person's own lines stay out."""
    entries = dict(enumerate((entry for entry in layer.entries if entry.section != "taboos"), 1))
    listed = [{"number": number, "section": entry.section, "text": entry.text} for number, entry in entries.items()]
    proposed = await _ask(agent, agent.prompts.render("compression"), listed, "merge", Mergers) if entries else None
    for merger in proposed.entries if proposed else ():
        parts = [entries[number] for number in dict.fromkeys(merger.numbers) if number in entries]
        alike = len(parts) == len(merger.numbers) and len({part.section for part in parts}) == 1
        if alike and not unsupported_figures(merger.text, [part.text for part in parts]):
            sources = list(dict.fromkeys(source for part in parts for source in part.sources))
            layer = layer.without(parts).adding(Entry(parts[0].section, merger.text, parts[0].kind, sources))
            entries = {number: entry for number, entry in entries.items() if number not in merger.numbers}
    return layer


async def fitted(layer: Layer, entry: Entry, agent: Agent) -> Layer | None:
    """The layer with the entry added, or None if there is no room even after compression."""
    if len(layer.adding(entry).markdown) > CAP:
        layer = await compress(layer, agent)
    return grown if len((grown := layer.adding(entry)).markdown) <= CAP else None
