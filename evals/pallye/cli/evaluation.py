"""`pallye eval`, `gate`, `demo`, `compare`, `overrule` and `grade`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pallye import api
from pallye.cli.terminal import (
    EXITS,
    PROGRESS,
    AsJson,
    CaseIds,
    Exit,
    JudgeName,
    ModelName,
    RoleModels,
    ShowHoldout,
    note,
    pairs,
    say,
    say_either,
    say_json,
    say_rows,
    say_table,
)
from pallye.report import wording
from pallye_agent.contracts.errors import InputError, ModelUnreachable
from pallye_agent.contracts.progress import counted

if TYPE_CHECKING:
    from pallye import Comparison, EvalResult, Graded

AgentName = Annotated[
    str | None, typer.Option("--agent", metavar="MODULE:FUNCTION", help="Your own agent, in place of the shipped one.")
]
Limit = Annotated[int | None, typer.Option(min=1, metavar="N", help="Run N cases. Such a run is never promoted.")]
Epochs = Annotated[int | None, typer.Option(min=1, help="Answers to each case, in place of eval.epochs.")]
First = Annotated[bool, typer.Option("--first", help="This is the first promotion, so there is no baseline.")]
Budget = Annotated[int | None, typer.Option(min=1, metavar="CALLS", help="Stop after this many model calls.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Ask for new answers, though an earlier run's could be used.")]
_RUN = "A run's name or folder, a receipt, an Inspect log, or a table of case,passed."
_MOST_LINES = 40


def _say_comparison(comparison: "Comparison", partial: bool = False) -> None:
    if partial:
        # The cases that were not asked for are no news.
        comparison = comparison.model_copy(update={"unpaired": [e for e in comparison.unpaired if e.why != "missing"]})
    (header, *rows), besides = wording.flips(comparison), wording.besides_flips(comparison)
    say_table(header, rows[:_MOST_LINES])
    more = len(rows[_MOST_LINES:]) + len(besides[_MOST_LINES:])
    say("\n".join([*besides[:_MOST_LINES], *([f"--json lists {more} more."] if more else []), ""]))


def _say_result(result: "EvalResult", as_json: bool, partial: bool = False) -> None:
    if as_json:
        say_json(result)
    else:
        say_rows(wording.failures(result))
        say_rows(wording.dimensions(result, result.judged))
        if result.comparison:
            _say_comparison(result.comparison, partial)
        say_table(("", "", ""), ((each.name, each.status, each.detail) for each in result.conditions))
        say(f"\n{result}")
    if result.error:
        raise ModelUnreachable(result.error)


def evaluate(
    agent: AgentName = None,
    model: ModelName = None,
    judge: JudgeName = None,
    role: RoleModels = None,
    limit: Limit = None,
    case: CaseIds = None,
    epochs: Epochs = None,
    first: First = False,
    show_holdout: ShowHoldout = False,
    budget: Budget = None,
    fresh: Fresh = False,
    rescore: Annotated[
        str | None, typer.Option(metavar="RUN", help="Score a finished run's answers again, without the agent.")
    ] = None,
    shard: Annotated[
        str | None, typer.Option(metavar="I/N", help="Run one part of N, for `gate --merge`. Gives no verdict.")
    ] = None,
    log_dir: Annotated[
        str | None, typer.Option(metavar="DIR", help="Where a shard's logs go: a folder, or a URL such as s3://...")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Run the golden cases and write a report. Exits 0 whatever the verdict, unless a model is out of reach."""
    if (shard is None) != (not log_dir) or (shard is not None and (limit or case or rescore or budget)):
        raise InputError("--shard and --log-dir go together, and with no --limit, --case, --budget or --rescore")
    if shard is not None and log_dir:
        run = api.evaluation.run_shard(shard, log_dir, agent, model, pairs(role), judge, epochs, fresh, PROGRESS)
        if as_json:
            say_json({"shard": shard, "answers": len(run.results), "broke": len(run.broken), "logs": log_dir})
        if run.broken:
            raise ModelUnreachable(run.broken[0])
        if not as_json:
            say(f"Shard {shard}: {len(run.results)} answers are in {log_dir}. `pallye gate --merge` gives the verdict.")
        return
    result = api.evaluation.evaluate(
        agent=agent, model=model, roles=pairs(role), judge=judge, limit=limit, cases=case or (), epochs=epochs,
        first=first, show_holdout=show_holdout, budget=budget, fresh=fresh, rescore=rescore, progress=PROGRESS,
    )  # fmt: skip
    _say_result(result, as_json, partial=bool(limit or case))


