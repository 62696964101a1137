"""`pallye eval` and `pallye gate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pallye.cli.consulting import NAME_A_MODEL
from pallye.cli.terminal import (
    EXITS,
    AsJson,
    CaseIds,
    JudgeName,
    ModelName,
    RoleModels,
    ShowHoldout,
    counted,
    note,
    open_workspace,
    progress,
    say_either,
)
from pallye.cli.verdicts import announce, announce_shard
from pallye_agent.errors import InputError

if TYPE_CHECKING:
    from pallye.promotion.candidacy import Candidacy, Request
    from pallye.promotion.receipt import Receipt
    from pallye.promotion.sitting import Terms
    from pallye.runs.lineup import Lineup
    from pallye.runs.results import Run
    from pallye_agent.workspace.layout import Workspace

Limit = Annotated[int | None, typer.Option(min=1, metavar="N", help="Run N cases. Such a run is never promoted.")]
Epochs = Annotated[int | None, typer.Option(min=1, help="Answers to each case, in place of eval.epochs.")]
First = Annotated[bool, typer.Option("--first", help="This is the first promotion, so there is no baseline.")]
Budget = Annotated[int | None, typer.Option(min=1, metavar="CALLS", help="Stop after this many model calls.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Do not resume an unfinished run of the same inputs.")]


def _open(model: str | None, roles: list[str] | None, judge: str | None) -> tuple["Workspace", "Lineup"]:
    from pallye.runs.lineup import Lineup

    workspace = open_workspace()
    return workspace, Lineup.choose(workspace.settings.models, model, roles or [], judge)


def _open_finished(name: str, judge: str | None) -> tuple["Workspace", "Lineup", "Receipt"]:
    from pallye.promotion.receipt import DECISION_FILE, read_receipt
    from pallye.runs.journal import JOURNAL_FILE

    folder = open_workspace().runs / Path(name).name
    if not all((folder / file).exists() for file in (JOURNAL_FILE, DECISION_FILE)):
        raise InputError(f"--rescore: {folder} is not a run that reached a verdict on this machine")
    earlier = read_receipt(folder / DECISION_FILE)
    roles = [f"{role}={model}" for role, model in earlier.models.items() if role != "judge"]
    return *_open("none", roles, judge or earlier.models.get("judge")), earlier


def _request(
    candidacy: "Candidacy", limit: int | None, names: list[str] | None, epochs: int | None, first: bool, shown: bool
) -> "Request":
    from pallye.promotion.candidacy import Request

    # The lookup agent and a script give the same answer every time.
    varies = candidacy.lineup.roles and not candidacy.lineup.scripted
    epochs = epochs or (candidacy.settings.eval.epochs if varies else 1)
    return Request(
        candidacy.suite.chosen(names, candidacy.lineup.recordings)[:limit],
        epochs,
        bool(limit or names),
        first,
        shown or bool(names),
    )


def _sit(candidacy: "Candidacy", request: "Request", terms: "Terms") -> "Run":
    from pallye.promotion.sitting import Sitting
    from pallye.runs.lineup import is_scripted

    sitting, lineup = Sitting(candidacy, request, terms), candidacy.lineup
    cases, paid = len(sitting.cases), not all(map(is_scripted, lineup.names.values()))
    note(f"Evaluating {lineup.label} on {counted(cases, 'case')}, {counted(cases * request.epochs, 'answer')} in all.")
    if terms.rescore:
        note(f"Scoring {sitting.stored} stored answers again. The judge is asked only what has changed.")
    elif paid:
        if sitting.stored:
            note(f"Resuming: {sitting.stored} answers are stored from an unfinished run. --fresh discards them.")
        note(f"Expect about {sitting.expected_calls:,} model calls, and more if drafts are redone. --budget caps them.")
    if not lineup.roles:
        note(f"No model is named. {NAME_A_MODEL}")
    elif len(candidacy.pass_marks) < len(candidacy.suite.dimensions):
        note("The judge is absent or not certified on every dimension, so this run can reject but not promote.")
    run = sitting.run(progress)
    if paid:
        note(f"Model calls made: {sitting.budget.calls:,}.")
    if sitting.budget.refused and not sitting.settled:
        how = f"--rescore {candidacy.runner.name}" if terms.rescore else "The same command"
        note(f"The budget is spent. {how} goes on from here.")
    return run


def evaluate(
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
    from pallye.promotion.candidacy import Candidacy
    from pallye.promotion.shards import Shard
    from pallye.promotion.sitting import Terms

    if (shard is None) != (not log_dir) or (shard is not None and (limit or case or rescore or budget)):
        raise InputError("--shard and --log-dir go together, and with no --limit, --case, --budget or --rescore")
    terms = Terms(budget, fresh=fresh, shard=None if shard is None else Shard.parse(shard), log_dir=log_dir)
    if rescore is None:
        workspace, lineup = _open(model, role, judge)
    elif model or role or epochs or fresh:
        raise InputError("--rescore runs no agent, so it takes no --model, --role, --epochs or --fresh")
    else:
        workspace, lineup, earlier = _open_finished(rescore, judge)
        epochs = max(outcome.epochs.answers for outcome in earlier.outcomes.cases.values())
        terms = Terms(budget, rescore=earlier.run)
    candidacy = Candidacy(workspace, lineup)
    request = _request(candidacy, limit, case, epochs, first, show_holdout)
    run = _sit(candidacy, request, terms)
    if terms.shard and log_dir:
        announce_shard(terms.shard, run, log_dir, as_json)
    else:
        announce(workspace, candidacy.decide(request, run), None, as_json)


def gate(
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
    early_stop: Annotated[bool, typer.Option(help="Stop as soon as rejection is certain.")] = True,
    merge: Annotated[
        str | None, typer.Option(metavar="DIR", help="Call no model: decide on the logs of `eval --shard`.")
    ] = None,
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
        if limit or case or epochs or first or budget or fresh or merge:
            raise InputError("--verify runs nothing, so it takes only the models' names")
        found = verification.verify(workspace, lineup)
        say_either(as_json, found, str(found))
        raise typer.Exit(EXITS[found.status])
    from pallye.promotion import shards
    from pallye.promotion.candidacy import Candidacy
    from pallye.promotion.sitting import Terms

    candidacy = Candidacy(workspace, lineup)
    request = _request(candidacy, limit, case, epochs, first, show_holdout)
    if merge is None:
        run = _sit(candidacy, request, Terms(budget, early_stop, fresh))
    elif not merge or limit or case or budget or fresh:
        raise InputError("--merge takes a folder, and no --limit, --case, --budget or --fresh")
    else:
        run = shards.merge(merge, candidacy, request)
    decision = candidacy.decide(request, run)
    announce(workspace, decision, file_receipt(workspace, decision.receipt), as_json)
    raise typer.Exit(EXITS[decision.receipt.verdict])
