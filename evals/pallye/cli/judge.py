"""`pallye agreement`, `tune` and `judges`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pallye import api
from pallye.cli.terminal import (
    EXITS,
    PROGRESS,
    AsJson,
    Exit,
    JudgeName,
    ShowHoldout,
    say,
    say_json,
    say_rows,
    say_table,
)
from pallye.report import wording
from pallye.stats.formatting import figure
from pallye_agent.contracts.progress import counted

if TYPE_CHECKING:
    from pallye.calibration.comparison import Compared

commands = typer.Typer()
_COMPARED = ("n", "rho", "gain in rho", "bias", "false pass", "errors", "status")


def _cells(found: "Compared") -> list[str]:
    gain = found.gain
    return [
        str(found.n),
        figure(found.spearman),
        f"{gain.spearman:+.2f} ({gain.low:+.2f} to {gain.high:+.2f})" if gain else "-",
        figure(found.bias, "+.2f"),
        figure(found.false_pass, ".0%"),
        str(found.judge_errors),
        found.status,
    ]


@commands.command()
def agreement(
    file: Annotated[Path | None, typer.Argument(help="A table of item,dimension,rater,kind,score.")] = None,
    judge: Annotated[str | None, typer.Option(help="The judge's model, or in a table its name as a rater.")] = None,
    disagreements: Annotated[
        int, typer.Option(min=0, metavar="N", help="Show N a dimension. One that is shown certifies no later judge.")
    ] = 3,
    report: Annotated[Path | None, typer.Option(help="Where to write the page, in place of reports/runs/.")] = None,
    show_holdout: ShowHoldout = False,
    as_json: AsJson = False,
) -> None:
    """The judge's report card. Exits 0 if it is certified on every dimension, 1 if it is ruled out on any, else 3."""
    if file:
        found = api.agreement.on_table(file, judge, disagreements, report)
    else:
        found = api.agreement.on_labels(judge, disagreements, report, show_holdout, PROGRESS)
    if as_json:
        say_json(found)
    else:
        say_rows(wording.cards(found.dimensions))
        say_rows(wording.probes(found.dimensions))
        if found.judge:
            say_table(("", ""), ((name, " ".join([c.detail, *c.notes])) for name, c in found.dimensions.items()))
        say("\n".join(["", *found.notes, f"Status: {found.status}"]))
        if found.report:
            say(f"Report: {found.report}")
    raise typer.Exit(EXITS[found.status])


@commands.command()
def tune(
    dimension: Annotated[str, typer.Argument(help="The rubric to tune.")],
    judge: JudgeName = None,
    model: Annotated[str | None, typer.Option(help="The model that writes the proposal.  [default: the judge]")] = None,
    as_json: AsJson = False,
) -> None:
    """Propose guidelines and examples for a rubric from people's labels, as a diff. Exits 3 with nothing to go on."""
    found = api.tuning.tune(dimension, judge, model, PROGRESS)
    if as_json:
        say_json(found)
    elif found.before and found.after:
        taken = f"{counted(found.tuned_on, 'labelled answer')}, with {counted(found.disagreements, 'disagreement')}"
        say(f"{found.diff}\n\nTuned on {taken}. On the labels that tuning did not see:")
        say_rows([["", *_COMPARED], ["now", *_cells(found.before)], ["proposed", *_cells(found.after)]])
        shown = found.after.gain and found.after.gain.low > 0
        verdict = "The proposal agrees better with people." if shown else "These labels do not show a gain in rho."
        accept = f"To accept it: cp {shlex.join([str(found.proposal), str(found.rubric)])}"
        say("\n".join([*found.notes, f"{verdict} {found.after.detail}", accept]))
    else:
        say("\n".join(found.notes))
    raise typer.Exit(Exit.DONE if found.proposal else Exit.INSUFFICIENT)


@commands.command()
def judges(
    models: Annotated[list[str], typer.Argument(help="Inspect model names, the likeliest choice first.")],
    dimension: Annotated[
        list[str] | None, typer.Option("--dimension", metavar="NAME", help="This rubric alone. Repeatable.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Compare judge models on the same labels, with what each costs."""
    found = api.tuning.compare_judges(models, dimension or (), PROGRESS)
    if as_json:
        say_json(found)
        return
    for name, compared in found.dimensions.items():
        rows = (
            [each.judge, *_cells(each), figure(each.input_tokens, ",.0f"), figure(each.cost, ".2f")]
            for each in compared
        )
        say_rows([[name, *_COMPARED, "tokens in", "USD/1,000"], *rows])
