"""`pallye ask`, `serve`, `check` and `schemas`."""

import sys
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Literal

import typer

from pallye import api
from pallye.cli.terminal import (
    EXITS,
    PROGRESS,
    Aliases,
    AsJson,
    CampaignId,
    Exit,
    Host,
    JudgeName,
    ModelName,
    Port,
    RoleModels,
    Today,
    note,
    pairs,
    say_either,
    say_json,
    serve_site,
)
from pallye_agent.contracts.errors import ModelUnreachable

commands = typer.Typer()
_ASK_KEYS = {
    "answer", "question", "evidence", "drafts", "steps", "usage", "charts", "warns_against", "missing",
    "today", "figures",
}  # fmt: skip


@commands.command()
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
    with redirect_stdout(sys.stderr):
        consultant = api.consultant.Consultant(model, pairs(role), judge, today and today.date(), PROGRESS)
        record = consultant.ask(question, campaign, user)
    shown = record.model_dump(
        mode="json", include=_ASK_KEYS, exclude={"evidence": {"__all__": {"plots"}}}, exclude_none=True
    )
    state = {"degraded": record.degraded, "fallback": record.fallback}
    say_either(as_json, shown | state, api.consultant.answer_text(record, plain))
    if record.unreachable:
        raise ModelUnreachable(record.unreachable[0])


@commands.command()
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
    url: Annotated[str | None, typer.Option(help="The page's address at a reverse proxy, for the links.")] = None,
    as_json: AsJson = False,
) -> None:
    """Serve the consultant's page. Only a promoted agent is served, unless --preview is given."""
    consultant = api.consultant.Consultant(model, pairs(role), judge, today and today.date(), PROGRESS)
    found = consultant.verification()
    unpromoted = found is not None and found.status in ("void", "withdrawn", "none")
    if found and unpromoted and not preview:
        note(f"{found}\nTo serve it anyway, with a notice on the page, give --preview.")
        raise typer.Exit(EXITS[found.status])
    if found and not unpromoted:
        note(str(found))
    site = consultant.site(user or (), host, port, alias or (), url, unpromoted)
    consultant.warm_up()
    serve_site(site, as_json, preview=unpromoted)


@commands.command()
def check(
    file: Annotated[
        Path,
        typer.Argument(help="Text, HTML, a deck, or JSON or a table with id, text, category, sponsored, certified."),
    ],
    category: Annotated[
        Literal["cosmetics", "food"] | None, typer.Option(help="With none, both policies apply.")
    ] = None,
    certified: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Such as 미백. Repeatable.")] = None,
    sponsored: Annotated[
        bool, typer.Option("--sponsored", help="It is a paid post, so it needs a disclosure.")
    ] = False,
    links: Annotated[bool, typer.Option("--links", help="Open a deck's links, to see that they are alive.")] = False,
    allow_private: Annotated[
        bool, typer.Option("--allow-private", help="Open links to private addresses too.")
    ] = False,
    render: Annotated[Path | None, typer.Option(metavar="DIR", help="Draw a deck's slides into this folder.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check copy against the advertising rules, or card news against its rubric. Exits 1 unless all of it passes."""
    facts = {"category": category, "certified": certified or [], "sponsored": sponsored}
    found, counts = api.copy.check_file(file, facts, links, allow_private, render), Counter[str]()
    if isinstance(found, api.copy.CheckedDeck):
        lines = [f"  {f'slide {f.slide}, ' if f.slide else ''}{f.rule}: {f.message}" for f in found.findings]
        left = f"Not checked here: {'; '.join(found.not_checked)}"
        say_either(as_json, found, "\n".join([f"{found.id}: {found.verdict}", *lines, left]))
        raise typer.Exit(Exit.FINDINGS if found.findings else Exit.DONE)
    for copy in found:
        counts[copy.verdict] += 1
        lines = [f"  {each.start}-{each.end} {each} ({each.source})" for each in copy.findings]
        say_either(as_json, copy, "\n".join([f"{copy.id}: {copy.verdict}", *lines]))
    note(f"{counts['pass']} of {counts.total()} passed. A pass means no listed expression, not that it is legal.")
    raise typer.Exit(Exit.DONE if counts["pass"] == counts.total() else Exit.FINDINGS)


@commands.command()
def schemas(as_json: AsJson = True) -> None:
    """Print the JSON Schema of each hand-off between roles."""
    say_json(api.workspace.handoff_schemas())
