"""`pallye init`, `import`, `metrics`, `ask`, `serve`, `check` and `schemas`."""

import sys
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from pallye import api
from pallye.cli.terminal import (
    EXITS,
    PROGRESS,
    Aliases,
    AsJson,
    CampaignId,
    DateOrder,
    Exit,
    Host,
    JudgeName,
    ModelName,
    Port,
    RoleModels,
    Today,
    note,
    pairs,
    say,
    say_either,
    say_json,
    say_table,
    serve_site,
)
from pallye_agent.contracts.errors import InputError, ModelUnreachable
from pallye_agent.contracts.progress import counted

if TYPE_CHECKING:
    from pallye.api.campaigns import Totals

_ASK_KEYS = {
    "answer", "question", "evidence", "drafts", "steps", "usage", "charts", "warns_against", "missing",
    "today", "figures",
}  # fmt: skip


def init(folder: Annotated[Path, typer.Argument(metavar="DIR")], as_json: AsJson = False) -> None:
    """Make a workspace, with the golden cases and the campaign `sample`."""
    api.workspace.create_workspace(folder)
    said = f'Made {folder.resolve()}. In it, try:\n  pallye ask "지난주 성과 어때?" --campaign sample\n  pallye eval'
    say_either(as_json, {"workspace": folder.resolve()}, said)


def _say_totals(found: "Totals") -> None:
    def shown(metric: str, value: float | None) -> str:
        if value is None:
            return "no data"
        return format(value, {"ctr": ".3%", "cvr": ".3%", "roas": ".3f"}.get(metric, ",.2f")).removesuffix(".00")

    mixed = " (taken out where included)" if found.mixes_vat else ""
    say(f"{found.period['start']} to {found.period['end']}, in {found.currency}, VAT {found.vat}{mixed}")
    say_table(("", ""), ((metric, shown(metric, value)) for metric, value in found.totals.items()))


def import_export(
    campaign: CampaignId,
    file: Annotated[Path | None, typer.Argument(help="An ad platform's export, as CSV or Excel.")] = None,
    column: Annotated[
        list[str] | None, typer.Option(metavar="FIELD=NAME", help="Such as spend=집행액. Repeatable.")
    ] = None,
    source: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keeps a second account of one platform apart.")
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the campaign's latest import.")] = False,
    currency: Annotated[str | None, typer.Option(help="Such as KRW, if the file does not say.")] = None,
    vat: Annotated[Literal["included", "excluded"] | None, typer.Option(help="Whether its spend includes VAT.")] = None,
    date_order: DateOrder = None,
    as_json: AsJson = False,
) -> None:
    """Read an ad platform's export into a campaign."""
    if undo == (file is not None):
        raise InputError("give a FILE, or --undo")
    if file is None:
        entry = api.campaigns.undo_import(campaign)
        said = f"Took back the import from {entry.source} for {entry.start} to {entry.end}."
        say_either(as_json, {"undone": entry}, said)
        return
    found = api.campaigns.import_export(file, campaign, pairs(column), source, currency, vat, date_order)
    if as_json:
        say_json(found.model_dump(exclude={"unread", "mixes_vat"}))
        return
    read, skipped = counted(found.rows, "row"), counted(found.skipped, "row")
    say(f"Read {read} from {found.source}, and skipped {skipped} of totals or notes.")
    _say_totals(found)
    if found.unread and None in found.totals.values():
        say(f"Not read: {', '.join(found.unread)[:300]}. --column FIELD=NAME reads one.")
    if found.unchanged:
        say(f"Campaign {campaign} already has this file; nothing changed.")
    elif found.replaced:
        say(f"They replace {found.replaced:,} earlier rows for the same days. --undo brings those back.")


def metrics(campaign: CampaignId, as_json: AsJson = False) -> None:
    """Print a campaign's totals over all its data."""
    found = api.campaigns.metrics(campaign)
    if as_json:
        say_json(found.totals | found.model_dump(include={"period", "currency", "vat"}))
    else:
        _say_totals(found)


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
    consultant = api.consultant.Consultant(model, pairs(role), judge, today and today.date(), PROGRESS)
    found = consultant.verification()
    unpromoted = found is not None and found.status in ("void", "withdrawn", "none")
    if found and unpromoted and not preview:
        note(f"{found}\nTo serve it anyway, with a notice on the page, give --preview.")
        raise typer.Exit(EXITS[found.status])
    if found and not unpromoted:
        note(str(found))
    serve_site(consultant.site(user or (), host, port, alias or (), unpromoted), as_json, preview=unpromoted)


def check(
    file: Annotated[
        Path, typer.Argument(help="Text, a deck, or JSON lines: {id, text, category, sponsored, certified}.")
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


def schemas(as_json: AsJson = True) -> None:
    """Print the JSON Schema of each hand-off between roles."""
    say_json(api.workspace.handoff_schemas())
