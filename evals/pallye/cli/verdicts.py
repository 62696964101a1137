"""What `eval` and `gate` print at the end of a run."""

from pathlib import Path
from typing import TYPE_CHECKING

from pallye.cli.comparing import say_comparison
from pallye.cli.terminal import (
    counted,
    say,
    say_json,
    say_table,
)
from pallye_agent.errors import ModelUnreachable

if TYPE_CHECKING:
    from pallye.promotion.decision import Decision
    from pallye.promotion.shards import Shard
    from pallye.report.tally import Tally
    from pallye.runs.results import Run
    from pallye_agent.workspace.layout import Workspace


def announce_shard(shard: "Shard", run: "Run", logs: str, as_json: bool) -> None:
    if as_json:
        say_json({"shard": str(shard), "answers": len(run.results), "broke": len(run.broken), "logs": logs})
    elif not run.broken:
        say(f"Shard {shard}: {len(run.results)} answers are in {logs}. `pallye gate --merge` gives the verdict.")
    if run.broken:
        raise ModelUnreachable(run.broken[0])


def _say_counts(counts: "Tally", judged: bool) -> None:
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


def announce(workspace: "Workspace", decision: "Decision", filed: Path | None, as_json: bool) -> None:
    from pallye.report.files import write_reports
    from pallye.report.tally import tally

    run, receipt, comparison = decision.run, decision.receipt, decision.comparison
    paths, counts = write_reports(workspace.runs / receipt.run, decision), tally(run, decision.suite)
    if as_json:
        decided = receipt.model_dump(include={"verdict", "conditions", "notes"}) | paths | {"receipt": filed}
        details = {"scripted": run.lineup.scripted, "comparison": comparison and comparison.model_dump()}
        say_json(decided | counts.model_dump() | details | {"error": run.out_of_reach})
    else:
        _say_counts(counts, judged=run.lineup.judge is not None)
        if comparison:
            say_comparison(comparison)
        say_table(("", "", ""), ((each.name, each.status, each.detail) for each in receipt.conditions))
        totals = f"{counts.passed} of {counted(counts.cases, 'case')} passed, with {counted(counts.errors, 'error')}."
        skipped = [f"Not run: {counted(counts.skipped, 'answer')}."] if counts.skipped else []
        say("\n".join(["", *receipt.notes, totals, *skipped]))
        say(f"Verdict: {receipt.verdict}\nReport: {paths['report']}" + (f"\nReceipt: {filed}" if filed else ""))
    if run.out_of_reach:
        raise ModelUnreachable(run.out_of_reach)
