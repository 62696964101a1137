"""`pallye rules`, `pallye precedents` and `pallye sample`."""

import sys
from datetime import datetime
from typing import Annotated

import typer

from pallye.cli.terminal import (
    AsJson,
    Exit,
    JudgeName,
    Today,
    counted,
    note,
    open_workspace,
    progress,
    say,
    say_json,
    say_table,
)
from pallye_agent.errors import InputError


def rules(today: Today = None, as_json: AsJson = False) -> None:
    """Review the rules against their receipts, and the judge against people. Exits 1 if a rule is flagged."""
    from pallye.governance.review import review
    from pallye.report import wording
    from pallye.report.html import review_report
    from pallye.suite.suite import load_suite
    from pallye_agent.workspace.files import write_text

    workspace = open_workspace()
    found = review(workspace, load_suite(workspace), (today or datetime.now()).date())
    report = workspace.runs / "rules.html"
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
        say(f"{found.unless_words} words can keep a trap from springing.")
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
    ready = [each for each in found if not isinstance(each, str)]
    skipped = [each for each in found if isinstance(each, str)]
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
        ending = f"{counted(len(written), 'new precedent')}."
        ending += " Review them, and delete any that should not stand." * bool(written)
        ending += " The worlds above were frozen for them: delete one when no case uses it." * bool(worlds)
        say("\n".join([*map(str, (*written, *worlds)), *(f"Skipped {each}" for each in skipped), ending]))


def sample(
    size: Annotated[int, typer.Option(min=1, help="How many answers the judge reads.")] = 50,
    since: Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Leave out earlier answers.")] = None,
    judge: JudgeName = None,
    seed: Annotated[int | None, typer.Option(help="Repeat a draw.")] = None,
    as_json: AsJson = False,
) -> None:
    """Count the failures in live answers, and have the judge read a random sample of them."""
    import asyncio
    from random import Random

    from pallye.certification.readings import open_hearings
    from pallye.governance import live
    from pallye.report import wording
    from pallye.runs.lineup import Lineup
    from pallye.suite.suite import load_suite
    from pallye_agent.conversations.store import Conversations

    workspace = open_workspace()
    suite, lineup = load_suite(workspace), Lineup.choose(workspace.settings.models, None, [], judge)
    if not (answers := Conversations(workspace.conversations).latest_answers(since.date() if since else None)):
        raise InputError("there are no live answers to sample; they come from `pallye serve` and `pallye ask`")
    signals, dimensions, notes = live.signal_rates(answers, suite.catalog), {}, []
    if lineup.judge:
        drawn = Random(seed).sample(answers, min(size, len(answers)))
        with progress("Answers", len(drawn)) as advance:
            dimensions = asyncio.run(live.judged_rates(drawn, workspace, lineup.judge, advance))
        hearings = open_hearings(workspace, lineup.judge)
        if lacking := [name for name in dimensions if hearings[name].card().status != "certified"]:
            notes.append(f"The judge is not certified on {', '.join(lacking)}.")
    else:
        notes.append("No judge is named, so no answer was judged.")
    if as_json:
        say_json({"answers": len(answers), "notes": notes, "signals": signals, "dimensions": dimensions})
    else:
        for title, rates in (("seen in", signals), ("at pass mark", dimensions)):
            header, *rows = wording.rates(title, rates)
            if rows:
                say_table(header, rows)
                say()
        say("\n".join([*notes, f"{counted(len(answers), 'live answer')}."]))
