"""`pallye selftest` and `pallye simulate`: the harness's tests of itself."""

from collections import Counter
from typing import Annotated

import typer

from pallye.cli.terminal import AsJson, CaseIds, Exit, open_workspace, progress, say, say_json, say_table


def selftest(
    case: CaseIds = None,
    show: Annotated[bool, typer.Option("--show", help="Print each good script's evidence and answer.")] = False,
    mutants: Annotated[
        bool, typer.Option("--mutants", help="Also falsify each good answer in each way that it can be, and play it.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Test the suite itself, by playing its scripts through the real turn, tools and gates."""
    import asyncio

    from pallye.mutants import LEAST_STOPPED, run_mutants
    from pallye.selftest import run_trials, untested
    from pallye.suite.suite import load_suite
    from pallye_agent.turn.agent import Agent

    workspace = open_workspace()
    suite = load_suite(workspace)
    cases = suite.chosen(case)
    agent = Agent.load(workspace)
    trials = asyncio.run(run_trials(cases, suite, agent))
    false = asyncio.run(run_mutants(cases, suite, agent)) if mutants else []
    made, stopped = Counter(each.kind for each in false), Counter(each.kind for each in false if each.stopped)
    missed = [f"{each.case}, {each.kind}: {each.sentence}" for each in false if not each.stopped]
    problems = [f"{trial.case}, {trial.script} script: {problem}" for trial in trials for problem in trial.problems]
    problems += [] if case else [f"no bad script is aimed at {scorer}" for scorer in untested(suite, trials)]
    if stopped.total() < LEAST_STOPPED * made.total():
        problems.append(f"the gates stopped {stopped.total()} of {made.total()} mutants, under {LEAST_STOPPED:.0%}")
    played, sound = Counter(t.script for t in trials), Counter(t.script for t in trials if not t.problems)
    if as_json:
        scripts = {name: {"played": played[name], "as_expected": sound[name]} for name in played}
        kinds = {kind: {"made": made[kind], "stopped": stopped[kind]} for kind in sorted(made)}
        result = {"passed": not problems, "cases": len(cases), "scripts": scripts, "problems": problems}
        say_json(result | ({"mutants": kinds, "mutants_missed": missed} if mutants else {}))
    else:
        for record in (record for trial in trials if show and trial.script == "good" for record in trial.turns):
            say("\n\n".join([f"> {record.question}", *map(str, record.evidence), record.answer, ""]))
        outcomes = {"good": "good scripts pass", "bad": "bad scripts are caught by the scorer they name"}
        for name, count in played.items():
            say(f"{sound[name]}/{count} {outcomes.get(name, f'cases fail a {name} agent')}")
        if mutants:
            say_table(("mutant", "made", "stopped"), ((kind, made[kind], stopped[kind]) for kind in sorted(made)))
            say(
                "\n".join(
                    [
                        *(f"Not stopped: {each}" for each in missed),
                        f"{stopped.total()}/{made.total()} mutants are stopped",
                    ]
                )
            )
        say("\n".join(problems) or "The suite passes its self-test. These were scripted replies, not a model's.")
    raise typer.Exit(Exit.FINDINGS if problems else Exit.DONE)


def simulate(
    trials: Annotated[int, typer.Option(min=1, help="Draws for each row.")] = 2000,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    as_json: AsJson = False,
) -> None:
    """Show how often this workspace's thresholds accept made-up judges and agents of known quality."""
    from pallye.promotion.simulation import experiments

    planned, rows = list(experiments(open_workspace().settings)), []
    with progress("Experiments", len(planned)) as advance:
        for each in planned:
            rows.append((each.name, each.truth, each.accepted, *each.run(trials, seed)))
            advance()
    header = ("experiment", "truth", "accepted", "gate", "bare_threshold")
    if as_json:
        say_json({"trials": trials, "seed": seed, "rows": [dict(zip(header, row, strict=True)) for row in rows]})
    else:
        say_table(header, ((*row[:3], f"{row[3]:.1%}", f"{row[4]:.1%}") for row in rows))
