"""`pallye ask` and `pallye schemas`."""

import getpass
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
    from pallye_agent.chat.office import Office
    from pallye_agent.contracts.record import Step, TurnRecord
    from pallye_agent.workspace.layout import Workspace

NAME_A_MODEL = "Name one with --model PROVIDER/MODEL, or as models.default in pallye.toml."


def open_office(workspace: "Workspace", lineup: "Lineup", today: datetime | None) -> "Office":
    """With no model in it yet."""
    from pallye.suite.catalog import CatalogEntry
    from pallye_agent.chat.office import Office
    from pallye_agent.observation.spans import Observer
    from pallye_agent.turn.agent import Agent
    from pallye_agent.workspace.files import read_named

    signals = {name: entry.gate for name, entry in read_named(CatalogEntry, workspace.catalog).items()}
    observer = Observer(workspace.settings.tracing, signals)
    return Office(workspace, Agent.load(workspace), lineup.label, observer, today.date() if today else None)


def _relay(step: "Step") -> None:
    if step.status == "failed":
        note(f"  {step.role}: {step.name} failed: {step.detail}")
    elif step.kind == "tool" and step.status == "unfinished":
        note(f"  {step.role}: {step.name}")


async def _answer(office: "Office", lineup: "Lineup", user: str, campaign: str, question: str) -> "TurnRecord":
    from pallye.runs.models import opened, staffed

    world = office.world(user, campaign)
    conversation = office.conversations.start(user, campaign, question)
    # A question in the terminal is no conversation to remember.
    office.conversations.mark_recollected(conversation, 1)
    try:
        async with opened(lineup) as models:
            office.agent = staffed(office.agent, models)
            return await office.ask(conversation, world, question, _relay)
    except ModelUnreachable as error:
        record = await office.ask(conversation, world, question, _relay)
        return record.model_copy(update={"unreachable": [str(error)]})
    finally:
        office.observer.close()


def ask(
    question: Annotated[str, typer.Argument(metavar="TEXT")],
    campaign: CampaignId,
    model: ModelName = None,
    role: RoleModels = None,
    judge: JudgeName = None,
    today: Today = None,
    user: Annotated[str | None, typer.Option(metavar="NAME", help="Whose memory to use.")] = None,
    plain: Annotated[bool, typer.Option("--plain", help="Leave out the citations, for pasting elsewhere.")] = False,
    as_json: AsJson = False,
) -> None:
    """Ask the consultant one question."""
    import asyncio

    from pallye.runs.lineup import Lineup
    from pallye_agent.binding.sentences import citations, without_citations
    from pallye_agent.contracts.record import LONGEST_QUESTION
    from pallye_agent.workspace.names import person

    if not 0 < len(question.strip()) <= LONGEST_QUESTION:
        raise InputError(f"a question has from 1 to {LONGEST_QUESTION:,} characters")
    workspace = open_workspace()
    lineup = Lineup.choose(workspace.settings.models, model, role or [], judge)
    if not lineup.roles:
        note(f"No model, so the lookup agent answers. {NAME_A_MODEL}")
    with redirect_stdout(sys.stderr):
        office = open_office(workspace, lineup, today)
        record = asyncio.run(_answer(office, lineup, person(user or getpass.getuser()), campaign, question))
    if as_json:
        lists = {"evidence", "drafts", "steps", "usage", "charts", "warns_against", "missing", "today", "figures"}
        details = record.model_dump(
            mode="json", include=lists, exclude={"evidence": {"__all__": {"plots"}}}, exclude_none=True
        )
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


def schemas(as_json: AsJson = True) -> None:
    """Print the JSON Schema of each hand-off between roles."""
    from pallye_agent.contracts.handoffs import HANDOFFS

    say_json({name: contract.model_json_schema() for name, contract in HANDOFFS.items()})
