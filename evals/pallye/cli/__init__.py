"""The `pallye` command. Each command imports what it needs as it runs, which keeps --help quick."""

import atexit
import gc
import io
import sys
import traceback

import typer

from pallye.cli import (
    campaigns,
    certifying,
    checking,
    collecting,
    comparing,
    consulting,
    demo,
    evaluating,
    labeling,
    recorded,
    reviewing,
    selftest,
    sending,
    serving,
    workspaces,
)
from pallye.cli.terminal import Exit, note
from pallye_agent.errors import InputError, ModelUnreachable, SearchUnavailable

app = typer.Typer(
    help="A Korean marketing consultant, and the gate that decides whether it may go live.",
    epilog="Exit codes: 0 done or promote; 1 reject or findings; 2 bad input; 3 not enough evidence; 4 the run broke.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command("init")(workspaces.init)
app.command("import")(campaigns.import_export)
app.command("metrics")(campaigns.metrics)
app.command("ask")(consulting.ask)
app.command("serve")(serving.serve)
app.command("sample")(reviewing.sample)
app.command("demo")(demo.demo)
app.command("eval")(evaluating.evaluate)
app.command("gate")(evaluating.gate)
app.command("agreement")(certifying.agreement)
app.command("compare")(comparing.compare)
app.add_typer(labeling.app, name="label")
app.command("precedents")(reviewing.precedents)
app.command("rules")(reviewing.rules)
app.command("selftest")(selftest.selftest)
app.command("simulate")(selftest.simulate)
app.command("grade")(recorded.grade)
app.add_typer(collecting.trends, name="trends")
app.add_typer(collecting.cards, name="cards")
app.add_typer(sending.app, name="outbox")
app.command("check")(checking.check)
app.command("schemas")(consulting.schemas)


def main() -> None:
    # Korean has to survive a pipe, whatever the locale.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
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
