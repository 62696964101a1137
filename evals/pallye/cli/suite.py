"""`pallye selftest`, `simulate`, `precedents`, `sample` and `rules`."""

import sys
from datetime import datetime
from typing import Annotated

import typer

from pallye import api
from pallye.audit import wording
from pallye.cli.terminal import (
    PROGRESS,
    AsJson,
    CaseIds,
    Exit,
    JudgeName,
    Today,
    day,
    say,
    say_either,
    say_json,
    say_rows,
    say_table,
)
from pallye.stats.formatting import figure
from pallye_agent.contracts.progress import counted


def selftest(
    case: CaseIds = None,
    show: Annotated[bool, typer.Option("--show", help="Print each good script's evidence and answer.")] = False,
    mutants: Annotated[
        bool, typer.Option("--mutants", help="Also falsify each good answer in each way that it can be, and play it.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Test the suite itself, by playing its scripts through the real turn, tools and gates."""
    found = api.suite.selftest(case or (), mutants, PROGRESS)
    if as_json:
        say_json(found.model_dump(exclude_none=True))
        raise typer.Exit(Exit.DONE if found.passed else Exit.FINDINGS)
    for record in found.good_turns if show else ():
        say("\n\n".join([f"> {record.question}", *map(str, record.evidence), record.answer, ""]))
    outcomes = {"good": "good scripts pass", "bad": "bad scripts are caught by the scorer they name"}
    for name, n in found.scripts.items():
        say(f"{n['as_expected']}/{n['played']} {outcomes.get(name, f'cases fail a {name} agent')}")
    if found.mutants is not None:
        say_table(("mutant", "made", "stopped"), ((kind, *n.values()) for kind, n in found.mutants.items()))
        stopped, made = (sum(n[key] for n in found.mutants.values()) for key in ("stopped", "made"))
        missed = (f"Not stopped: {each}" for each in found.mutants_missed or ())
        say("\n".join([*missed, f"{stopped}/{made} mutants are stopped"]))
    say("\n".join(found.problems) or "The suite passes its self-test. These were scripted replies, not a model's.")
    raise typer.Exit(Exit.DONE if found.passed else Exit.FINDINGS)


def simulate(
    trials: Annotated[int, typer.Option(min=1, help="Draws for each row.")] = 400,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    as_json: AsJson = False,
) -> None:
    """Show how often this workspace's thresholds accept made-up judges and agents of known quality."""
    rows = api.suite.simulate(trials, seed, PROGRESS)
    if as_json:
        say_json({"trials": trials, "seed": seed, "rows": rows})
    else:
        cells = (
            [
                r.experiment,
                r.truth,
                r.accepted,
                *(figure(x, ".1%") for x in (r.gate, r.bare_threshold, r.after_review)),
                figure(r.labels, ".0f"),
                figure(r.epochs, ".1f"),
            ]
            for r in rows
        )
        figures = ("gate", "bare threshold", "after review", "labels", "epochs")
        say_table(("experiment", "truth", "accepted", *figures), cells)


def precedents(
    yes: Annotated[bool, typer.Option("--yes", help="Commit the private data that it lists without asking.")] = False,
    as_json: AsJson = False,
) -> None:
    """Turn each answer labelled 못 쓴다 into a golden case, as a file for review."""

    def agrees() -> bool:
        return yes or typer.confirm("Make this case?", err=True)

    found = api.suite.make_precedents(agrees if yes or sys.stdin.isatty() else None, PROGRESS)
    ending = f"{counted(len(found.cases), 'new precedent')}."
    if found.cases:
        ending += " Review them, and delete any that should not stand."
    if found.worlds:
        ending += " The worlds above were frozen for them: delete one when no case uses it."
    lines = [*map(str, (*found.cases, *found.worlds)), *(f"Skipped {each}" for each in found.skipped), ending]
    say_either(as_json, found, "\n".join(lines))


def sample(
    size: Annotated[int, typer.Option(min=1, help="How many answers the judge reads.")] = 50,
    since: Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Leave out earlier answers.")] = None,
    judge: JudgeName = None,
    seed: Annotated[int | None, typer.Option(help="Repeat a draw.")] = None,
    as_json: AsJson = False,
) -> None:
    """Count the failures in live answers, and have the judge read a random sample of them."""
    found = api.suite.sample_live(size, since and since.date(), judge, seed, PROGRESS)
    if not as_json:
        say_rows(wording.rates("seen in", found.signals))
        say_rows(wording.rates("at pass mark", found.dimensions))
    say_either(as_json, found, "\n".join([*found.notes, f"{counted(found.answers, 'live answer')}."]))


def rules(today: Today = None, as_json: AsJson = False) -> None:
    """Review the rules against their receipts, and the judge against people. Exits 1 if a rule is flagged."""
    found, report = api.suite.review_rules(day(today))
    if as_json:
        say_json(found.model_dump() | {"report": report})
    else:
        for title, rows in (wording.feedback(found) | {"Flagged rules": wording.rules(found.flagged)}).items():
            say(title if rows[1:] else f"{title}: none")
            say_rows(rows)
        say(f"{found.unless_words} words can keep a trap from springing.")
        say(f"{len(found.flagged)} of {len(found.rules)} rules are flagged.\nReport: {report}")
    raise typer.Exit(Exit.FINDINGS if found.flagged else Exit.DONE)
