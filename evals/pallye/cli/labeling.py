"""`pallye label`, with its `export` and `import`."""

import getpass
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from pallye.cli.certifying import hear
from pallye.cli.terminal import (
    Aliases,
    AsJson,
    Host,
    JudgeName,
    Port,
    counted,
    listed,
    note,
    note_exposure,
    open_workspace,
    say_either,
)
from pallye_agent.errors import InputError

if TYPE_CHECKING:
    from pallye.labeling.session import Session
    from pallye_agent.workspace.layout import Workspace

app = typer.Typer()
Size = Annotated[int | None, typer.Option(min=1, max=200, help="Items for each rater.  [default: 20]")]
Targeted = Annotated[int | None, typer.Option(min=0, metavar="N", help="Make N of them doubtful or disputed answers.")]
Quick = Annotated[bool, typer.Option("--quick", help="Ask for the verdict and no scores. This certifies nothing.")]
RaterKind = Annotated[Literal["human", "model"] | None, typer.Option(help="Who is labelling.  [default: human]")]
Seed = Annotated[int | None, typer.Option(help="Repeat a draw.")]
Dimensions = Annotated[
    list[str] | None, typer.Option("--dimension", metavar="NAME", help="Ask about this rubric alone. Repeatable.")
]
New = Annotated[bool, typer.Option("--new", help="Draw a session even if the last one is unfinished.")]


def _session(
    workspace: "Workspace",
    names: list[str],
    new: bool,
    size: int | None,
    targeted: int | None,
    quick: bool,
    kind: Literal["human", "model"] | None,
    seed: int | None,
    dimensions: list[str],
) -> "Session":
    """The latest session of these raters if it is unfinished, and otherwise a new one."""
    from pallye.labeling.opening import Plan, open_session
    from pallye.labeling.session import Sitting, read_sessions
    from pallye_agent.judge.rubric import Rubric
    from pallye_agent.workspace.files import read_named
    from pallye_agent.workspace.names import person

    raters = list(dict.fromkeys(map(person, names)))
    last = next((each for each in reversed(read_sessions(workspace)) if set(raters) <= each.seats.keys()), None)
    rubrics = read_named(Rubric, workspace.rubrics)
    if last and any(name not in rubrics or rubrics[name].anchors != old.anchors for name, old in last.rubrics.items()):
        note(f"The anchors have changed since session {last.name}, so this is a new one.")
    elif (
        last
        and not new
        and any(None in s.labels() for s in Sitting.all_in(workspace, last) if s.rater in (raters or last.seats))
    ):
        if kind not in (None, last.kind):
            raise InputError(f"session {last.name} is unfinished, and its labels are of kind {last.kind}; give --new")
        note(f"Resuming session {last.name} as it was drawn. Give --new for another.")
        return last
    raters = raters or (list(last.seats) if last else [person(getpass.getuser())])
    kind = kind or (last.kind if last else "human")
    session = open_session(workspace, Plan(raters, size or 20, targeted or 0, not quick, kind, seed, dimensions))
    origins = Counter(each.item.origin for each in session.drawn.values())
    note(f"Drew {origins['run']} answers from runs, {origins['live']} live ones and {origins['scripted']} scripted.")
    if origins["scripted"] * 3 > len(session.drawn):
        note("Scripted answers beyond a third do not count yet. Run `pallye eval` on a stronger and a weaker model.")
    return session


@app.callback(invoke_without_command=True)
def label(
    context: typer.Context,
    rater: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Who gets a link. Repeatable.")] = None,
    new: New = False,
    size: Size = None,
    targeted: Targeted = None,
    quick: Quick = False,
    kind: RaterKind = None,
    seed: Seed = None,
    dimension: Dimensions = None,
    judge: JudgeName = None,
    host: Host = "127.0.0.1",
    port: Port = 8765,
    alias: Aliases = None,
    as_json: AsJson = False,
) -> None:
    """Open a labeling session for marketers, or resume it, and print a link for each rater."""
    if context.invoked_subcommand:
        if any(source and source.name == "COMMANDLINE" for source in map(context.get_parameter_source, context.params)):
            raise InputError(f"options go after `{context.invoked_subcommand}`")
        return
    from pallye.labeling.page import labeling_page
    from pallye.labeling.session import Sitting, read_sessions
    from pallye.runs.lineup import Lineup
    from pallye_agent.pages.server import Listener

    workspace = open_workspace()
    judge = Lineup.choose(workspace.settings.models, None, [], judge).judge
    listener = Listener.open(host, port, alias or ())
    with listener.socket:
        session = _session(workspace, rater or [], new, size, targeted, quick, kind, seed, dimension or [])
        # The judge reads beforehand, so that a rater who finishes has nothing to wait for.
        hear(workspace, judge, [each.item for each in session.drawn.values()])
        links = {name: listener.link(seat.token) for name, seat in session.seats.items()}
        say_either(as_json, {"session": session.name, "links": links}, listed(links))
        note_exposure(listener.is_local)
        sittings = [sitting for each in read_sessions(workspace) for sitting in Sitting.all_in(workspace, each)]
        listener.serve(labeling_page(sittings, judge, listener.names))


@app.command("export")
def export_sheet(
    file: Annotated[Path, typer.Argument(help="A new .xlsx or .csv file.")],
    rater: Annotated[str, typer.Option(metavar="NAME", help="Who will fill it in.")],
    new: New = False,
    size: Size = None,
    targeted: Targeted = None,
    quick: Quick = False,
    kind: RaterKind = None,
    seed: Seed = None,
    dimension: Dimensions = None,
    as_json: AsJson = False,
) -> None:
    """Write one rater's session as a spreadsheet."""
    from pallye.labeling import sheet
    from pallye.labeling.session import Sitting
    from pallye_agent.workspace.names import person

    workspace = open_workspace()
    session = _session(workspace, [rater], new, size, targeted, quick, kind, seed, dimension or [])
    sitting = Sitting(workspace, session, person(rater))
    sheet.export_sheet(sitting, file)
    if any(each.item.origin == "live" for each in sitting.drawn):
        note("The sheet holds live answers, with campaign figures. Keep it out of version control.")
    said = f"Wrote {counted(len(sitting.drawn), 'item')} to {file}. When it is filled in: pallye label import {file}"
    say_either(as_json, {"session": session.name, "items": len(sitting.drawn), "file": file}, said)


@app.command("import")
def import_sheet(
    file: Annotated[Path, typer.Argument(help="An exported sheet, filled in.")], as_json: AsJson = False
) -> None:
    """Read the labels in a spreadsheet that `pallye label export` made."""
    from pallye.labeling.session import Sitting, read_sessions
    from pallye.labeling.sheet import read_sheet
    from pallye.labels.store import LabelStore

    workspace = open_workspace()
    changes, blank = read_sheet(file, (s for each in read_sessions(workspace) for s in Sitting.all_in(workspace, each)))
    LabelStore(workspace.labels).record(changes)
    said = f"Added or changed {counted(len(changes), 'label')}, and found {counted(blank, 'blank row')}."
    say_either(as_json, {"labels": len(changes), "blank": blank}, said)
