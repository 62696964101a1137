"""`pallye rules` and `pallye precedents`."""

import sys
from datetime import datetime
from typing import Annotated

import typer

from pallye.cli.terminal import AsJson, Exit, Today, note, open_workspace, say, say_json, say_table
from pallye_agent.errors import InputError


def rules(today: Today = None, as_json: AsJson = False) -> None:
    """Review the rules against their receipts, and the judge against people. Exits 1 if a rule is flagged."""
    from pallye.governance.review import review
    from pallye.report import wording
    from pallye.report.html import review_report
    from pallye.suite.suite import load_suite
    from pallye_agent.workspace.files import write_text

    workspace = open_workspace()
    found, report = (
        review(workspace, load_suite(workspace), (today or datetime.now()).date()),
        workspace.runs / "rules.html",
    )
    write_text(report, review_report(found))
    if as_json:
        say_json(found.model_dump() | {"report": report})
    else:
        for title, (header, *rows) in (
            wording.feedback(found) | {"Flagged rules": wording.rules(found.flagged)}
        ).items():
            say(title if rows else f"{title}: none")
            if rows:
                say_table(header, rows)
                say()
        say(f"{len(found.flagged)} of {len(found.rules)} rules are flagged.\nReport: {report}")
    raise typer.Exit(Exit.FINDINGS if found.flagged else Exit.DONE)


def precedents(
    yes: Annotated[bool, typer.Option("--yes", help="Copy the campaign data that it lists without asking.")] = False,
    as_json: AsJson = False,
) -> None:
    """Turn each answer labelled 못 쓴다 into a golden case, as a file for review."""
    from pallye.labels.precedents import proposals
    from pallye.suite.suite import load_suite

    workspace = open_workspace()
    found = list(proposals(workspace, load_suite(workspace)))
    ready, skipped = (
        [each for each in found if not isinstance(each, str)],
        [each for each in found if isinstance(each, str)],
    )
    private = list(dict.fromkeys(str(each.freezing) for each in ready if each.freezing))
    if private:
        note("\n- ".join(["This puts private data under golden/, which is under version control:", *private]))
        if not yes and not (sys.stdin.isatty() and typer.confirm("Go on?", err=True)):
            raise InputError("nothing was written; give --yes to agree")
    elif ready:
        note("These cases use worlds that are already under version control. No campaign data is copied.")
    written = [each.write(workspace) for each in ready]
    in_use = {case.world for case in load_suite(workspace).cases}
    for world in (path.parent for path in workspace.worlds.glob("*/world.yaml") if path.parent.name not in in_use):
        note(f"No case uses {world}. If it holds campaign data, delete it.")
    worlds = dict.fromkeys(workspace.worlds / each.freezing.name for each in ready if each.freezing)
    if as_json:
        say_json({"cases": written, "worlds": list(worlds), "campaign_data": private, "skipped": skipped})
    else:
        ending = (
            f"{len(written)} new precedents."
            + " Review them, and delete any that should not stand, with its world." * bool(written)
        )
        say("\n".join([*map(str, (*written, *worlds)), *(f"Skipped {each}" for each in skipped), ending]))
