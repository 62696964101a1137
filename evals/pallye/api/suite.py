"""Keeping the suite sound: its self-test, the simulation, precedents, live answers and the review of rules.

Inspect and scipy take a second each to import, so the functions that need them do so themselves.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from datetime import date, datetime, time
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from pydantic import Field

from pallye.audit.live import Rate, judged_rates, signal_rates
from pallye.audit.review import Review, build_review, review_html
from pallye.calibration.scores import open_calibrations
from pallye.labels.precedents import Proposal, proposals
from pallye.suite.candidate import Candidate
from pallye.suite.case import Case
from pallye.suite.suite import load_suite, read_catalog
from pallye_agent.app.conversations import Conversations
from pallye_agent.checks.check import read_checks
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.progress import Progress
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.judge.input import JudgeInput
from pallye_agent.workspace.files import write_text
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import for_answers

if TYPE_CHECKING:
    from pallye.simulation.experiments import Row


class SelfTest(Strict):
    passed: bool
    cases: int
    # By kind of script: how many were `played`, and how many went `as_expected`.
    scripts: dict[str, dict[str, int]]
    problems: list[str]
    # By kind of falsehood: how many were `made` and `stopped`.
    mutants: dict[str, dict[str, int]] | None
    mutants_missed: list[str] | None
    good_turns: list[TurnRecord] = Field(exclude=True)


def selftest(names: Sequence[str], mutants: bool, progress: Progress) -> SelfTest:
    from pallye.tasks.selftest import LEAST_STOPPED, play_scripts, run_mutants, untested
    from pallye_agent.core.agent import Agent

    workspace = Workspace.open()
    suite, agent = load_suite(workspace), Agent.load(workspace)
    cases = suite.chosen(names)

    def in_turn(label: str) -> Generator[Case]:
        with progress.bar(label, len(cases)) as advance:
            for case in cases:
                yield case
                advance()

    with closing(in_turn("Scripts")) as each_case:
        played = asyncio.run(play_scripts(each_case, suite, agent))
    with closing(in_turn("Mutants")) as each_case:
        false = asyncio.run(run_mutants(each_case, suite, agent)) if mutants else []
    made, stopped = Counter(each.kind for each in false), Counter(each.kind for each in false if each.stopped)
    problems = [f"{each.case}, {each.script} script: {problem}" for each in played for problem in each.problems]
    problems += [] if names else [f"no bad script is aimed at {scorer}" for scorer in untested(suite, played)]
    if stopped.total() < LEAST_STOPPED * made.total():
        problems.append(f"the gates stopped {stopped.total()} of {made.total()} mutants, under {LEAST_STOPPED:.0%}")
    scripts, sound = (
        Counter(each.script for each in played),
        Counter(each.script for each in played if not each.problems),
    )
    return SelfTest(
        passed=not problems,
        cases=len(cases),
        scripts={name: {"played": count, "as_expected": sound[name]} for name, count in scripts.items()},
        problems=problems,
        mutants={kind: {"made": made[kind], "stopped": stopped[kind]} for kind in sorted(made)} if mutants else None,
        mutants_missed=[f"{m.case}, {m.kind}: {m.sentence}" for m in false if not m.stopped] if mutants else None,
        good_turns=[record for each in played if each.script == "good" for record in each.turns],
    )


def simulate(trials: int, seed: int, progress: Progress) -> list["Row"]:
    """Run every experiment under the workspace's thresholds, on as many cores as there are."""
    from numpy.random import default_rng

    from pallye.simulation.experiments import experiments

    settings, planned, rows = Workspace.open().settings, list(experiments().values()), list["Row"]()
    with ProcessPoolExecutor() as pool:
        running = [pool.submit(each, settings, trials, default_rng([seed, n])) for n, each in enumerate(planned)]
        try:
            with progress.bar("Experiments", len(planned)) as advance:
                for each in running:
                    rows += each.result()
                    advance()
        finally:
            pool.shutdown(cancel_futures=True)
    return rows


class NewPrecedents(Strict):
    cases: list[Path]
    worlds: list[Path]
    campaign_data: list[str]
    skipped: list[str]


def make_precedents(agrees: Callable[[], bool] | None, progress: Progress) -> NewPrecedents:
    """Write a case for each rejected answer.

    For a live answer, all that would be committed is shown, and then `agrees` is asked. With nobody to ask (None),
    it raises InputError and writes nothing.
    """
    workspace, ready, skipped, private = Workspace.open(), list[Proposal](), list[str](), list[str]()
    for each in proposals(workspace, suite := load_suite(workspace)):
        if isinstance(each, str):
            skipped.append(each)
            continue
        if data := each.private_data:
            progress.note(f"This puts private data under version control.\n{data}\n")
            if agrees and not agrees():
                skipped.append(f"answer {each.item.id}: it stays private")
                continue
            private.append(data)
        ready.append(each)
    if private and not agrees:
        raise InputError("nothing was written; give --yes to commit all of it, or run this in a terminal to choose")
    if ready and not private:
        progress.note("These cases use worlds that are already under version control. No campaign data is copied.")
    written = [each.write(workspace) for each in ready]
    in_use = {case.world for case in (load_suite(workspace) if written else suite).cases}
    for world in (path.parent for path in workspace.worlds.glob("*/world.yaml") if path.parent.name not in in_use):
        progress.note(f"No case uses {world}. If it holds campaign data, delete it.")
    worlds = list(dict.fromkeys(workspace.worlds / each.snapshot.name for each in ready if each.snapshot))
    return NewPrecedents(cases=written, worlds=worlds, campaign_data=private, skipped=skipped)


class LiveSample(Strict):
    answers: int
    notes: list[str]
    signals: dict[str, Rate]
    dimensions: dict[str, Rate]


def sample_live(size: int, since: date | None, judge: str | None, seed: int | None, progress: Progress) -> LiveSample:
    workspace = Workspace.open()
    catalog = read_catalog(workspace, read_checks(workspace))
    judge = Candidate.choose(workspace, judge=judge).judge
    midnight = datetime.combine(since, time.min, workspace.settings.zone) if since else None
    if not (answers := Conversations(workspace.conversations).latest_answers(midnight)):
        raise InputError("there are no live answers to sample; they come from `pallye serve` and `pallye ask`")
    found = LiveSample(answers=len(answers), notes=[], signals=signal_rates(answers, catalog), dimensions={})
    if not judge:
        return found.model_copy(update={"notes": ["No judge is named, so no answer was judged."]})
    from pallye.tasks.judge import judge_all

    drawn, rubrics = Random(seed).sample(answers, min(size, len(answers))), for_answers(workspace.read_rubrics())
    work = ((rubrics, JudgeInput.of([turn.record for turn in turns], turns[-1].stamp.today)) for turns in drawn)
    with progress.bar("Answers", len(drawn)) as advance:
        found.dimensions = judged_rates(drawn, asyncio.run(judge_all(workspace, judge, work, advance)), rubrics)
    calibrations = open_calibrations(workspace, judge)
    if lacking := [name for name in rubrics if calibrations[name].card().status != "certified"]:
        found.notes.append(f"The judge is not certified on {', '.join(lacking)}.")
    return found


def review_rules(today: date) -> tuple[Review, Path]:
    """Returns the review, and the page that it was written to."""
    workspace = Workspace.open()
    found = build_review(
        workspace, load_suite(workspace), today, Conversations(workspace.conversations).latest_answers()
    )
    write_text(page := workspace.runs / "rules.html", review_html(found, whole_page=True))
    return found, page
