"""The `pallye` command. Each command parses its options, calls `pallye.api` and prints."""

import atexit
import gc
import io
import sys
import traceback
from typing import Annotated

import typer

from pallye.cli import campaigns, consultant, evaluation, judge, knowledge, labels, outbox, serving, suite, workspace
from pallye.cli.terminal import Exit, note
from pallye.cli.wait_notice import waiting
from pallye_agent.contracts.errors import InputError, ModelUnreachable, SearchUnavailable

app = typer.Typer(
    help="A Korean marketing consultant, and the gate that decides whether it may go live.",
    epilog="Exit codes: 0 done or promote; 1 reject or findings; 2 bad input; 3 not enough evidence; 4 the run broke.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
# What each command that can take over a second is doing until its first output.
_DOING = {
    name: doing
    for doing, names in {
        "Reading the workspace": "status gate eval demo selftest case sample rules precedents overrule",
        "Reading the runs": "compare",
        "Reading the labels": "label agreement tune judges",
        "Reading the data": "import metrics trends",
        "Starting the consultant": "ask serve",
        "Checking the copy": "check",
        "Merging the files": "upgrade",
        "Copying the private data": "backup restore",
        "Simulating": "simulate",
    }.items()
    for name in names.split()
}


def _say_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"pallye {version('pallye')}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", callback=_say_version, help="Print the version.")] = False,
) -> None:
    if doing := _DOING.get(context.invoked_subcommand or ""):
        context.with_resource(waiting(doing))


app.command("init")(workspace.init)
app.command("status")(workspace.status)
app.command("upgrade")(workspace.upgrade)
app.command("case")(workspace.case)
app.command("import")(campaigns.import_exports)
app.command("metrics")(campaigns.metrics)
app.add_typer(consultant.commands)
app.add_typer(serving.commands)
app.command("sample")(suite.sample)
app.command("demo")(evaluation.demo)
app.command("eval")(evaluation.evaluate)
app.command("gate")(evaluation.gate)
app.command("overrule")(evaluation.overrule)
app.command("compare")(evaluation.compare)
app.add_typer(labels.commands)
app.add_typer(judge.commands)
app.command("precedents")(suite.precedents)
app.command("rules")(suite.rules)
app.command("selftest")(suite.selftest)
app.command("simulate")(suite.simulate)
app.command("grade")(evaluation.grade)
app.add_typer(knowledge.trends, name="trends")
app.add_typer(knowledge.cards, name="cards")
app.add_typer(outbox.app, name="outbox")


def main() -> None:
    # Korean has to survive a pipe, whatever the locale.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Imports, labels and runs are millions of small objects, which the collector would walk again and again.
    gc.set_threshold(100_000)
    # After a run, the last collection would spend seconds on objects that die with the process anyway.
    atexit.register(gc.freeze)
    try:
        app()
    except InputError as error:
        note(f"error: {error}")
        sys.exit(Exit.BAD_INPUT)
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError, FileExistsError, PermissionError) as error:
        note(f"error: {error.filename}: {error.strerror}")
        sys.exit(Exit.BAD_INPUT)
    except (ModelUnreachable, SearchUnavailable, OSError) as error:
        note(f"error: {error}")
        sys.exit(Exit.BROKEN)
    except Exception:
        # Python would exit 1, which CI reads as a rejection.
        traceback.print_exc()
        sys.exit(Exit.BROKEN)
