"""`pallye ask` and `pallye schemas`."""

import sys
from contextlib import redirect_stdout
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from pallye.cli.terminal import (
    AsJson,
    CampaignId,
    JudgeName,
    ModelName,
    RoleModels,
    Today,
    note,
    open_workspace,
    say,
    say_json,
)
from pallye_agent.errors import InputError, ModelUnreachable

if TYPE_CHECKING:
    from pallye.runs.lineup import Lineup
    from pallye_agent.contracts.record import Step, TurnRecord
    from pallye_agent.turn.agent import Agent
    from pallye_agent.world.world import World

_LONGEST_QUESTION = 20_000
NAME_A_MODEL = "Name one with --model PROVIDER/MODEL, or as models.default in pallye.toml."


def _relay(step: "Step") -> None:
    if step.status == "failed":
        note(f"  {step.role}: {step.name} failed: {step.detail}")
    elif step.kind == "tool" and step.status == "unfinished":
        note(f"  {step.role}: {step.name}")


async def _answer(question: str, world: "World", agent: "Agent", lineup: "Lineup") -> "TurnRecord":
    from pallye.runs.models import opened
    from pallye_agent.turn.turn import turn

    try:
        async with opened(lineup) as models:
            cast = agent.using({role: models[role] for role in lineup.roles}, models.get("judge"))
            return await turn(question, [], world, cast, _relay)
    except ModelUnreachable as error:
        record = await turn(question, [], world, agent, _relay)
        return record.model_copy(update={"unreachable": [str(error)]})


def ask(
    question: Annotated[str, typer.Argument(metavar="TEXT")],
    campaign: CampaignId,
    model: ModelName = None,
    role: RoleModels = None,
    judge: JudgeName = None,
    today: Today = None,
    plain: Annotated[bool, typer.Option("--plain", help="Leave out the citations, for pasting elsewhere.")] = False,
    as_json: AsJson = False,
) -> None:
    """Ask the consultant one question."""
    import asyncio

    from pallye.runs.lineup import Lineup
    from pallye_agent.conversations.store import Conversations
    from pallye_agent.gates.sentences import citations, without_citations
    from pallye_agent.turn.agent import Agent
    from pallye_agent.world.world import open_world

    if not 0 < len(question.strip()) <= _LONGEST_QUESTION:
        raise InputError(f"a question has from 1 to {_LONGEST_QUESTION:,} characters")
    workspace = open_workspace()
    lineup = Lineup.choose(workspace.settings.models, model, role or [], judge)
    world = open_world(workspace.root, campaign, (today or datetime.now()).date())
    if not lineup.roles:
        note(f"No model, so the lookup agent answers. {NAME_A_MODEL}")
    with redirect_stdout(sys.stderr):
        record = asyncio.run(_answer(question, world, Agent.load(workspace), lineup))
    conversations = Conversations(workspace.conversations)
    conversations.add(conversations.start(campaign, question), lineup.label, world.stamp, record)
    if as_json:
        lists = {"evidence", "drafts", "steps", "usage", "warns_against", "missing"}
        details = record.model_dump(mode="json", include=lists, exclude_none=True)
        say_json(
            {"question": question, "answer": record.answer, "degraded": record.degraded, "fallback": record.fallback}
            | details
        )
    elif plain:
        say(without_citations(record.answer))
    else:
        cited = [f"[{item.id}] {item.title}" for item in record.evidence if item.id in citations(record.answer)]
        say("\n".join([record.answer, "", *cited]).strip())
    if record.unreachable:
        raise ModelUnreachable(record.unreachable[0])


def schemas() -> None:
    """Print the JSON Schema of each hand-off between roles."""
    from pallye_agent.contracts.handoffs import HANDOFFS

    say_json({name: contract.model_json_schema() for name, contract in HANDOFFS.items()})