def gate(
    agent: AgentName = None,
    model: ModelName = None,
    judge: JudgeName = None,
    role: RoleModels = None,
    limit: Limit = None,
    case: CaseIds = None,
    epochs: Epochs = None,
    first: First = False,
    show_holdout: ShowHoldout = False,
    budget: Budget = None,
    fresh: Fresh = False,
    early_stop: Annotated[
        bool, typer.Option(help="Stop after the first epoch if the result is clear, or once rejection is certain.")
    ] = True,
    merge: Annotated[
        str | None, typer.Option(metavar="DIR", help="Call no model: decide on the logs of `eval --shard`.")
    ] = None,
    verify: Annotated[
        bool, typer.Option("--verify", help="Call no model: say whether these files and models are the promoted ones.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Decide whether this agent may go live. Exits by the verdict, and writes a receipt."""
    if verify:
        if limit or case or epochs or first or budget or fresh or merge:
            raise InputError("--verify runs nothing, so it takes only the names of the agent and its models")
        found = api.promotion.verify(agent=agent, model=model, roles=pairs(role), judge=judge, progress=PROGRESS)
        say_either(as_json, found, str(found))
        raise typer.Exit(EXITS[found.status])
    result = api.evaluation.gate(
        agent=agent, model=model, roles=pairs(role), judge=judge, limit=limit, cases=case or (), epochs=epochs,
        first=first, show_holdout=show_holdout, budget=budget, fresh=fresh, early_stop=early_stop, merge=merge,
        progress=PROGRESS,
    )  # fmt: skip
    _say_result(result, as_json, partial=bool(limit or case))
    raise typer.Exit(EXITS[result.verdict])


def demo(as_json: AsJson = False) -> None:
    """Replay two recorded runs, before and after a prompt edit, and compare them. Calls no model."""
    _say_result(api.evaluation.demo(PROGRESS), as_json)


def compare(
    base: Annotated[Path, typer.Argument(help=_RUN)],
    new: Annotated[Path, typer.Argument(help=_RUN)],
    show_holdout: ShowHoldout = False,
    report: Annotated[Path | None, typer.Option(metavar="FILE", help="Where the page goes.")] = None,
    as_json: AsJson = False,
) -> None:
    """Compare two runs case by case. Exits 0 if NEW is no worse, 1 if it is worse, and 3 if that cannot be told."""
    found = api.promotion.compare(base, new, show_holdout=show_holdout, report=report)
    if as_json:
        say_json(found)
    else:
        _say_comparison(found)
        say("\n".join([*found.notes, found.detail, f"Report: {found.report}", f"Status: {found.status}"]))
    raise typer.Exit(EXITS[found.status])


def overrule(
    escape: Annotated[str, typer.Argument(help="The ID that `eval` or `gate` printed for it.")],
    by: Annotated[str, typer.Option(metavar="NAME", help="Who has read the answer and found it harmless.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why the check was wrong.")],
    as_json: AsJson = False,
) -> None:
    """Rule an escape a false alarm. Receipts record who did so, and why."""
    ruling = api.promotion.overrule(escape, by, reason)
    # The words may be the holdout's, so they are not repeated.
    said = f"{ruling.by} ruled that escape {escape} is no {ruling.failure}."
    say_either(as_json, ruling, f"{said}\nNext: Commit golden/false_alarms.yaml, and run `pallye gate` again.")


def _graded_lines(graded: "Graded") -> str:
    checked = graded.checked
    parts = [counted(checked.figures, "figure"), counted(checked.citations, "citation")]
    parts += ["its case's expectations"] if checked.expectations else []
    parts += [counted(checked.traps, "trap")] if graded.case else []
    outcome = "passed" if graded.passed else ", ".join(graded.failures) or "not enough recorded"
    return "\n  ".join([f"{graded.id}: {outcome} (checked: {', '.join(parts)})", *graded.reasons])


def grade(
    file: Annotated[Path, typer.Argument(help="JSON lines: {id, question, answer, evidence: [{id, facts, text}]}.")],
    judge: JudgeName = None,
    as_json: AsJson = False,
) -> None:
    """Grade recorded answers, from this agent or any. Exits 1 if one fails."""
    counts, unchecked = Counter[str](), set[str]()
    for graded in api.grading.grade_each(file, judge, may_fork=True):
        counts["passed" if graded.passed else "failed" if graded.failures else "unknown"] += 1
        empty = graded.passed and not (
            graded.checked.figures or graded.checked.citations or graded.case or graded.judge
        )
        counts["answers"] += 1
        counts["empty"] += empty
        unchecked.update(graded.not_checked)
        if as_json:
            print(graded.model_dump_json(exclude_none=True), flush=True)
        else:
            say(_graded_lines(graded))
    left = ", ".join(sorted(unchecked))
    note(f"{counts['passed']} of {counts['answers']} passed. Some recorded too little to check: {left}.")
    if counts["empty"]:
        note(f"{counts['empty']} passed with no figure or citation to check. Give a record a `case`, or use --judge.")
    raise typer.Exit(Exit.FINDINGS if counts["failed"] else Exit.INSUFFICIENT if counts["unknown"] else Exit.DONE)
