"""`pallye serve` and `pallye sample`."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from pallye.cli.consulting import NAME_A_MODEL, open_office
from pallye.cli.terminal import (
    EXITS,
    Aliases,
    AsJson,
    Host,
    JudgeName,
    ModelName,
    Port,
    RoleModels,
    Today,
    note,
    note_exposure,
    open_workspace,
    progress,
    say,
    say_json,
    say_table,
)
from pallye_agent.errors import InputError

if TYPE_CHECKING:
    from pallye.runs.lineup import Lineup
    from pallye_agent.workspace.layout import Workspace

_LOOKUP_ONLY = "모델이 연결되지 않아 최근 성과 조회만 할 수 있습니다."
_PREVIEW = "미리보기: 아직 검증을 통과하지 않은 컨설턴트입니다. 답을 그대로 실무에 쓰지 마세요."


def _banner(workspace: "Workspace", lineup: "Lineup", preview: bool) -> str:
    """Stops the command unless this agent may be served."""
    from pallye.promotion.verification import verify

    if not lineup.roles:
        note(f"No model, so the lookup agent answers. {NAME_A_MODEL}")
        return _LOOKUP_ONLY
    found = verify(workspace, lineup)
    if found.status in ("promoted", "outdated"):
        note(str(found))
        return ""
    if not preview:
        note(f"{found}\nTo serve it anyway, with a notice on the page, give --preview.")
        raise typer.Exit(EXITS[found.status])
    return _PREVIEW


def serve(
    model: ModelName = None,
    judge: JudgeName = None,
    role: RoleModels = None,
    preview: Annotated[bool, typer.Option("--preview", help="Serve an agent that is not promoted.")] = False,
    user: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Who gets a link. Repeatable.")] = None,
    today: Today = None,
    host: Host = "127.0.0.1",
    port: Port = 8700,
    alias: Aliases = None,
    as_json: AsJson = False,
) -> None:
    """Serve the consultant's page. Only a promoted agent is served, unless --preview is given."""
    import getpass
    from functools import partial
    from threading import Thread

    from pallye.labels.items import record_rejection
    from pallye.runs.lineup import Lineup
    from pallye.runs.models import open_models
    from pallye_agent.advertising.words import analyser
    from pallye_agent.chat.page import chat_page
    from pallye_agent.pages.server import Listener
    from pallye_agent.workspace.names import person

    workspace = open_workspace()
    lineup = Lineup.choose(workspace.settings.models, model, role or [], judge)
    office, banner = open_office(workspace, lineup, today), _banner(workspace, lineup, preview)
    models = open_models(lineup)
    office.agent = office.agent.using({role: models[role] for role in lineup.roles}, models.get("judge"))
    users = {office.conversations.token_of(name): name for name in map(person, user or [getpass.getuser()])}
    listener = Listener.open(host, port, alias or ())
    if lineup.roles:
        # Started in the middle of a turn, it would hold up every other.
        Thread(target=analyser, daemon=True).start()
    links = {name: listener.link(token) for token, name in users.items()}
    say_json({"links": links, "preview": banner == _PREVIEW}) if as_json else say(
        "\n".join(f"{n}: {link}" for n, link in links.items())
    )
    note_exposure(listener.is_local)
    listener.serve(
        chat_page(office, users, listener.names, banner, partial(record_rejection, workspace, office.agent.rubrics))
    )


def sample(
    size: Annotated[int, typer.Option(min=1, help="How many answers the judge reads.")] = 50,
    since: Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Leave out earlier answers.")] = None,
    judge: JudgeName = None,
    seed: Annotated[int | None, typer.Option(help="Repeat a draw.")] = None,
    as_json: AsJson = False,
) -> None:
    """Count the failures in live answers, and have the judge read a random sample of them."""
    import asyncio
    from random import Random

    from pallye.certification.readings import open_hearings
    from pallye.governance import live
    from pallye.report import wording
    from pallye.runs.lineup import Lineup
    from pallye.suite.suite import load_suite

    workspace = open_workspace()
    suite, lineup = load_suite(workspace), Lineup.choose(workspace.settings.models, None, [], judge)
    if not (answers := live.live_answers(workspace, since.date() if since else None)):
        raise InputError("there are no live answers to sample; they come from `pallye serve` and `pallye ask`")
    signals, dimensions, notes = live.signal_rates(answers, suite.catalog), {}, []
    if lineup.judge:
        drawn = Random(seed).sample(answers, min(size, len(answers)))
        with progress("Answers", len(drawn)) as advance:
            dimensions = asyncio.run(live.judged_rates(drawn, workspace, lineup.judge, advance))
        hearings = open_hearings(workspace, lineup.judge)
        if lacking := [name for name in dimensions if hearings[name].card().status != "certified"]:
            notes.append(f"The judge is not certified on {', '.join(lacking)}.")
    else:
        notes.append("No judge is named, so no answer was judged.")
    if as_json:
        parts = {"signals": signals, "dimensions": dimensions}
        say_json(
            {"answers": len(answers), "notes": notes}
            | {k: {n: r.model_dump() for n, r in v.items()} for k, v in parts.items()}
        )
    else:
        for title, rates in (("seen in", signals), ("at pass mark", dimensions)):
            header, *rows = wording.rates(title, rates)
            if rows:
                say_table(header, rows)
                say()
        say("\n".join([*notes, f"{len(answers)} live answers."]))
