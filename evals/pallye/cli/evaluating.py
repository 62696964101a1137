"""`pallye eval` and `pallye gate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pallye.cli.comparing import say_comparison
from pallye.cli.consulting import NAME_A_MODEL
from pallye.cli.terminal import (
    EXITS,
    AsJson,
    CaseIds,
    JudgeName,
    ModelName,
    RoleModels,
    ShowHoldout,
    note,
    open_workspace,
    progress,
    say,
    say_json,
    say_table,
)
from pallye_agent.errors import InputError, ModelUnreachable

if TYPE_CHECKING:
    from pallye.promotion.decision import Decision
    from pallye.report.tally import Tally
    from pallye.runs.lineup import Lineup
    from pallye_agent.workspace.layout import Workspace

Limit = Annotated[int | None, typer.Option(min=1, metavar="N", help="Run N cases. Such a run is never promoted.")]
Epochs = Annotated[int | None, typer.Option(min=1, help="Answers to each case, in place of eval.epochs.")]
First = Annotated[bool, typer.Option("--first", help="This is the first promotion, so there is no baseline.")]


def _open(model: str | None, roles: list[str] | None, judge: str | None) -> tuple["Workspace", "Lineup"]:
    from pallye.runs.lineup import Lineup

    workspace = open_workspace()
    return workspace, Lineup.choose(workspace.settings.models, model, roles or [], judge)


def _decide(
    workspace: "Workspace",
    lineup: "Lineup",
    limit: int | None,
    names: list[str] | None,
    epochs: int | None,
    first: bool,
    show_holdout: bool,
) -> "Decision":
    from pallye.promotion.candidacy import Candidacy, Request

    candidacy = Candidacy(workspace, lineup)
    cases = candidacy.suite.chosen(names)[:limit]
    # The lookup agent and a script give the same answer every time.
    epochs = epochs or (workspace.settings.eval.epochs if lineup.roles and not lineup.scripted else 1)
    note(f"Evaluating {lineup.label} on {len(cases)} cases, {len(cases) * epochs} answers in all.")
    if not lineup.roles:
        note(f"No model is named. {NAME_A_MODEL}")
    elif len(candidacy.pass_marks) < len(candidacy.suite.dimensions):
        note("The judge is absent or not certified on every dimension, so this run can reject but not promote.")
    request = Request(cases, epochs, bool(limit or names), first, show_holdout or bool(names))
    return candidacy.decide(request, candidacy.run(request, progress))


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


def _announce(workspace: "Workspace", decision: "Decision", filed: Path | None, as_json: bool) -> None:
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
        say(
            "\n".join(
                ["", *receipt.notes, f"{counts.passed} of {counts.cases} cases passed, with {counts.errors} errors."]
            )
        )
        say(f"Verdict: {receipt.verdict}\nReport: {paths['report']}" + (f"\nReceipt: {filed}" if filed else ""))
    if run.out_of_reach:
        raise ModelUnreachable(run.out_of_reach)


def evaluate(
    model: ModelName = None,
    judge: JudgeName = None,
    role: RoleModels = None,
    limit: Limit = None,
    case: CaseIds = None,
    epochs: Epochs = None,
    first: First = False,
    show_holdout: ShowHoldout = False,
    as_json: AsJson = False,
) -> None:
    """Run the golden cases and write a report. Exits 0 whatever the verdict, unless a model is out of reach."""
    workspace, lineup = _open(model, role, judge)
    _announce(workspace, _decide(workspace, lineup, limit, case, epochs, first, show_holdout), None, as_json)


def gate(
    model: ModelName = None,
    judge: JudgeName = None,
    role: RoleModels = None,
    limit: Limit = None,
    case: CaseIds = None,
    epochs: Epochs = None,
    first: First = False,
    show_holdout: ShowHoldout = False,
    verify: Annotated[
        bool, typer.Option("--verify", help="Call no model: say whether these files and models are the promoted ones.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Decide whether this agent may go live. Exits by the verdict, and writes a receipt."""
    from pallye.promotion import verification
    from pallye.promotion.receipt import file_receipt

    workspace, lineup = _open(model, role, judge)
    if verify:
        if limit or case or epochs or first:
            raise InputError("--verify runs nothing, so it takes no --limit, --case, --epochs or --first")
        found = verification.verify(workspace, lineup)
        say(found.model_dump_json() if as_json else str(found))
        raise typer.Exit(EXITS[found.status])
    decision = _decide(workspace, lineup, limit, case, epochs, first, show_holdout)
    _announce(workspace, decision, file_receipt(workspace, decision.receipt), as_json)
    raise typer.Exit(EXITS[decision.receipt.verdict])
