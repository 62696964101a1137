"""`pallye eval` and `pallye selftest`."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from pallye.cli.consulting import NAME_A_MODEL
from pallye.cli.terminal import (
    AsJson,
    Exit,
    JudgeName,
    ModelName,
    RoleModels,
    note,
    open_workspace,
    progress,
    say,
    say_json,
    say_table,
)
from pallye_agent.errors import InputError, ModelUnreachable

if TYPE_CHECKING:
    from pallye.promotion.verdict import Condition
    from pallye.report.tally import Tally
    from pallye.suite.case import Case
    from pallye.suite.suite import Suite

Limit = Annotated[int | None, typer.Option(min=1, metavar="N", help="Run N cases. Such a run is never promoted.")]
CaseIds = Annotated[
    list[str] | None, typer.Option("--case", metavar="ID", help="Only this case or scenario. Repeatable.")
]
ShowHoldout = Annotated[bool, typer.Option("--show-holdout", help="Show the holdout's cases, and not just its totals.")]


def _chosen(suite: "Suite", names: Sequence[str] | None) -> list["Case"]:
    if unknown := set(names or ()) - {name for case in suite.cases for name in (case.id, case.scenario)}:
        raise InputError(f"--case: no case or scenario named {min(unknown)}")
    return [case for case in suite.cases if not names or case.id in names or case.scenario in names]


def _say_outcome(counts: "Tally", conditions: Sequence["Condition"], judged: bool) -> None:
    say_table(
        ("failure", "attempted", "escaped"), ((name, n.attempted, n.escaped) for name, n in counts.failures.items())
    )
    say()
    say_table(
        ("dimension", "code criteria", "judge: at pass mark", "judge errors"),
        (
            (
                name,
                f"{n.code_criteria}/{n.answers}",
                *((f"{n.reached_pass_mark}/{n.answers}", n.judge_errors) if judged else "--"),
            )
            for name, n in counts.dimensions.items()
        ),
    )
    say()
    say_table(("", "", ""), ((each.name, each.status, each.detail) for each in conditions))
    say(f"\n{counts.passed} of {counts.cases} cases passed, with {counts.errors} errors.")


def evaluate(
    model: ModelName = None,
    judge: JudgeName = None,
    role: RoleModels = None,
    limit: Limit = None,
    case: CaseIds = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="Answers to each case, in place of eval.epochs.")] = None,
    show_holdout: ShowHoldout = False,
    as_json: AsJson = False,
) -> None:
    """Run the golden cases and write a report. Exits 0 whatever the verdict, unless a model is out of reach."""
    import asyncio
    from datetime import UTC, datetime
    from secrets import token_hex

    from pallye.promotion.conditions import conditions_of
    from pallye.promotion.verdict import verdict_of
    from pallye.report.html import run_report
    from pallye.report.tally import tally
    from pallye.runs.lineup import Lineup
    from pallye.runs.models import check_lineup
    from pallye.runs.results import Run
    from pallye.runs.runner import run_cases
    from pallye.suite.suite import load_suite
    from pallye_agent.turn.agent import Agent
    from pallye_agent.workspace.files import write_text

    workspace = open_workspace()
    settings, suite, agent = workspace.settings, load_suite(workspace), Agent.load(workspace)
    lineup = Lineup.choose(settings.models, model, role or [], judge)
    cases = _chosen(suite, case)[:limit]
    # The lookup agent and a script give the same answer every time.
    epochs = epochs or (settings.eval.epochs if lineup.roles and not lineup.scripted else 1)
    note(f"Evaluating {lineup.label} on {len(cases)} cases, {len(cases) * epochs} answers in all.")
    if not lineup.roles:
        note(f"No model is named. {NAME_A_MODEL}")
    folder = workspace.runs / f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{token_hex(2)}"
    try:
        with progress("Answers", len(cases) * epochs) as advance:
            asyncio.run(check_lineup(lineup, settings.limits))
            results = run_cases(cases, epochs, suite, agent, lineup, settings, folder, advance)
    except ModelUnreachable as error:
        if as_json:
            counted = {"cases": len(cases), "passed": 0, "errors": len(cases)}
            say_json({"verdict": "broken", **counted, "report": None, "error": str(error)})
        raise
    run = Run(lineup=lineup, epochs=epochs, suite_size=len(suite.cases), results=results)
    conditions, counts, report = conditions_of(run, settings.promotion), tally(run, suite), folder / "report.html"
    write_text(report, run_report(run, suite, conditions, show_holdout or bool(case)))
    if as_json:
        decided = {"verdict": verdict_of(conditions), "report": report, "scripted": lineup.scripted}
        say_json(decided | counts.model_dump() | {"conditions": [each.model_dump() for each in conditions]})
    else:
        _say_outcome(counts, conditions, judged=lineup.judge is not None)
        say(f"Verdict: {verdict_of(conditions)}\nReport: {report}")
    if run.out_of_reach:
        raise ModelUnreachable(run.out_of_reach)


def selftest(
    case: CaseIds = None,
    show: Annotated[bool, typer.Option("--show", help="Print each good script's evidence and answer.")] = False,
    as_json: AsJson = False,
) -> None:
    """Test the suite itself, by playing its scripts through the real turn, tools and gates."""
    import asyncio

    from pallye.selftest import run_trials, untested
    from pallye.suite.suite import load_suite
    from pallye_agent.turn.agent import Agent

    workspace = open_workspace()
    suite = load_suite(workspace)
    cases = _chosen(suite, case)
    trials = asyncio.run(run_trials(cases, suite, Agent.load(workspace)))
    problems = [f"{trial.case}, {trial.script} script: {problem}" for trial in trials for problem in trial.problems]
    problems += [] if case else [f"no bad script is aimed at {scorer}" for scorer in untested(suite, trials)]
    played, sound = Counter(t.script for t in trials), Counter(t.script for t in trials if not t.problems)
    if as_json:
        scripts = {name: {"played": played[name], "as_expected": sound[name]} for name in played}
        say_json({"passed": not problems, "cases": len(cases), "scripts": scripts, "problems": problems})
    else:
        for record in (record for trial in trials if show and trial.script == "good" for record in trial.turns):
            say("\n\n".join([f"> {record.question}", *map(str, record.evidence), record.answer, ""]))
        outcomes = {"good": "good scripts pass", "bad": "bad scripts are caught by the scorer they name"}
        for name, count in played.items():
            say(f"{sound[name]}/{count} {outcomes.get(name, f'cases fail a {name} agent')}")
        say("\n".join(problems) or "The suite passes its self-test. These were scripted replies, not a model's.")
    raise typer.Exit(Exit.FINDINGS if problems else Exit.DONE)
