"""`pallye init`, `status`, `upgrade` and `case`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from pallye import api
from pallye.cli.terminal import (
    PROGRESS,
    AsJson,
    Exit,
    JudgeName,
    ModelName,
    Today,
    say,
    say_either,
    say_json,
    say_table,
)
from pallye_agent.contracts.progress import counted


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    model: ModelName = None,
    judge: JudgeName = None,
    as_json: AsJson = False,
) -> None:
    """Make a workspace, with the golden cases, the campaign `sample` and a GitHub workflow."""
    api.workspace.init(folder, model, judge)
    tries = ['pallye ask "지난주 성과 어때?" --campaign sample', "pallye demo", "pallye status"]
    say_either(as_json, {"workspace": folder.resolve()}, "\n  ".join([f"Made {folder.resolve()}. In it, try:", *tries]))


def status(as_json: AsJson = False) -> None:
    """Say what is set up, what is missing, and the next command. Calls no model."""
    found = api.status.status(PROGRESS)
    if as_json:
        say_json(found)
    else:
        say_table(("", "", ""), ((each.name, "ready" if each.done else "to do", each.detail) for each in found.items))
        say(f"\nNext: {found.next_step}")


def upgrade(as_json: AsJson = False) -> None:
    """Merge the installed version's files into the workspace, and keep your edits. Exits 1 if there is a conflict."""
    found = api.upgrade.upgrade()
    outcomes = {"changed": found.changed, "removed": found.removed, "conflict": found.conflicts}
    lines = [f"{outcome:9} {name}" for outcome, names in outcomes.items() for name in names]
    removed = f", and {len(found.removed)} removed" if found.removed else ""
    lines.append(f"The workspace is of pallye {found.version}. {counted(len(found.changed), 'file')} changed{removed}.")
    if found.conflicts:
        lines.append("Next: Each file in conflict is as you had it. Merge FILE.conflict into it, and delete that.")
    elif found.changed or found.removed:
        lines.append("Next: Review the changes with `git diff`, commit them, and run `pallye status`.")
    say_either(as_json, found, "\n".join(lines))
    raise typer.Exit(Exit.FINDINGS if found.conflicts else Exit.DONE)


def case(
    question: Annotated[str | None, typer.Argument(metavar="[TEXT]", help="A question to ask the consultant.")] = None,
    campaign: Annotated[str | None, typer.Option(metavar="ID", help="The campaign that it is about.")] = None,
    answer: Annotated[
        str | None, typer.Option(metavar="ID", help="A live answer in place of a question: its ID, `last` or `list`.")
    ] = None,
    name: Annotated[str | None, typer.Option("--id", metavar="ID", help="The new case's ID.")] = None,
    model: ModelName = None,
    today: Today = None,
    yes: Annotated[bool, typer.Option("--yes", help="Commit the private data that it lists without asking.")] = False,
    as_json: AsJson = False,
) -> None:
    """Draft a golden case from a question or a live answer, with its figures filled in from facts."""
    if answer == "list":
        latest = api.drafting.latest_answers()
        say_either(as_json, latest, "\n".join("  ".join(each.values()) for each in latest))
        return

    def agrees() -> bool:
        return yes or (sys.stdin.isatty() and typer.confirm("Add this case to the suite?", err=True))

    found = api.drafting.draft_case(question, campaign, answer, name, model, today and today.date(), agrees, PROGRESS)
    wrote = f"Wrote {found.file}. Expected figures: {', '.join(found.figures) or 'none'}."
    step = f"Check `expect` and `truth`, then run `pallye selftest --case {found.id}`."
    if not found.in_suite:
        step = f"Git ignores that folder. To add it to the suite, run `pallye case --answer {found.answer} --yes`."
    say_either(as_json, found, "\n".join([*found.notes, wrote, f"Next: {step}"]))
