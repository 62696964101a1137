"""`pallye label`, with its `export`, `import` and `keep`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from pallye import api
from pallye.cli.terminal import (
    PROGRESS,
    Aliases,
    AsJson,
    Host,
    JudgeName,
    Port,
    say_either,
    serve_site,
)
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.progress import counted

commands, app = typer.Typer(), typer.Typer()
commands.add_typer(app, name="label")
Size = Annotated[int | None, typer.Option(min=1, max=200, help="Items for each rater.  [default: 20]")]
Targeted = Annotated[int | None, typer.Option(min=0, metavar="N", help="Make N of them doubtful or disputed answers.")]
Quick = Annotated[bool, typer.Option("--quick", help="Ask for the verdict and no scores. This certifies nothing.")]
RaterKind = Annotated[Literal["human", "model"] | None, typer.Option(help="Who is labelling.  [default: human]")]
Seed = Annotated[int | None, typer.Option(help="Repeat a draw.")]
Dimensions = Annotated[
    list[str] | None, typer.Option("--dimension", metavar="NAME", help="Ask about this rubric alone. Repeatable.")
]
ForReview = Annotated[bool, typer.Option("--review", help="Ask about the answers that `pallye gate` has named.")]
New = Annotated[bool, typer.Option("--new", help="Draw a session even if the last one is unfinished.")]


@app.callback(invoke_without_command=True)
def label(
    context: typer.Context,
    rater: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Who gets a link. Repeatable.")] = None,
    review: ForReview = False,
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
    options = api.labeling.SessionOptions(new, size, targeted, quick, kind, seed, dimension or (), review)
    session, site = api.labeling.labeling_site(rater or (), options, judge, host, port, alias or (), PROGRESS)
    serve_site(site, as_json, session=session)


@app.command("export")
def export_sheet(
    file: Annotated[Path, typer.Argument(help="A new .xlsx or .csv file.")],
    rater: Annotated[str, typer.Option(metavar="NAME", help="Who will fill it in.")],
    review: ForReview = False,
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
    options = api.labeling.SessionOptions(new, size, targeted, quick, kind, seed, dimension or (), review)
    own = api.labeling.export_sheet(file, rater, options, PROGRESS)
    said = f"Wrote {counted(len(own.drawn), 'item')} to {file}. When it is filled in: pallye label import {file}"
    say_either(as_json, {"session": own.session.name, "items": len(own.drawn), "file": file}, said)


@app.command("import")
def import_sheet(
    file: Annotated[Path, typer.Argument(help="An exported sheet, filled in.")], as_json: AsJson = False
) -> None:
    """Read the labels in a spreadsheet that `pallye label export` made."""
    labels, blank = api.labeling.import_sheet(file, PROGRESS)
    said = f"Added or changed {counted(labels, 'label')}, and found {counted(blank, 'blank row')}."
    say_either(as_json, {"labels": labels, "blank": blank}, said)


@app.command("keep")
def keep_labels(
    dimension: Annotated[str, typer.Argument(help="The rubric whose anchors were reworded.")], as_json: AsJson = False
) -> None:
    """State that a rubric's reworded anchors are the same scale, so that its labels still count."""
    kept, diff = api.labeling.keep_labels(dimension)
    said = f"{diff}\n\nKept {counted(kept, 'label')}. `pallye agreement` measures the judge on the new wording."
    say_either(as_json, {"labels": kept, "diff": diff}, said)
