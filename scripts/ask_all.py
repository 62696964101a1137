"""Ask a file of questions in a workspace, and keep every turn's record.

    python scripts/ask_all.py QUESTIONS.jsonl OUT.jsonl MODEL [AT_ONCE]

A question is {id, campaign, today, turns}. Questions that OUT already holds are not asked again.
"""

import asyncio
import json
import sys
from datetime import date
from pathlib import Path
from typing import Any

from pallye.suite.candidate import Candidate
from pallye.tasks.models import opened
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.core.agent import Agent
from pallye_agent.core.turn import turn
from pallye_agent.knowledge.index import EmbeddedIndex
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.world import open_world


def lines_of(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()] if path.exists() else []


async def ask_all(questions: list[dict[str, Any]], out: Path, model: str, at_once: int) -> None:
    workspace, slots = Workspace.open(), asyncio.Semaphore(at_once)

    async def ask(question: dict[str, Any], agent: Agent) -> None:
        async with slots:
            world = open_world(
                workspace.root, question["campaign"], date.fromisoformat(question["today"]), EmbeddedIndex
            )
            records: list[TurnRecord] = []
            for words in question["turns"]:
                records.append(await turn(words, records, world, agent))
            kept = [record.model_dump(mode="json", exclude_defaults=True) for record in records]
            with out.open("a", encoding="utf-8") as file:
                print(json.dumps(question | {"records": kept}, ensure_ascii=False), file=file)

    async with opened(Candidate.choose(workspace, model, judge="none"), workspace.settings) as models:
        for each in models.values():
            each.config.max_connections = 4 * at_once
        agent = Agent.load(workspace).using(models)
        await asyncio.gather(*(ask(question, agent) for question in questions))


def summary(out: Path) -> str:
    records = [TurnRecord.model_validate(record) for line in lines_of(out) for record in line["records"]]
    drafts = [draft for record in records for draft in record.drafts]
    counts = {
        "turns": len(records),
        "turns with a first draft sent back": sum(record.first_draft_failed for record in records),
        "turns that fell back to the lookup agent": sum(record.fallback is not None for record in records),
        "drafts": len(drafts),
        "drafts stopped": sum(bool(draft.findings) for draft in drafts),
        "figures delivered": sum(len(record.figures) for record in records if not record.fallback),
    }
    return "\n".join(f"{name}: {count}" for name, count in counts.items())


if __name__ == "__main__":
    asked, out = Path(sys.argv[1]), Path(sys.argv[2])
    done = {line["id"] for line in lines_of(out)}
    waiting = [question for question in lines_of(asked) if question["id"] not in done]
    asyncio.run(ask_all(waiting, out, sys.argv[3], int(sys.argv[4]) if sys.argv[4:] else 1))
    print(summary(out))
