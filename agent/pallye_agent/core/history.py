"""What a turn keeps of the conversation so far: its words, and its evidence with the day it was looked up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pallye_agent.checks.binding.sentences import BRACKETS, MARKS, bracketed, citations
from pallye_agent.checks.verdicts import without_verdicts
from pallye_agent.contracts.evidence import ROOM_EVIDENCE, Evidence
from pallye_agent.contracts.record import Exchange, TurnRecord
from pallye_agent.workspace.knowledge import Digest
from pallye_agent.workspace.world import World

# How much earlier evidence a model is shown, the latest first. The latest answer's is always shown.
_SHOWN_CHARACTERS = 12_000


def _carried(item: Evidence, name: str, record: TurnRecord, world: World) -> Evidence:
    """Copy earlier evidence under a new ID, rechecking whether its digest has since expired or been flagged."""
    document = world.knowledge.get(item.document or "")
    stale = document.staleness(world.today) if isinstance(document, Digest) else item.stale
    return item.model_copy(update={"id": name, "as_of": item.as_of or record.today or world.today, "stale": stale})


def _renamed(answer: str, names: dict[str, str]) -> str:
    def replace(match: re.Match[str]) -> str:
        if not (cited := bracketed(match[1], names)):
            return match[0]
        kept = [names.get(name, name) for name in cited if name in names or name in MARKS or name in ROOM_EVIDENCE]
        return f" [{', '.join(kept)}]" if kept else ""

    return BRACKETS.sub(replace, without_verdicts(answer))


@dataclass(frozen=True)
class History:
    """Earlier exchanges and their evidence. IDs restart each turn, so old ones become p1, p2, ... in answers too."""

    exchanges: list[Exchange]
    shown: list[Evidence]
    # Also under its first ID, until this turn issues the same one.
    citable: list[Evidence]

    @classmethod
    def of(cls, records: Sequence[TurnRecord], world: World) -> "History":
        carried: dict[tuple[str, str], Evidence] = {}
        by_first_id: dict[str, Evidence] = {}
        exchanges, wanted = [], list[list[Evidence]]()
        for record in records:
            names, cited = {}, citations(record.answer)
            wanted.append([])
            for item in (item for item in record.evidence if item.id not in ROOM_EVIDENCE):
                key = (item.title, item.text)
                kept = carried.setdefault(key, _carried(item, f"p{len(carried) + 1}", record, world))
                names[item.id] = kept.id
                wanted[-1] += [kept] if item.id in cited else []
                if not item.as_of:
                    by_first_id[item.id] = kept.model_copy(update={"id": item.id})
            exchanges.append(Exchange(question=record.question, answer=_renamed(record.answer, names)))
        shown: dict[str, Evidence] = {}
        for items in reversed(wanted):
            more = shown | {item.id: item for item in items}
            if shown and sum(len(item.text) for item in more.values()) > _SHOWN_CHARACTERS:
                break
            shown = more
        return cls(
            exchanges,
            [item for item in carried.values() if item.id in shown],
            [*carried.values(), *by_first_id.values()],
        )
