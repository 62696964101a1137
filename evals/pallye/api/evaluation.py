"""Running the suite: `evaluate`, `gate`, a shard of a run, and the demo.

Each takes the same steps: read the files, check the models, get the answers, decide, keep the record, and report.
"""

from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path

from pydantic import Field

from pallye.api.blocking import blocking
from pallye.audit.review import Review, build_review, review_html
from pallye.labels.run_pool import POOL_FILE, pool_of, save_pool
from pallye.promotion import shards
from pallye.promotion.answer_review import ReviewSummary, save_review
from pallye.promotion.comparison import Comparison
from pallye.promotion.decision import Decision, decide
from pallye.promotion.estimate import Cost
from pallye.promotion.evaluation import Evaluation, RunOptions
from pallye.promotion.history import EscapedClaim, PastRun, save_past_run
from pallye.promotion.outcomes import Outcomes
from pallye.promotion.receipt import DECISION_FILE, Receipt, read_receipt, save_receipt, write_receipt
from pallye.promotion.run import Run
from pallye.promotion.runner import Answerers, SuiteRunner
from pallye.promotion.stored import ANSWERS_FILE, ComparedRun, RunAnswers, answers_of, keep_promoted
from pallye.promotion.verdict import Condition, Verdict
from pallye.report.ci import junit_xml, markdown_summary
from pallye.report.html import run_report
from pallye.report.tally import Tally, tally
from pallye.suite.candidate import Candidate
from pallye.suite.result import Result
from pallye.suite.serving import served_by
from pallye.tasks.journal import JOURNAL_FILE, Journal
from pallye.tasks.pool import play_ahead
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.progress import SILENT, Progress, counted
from pallye_agent.core.custom_agent import AgentFunction
from pallye_agent.workspace.files import packed, write_bytes, write_text
from pallye_agent.workspace.layout import Workspace


class EvalResult(Tally):
    """What `evaluate` and `gate` return. Without `results`, it is what their commands print as JSON."""

    verdict: Verdict
    next_step: str
    conditions: list[Condition]
    notes: list[str]
    # The run's name, for `compare` and `rescore`.
    run: str
    report: Path
    summary: Path
    junit: Path
    # Only `gate` writes one.
    receipt: Path | None
    scripted: bool
    judged: bool
    comparison: Comparison | None
    # Those of the agent's earlier runs too, without the false alarms.
    escapes: list[EscapedClaim]
    # Set once people have been asked about this agent's answers.
    review: ReviewSummary | None
    # Why a model or the agent was out of reach, if one was.
    error: str | None
    # What the run was expected to use, and what it did.
    expected: Cost | None = None
    spent: Cost | None = None
    # Each answer, with its checks and turns. The holdout's are left out unless they were asked for.
    results: list[Result] = Field(exclude=True)

    def __str__(self) -> str:
        totals = f"{self.passed} of {counted(self.cases, 'case')} passed, with {counted(self.errors, 'error')}."
        lines = [*self.notes, totals]
        lines += (
            [f"Not run: {counted(self.skipped, 'answer')}. A case with one of those has not passed."]
            if self.skipped
            else []
        )
        lines += [f"Verdict: {self.verdict}", f"Report: {self.report}"]
        lines += [f"Receipt: {self.receipt}"] if self.receipt else []
        return "\n".join([*lines, f"Next: {self.next_step}"])

    def __repr__(self) -> str:
        return "\n".join([*(f"{each.name}: {each.status}. {each.detail}" for each in self.conditions), str(self)])


def _prepare(workspace: Workspace, candidate: Candidate, options: RunOptions) -> tuple[Evaluation, Review]:
    if isinstance(options.cases, str) or any(
        n is not None and n < 1 for n in (options.limit, options.epochs, options.budget)
    ):
        raise InputError("`cases` is a list of IDs, and `limit`, `epochs` and `budget` are 1 or more")
    evaluation = Evaluation(workspace, candidate, options)
    return evaluation, build_review(workspace, evaluation.suite, workspace.settings.today())


def _runner(
    evaluation: Evaluation, progress: Progress, shard: shards.Shard | None = None, log_dir: str = ""
) -> SuiteRunner:
    """Check that the models answer, identify the agent by the versions that they report, and open its journal."""
    answerers = Answerers.checked(evaluation)
    evaluation.identify(served_by(evaluation.workspace, evaluation.candidate.names))
    return SuiteRunner(evaluation, answerers, progress, shard, log_dir)


def _keep(evaluation: Evaluation, decision: Decision) -> None:
    """Add the run to its agent's history, and store the answers that people are asked about."""
    if evaluation.on_record and (record := decision.record).current:
        save_past_run(
            evaluation.workspace, record.current.model_copy(update={"put_to_people": bool(record.review.sample)})
        )
        if record.review != evaluation.record.review:
            save_review(evaluation.workspace, record.current.agent, record.review)


def _keep_promoted(evaluation: Evaluation) -> None:
    """Keep the run's answers and replies with the promotion. Merged shards have no journal."""
    rows = {}
    if (path := evaluation.folder / JOURNAL_FILE).exists():
        with closing(Journal(path)) as journal:
            rows = journal.rows()
    keep_promoted(evaluation.workspace, evaluation.name, rows)


def _report(evaluation: Evaluation, decision: Decision, review: Review) -> EvalResult:
    """Write the run's reports, its answers and its copy of the receipt."""
    run, counts, folder = decision.run, tally(decision.run, decision.suite), evaluation.folder
    appendix = review_html(review.including([decision.receipt]), whole_page=False)
    answers, promoted = RunAnswers.of(evaluation.name, run, decision.suite), evaluation.promoted
    base = ComparedRun(promoted.outcomes, answers_of(evaluation.workspace, promoted.run)) if promoted else None
    write_bytes(folder / ANSWERS_FILE, packed(answers))
    save_pool(folder / POOL_FILE, pool_of(decision.suite, run.results))
    write_text(report := folder / "report.html", run_report(decision, counts, answers, base, appendix))
    write_text(summary := folder / "summary.md", markdown_summary(decision))
    write_text(junit := folder / "junit.xml", junit_xml(decision))
    write_receipt(folder / DECISION_FILE, decision.receipt)
    return EvalResult(
        **dict(counts),
        verdict=decision.receipt.verdict,
        next_step=decision.receipt.next_step,
        conditions=decision.receipt.conditions,
        notes=decision.receipt.notes,
        run=evaluation.name,
        report=report,
        summary=summary,
        junit=junit,
        receipt=None,
        scripted=run.candidate.scripted,
        judged=run.candidate.judge is not None,
        comparison=decision.comparison and decision.comparison.model_copy(update={"report": report}),
        escapes=decision.escapes,
        review=decision.receipt.review,
        error=run.out_of_reach,
        results=[result for _, results in decision.shown for result in results],
    )


def _after_run(result: EvalResult, runner: SuiteRunner | None) -> EvalResult:
    """Add the run's cost to its result, and prepare scripted answers for labeling while the suite is loaded."""
    if not runner:
        return result
    if not runner.options.limited:
        # The verdict is already stored, and `selftest` reports a script that cannot be played.
        with suppress(InputError):
            play_ahead(runner.evaluation.workspace, runner.evaluation.suite)
    return result.model_copy(update={"expected": runner.expected, "spent": runner.spent})


def _finished(workspace: Workspace, name: str, judge: str | None) -> tuple[Candidate, Receipt]:
    """The candidate and the receipt of a run that is to be scored again."""
    folder = workspace.runs / Path(name).name
    if not all((folder / file).exists() for file in (JOURNAL_FILE, DECISION_FILE)):
        raise InputError(f"--rescore: {folder} is not a run that reached a verdict on this machine")
    earlier = read_receipt(folder / DECISION_FILE)
    roles = {role: model for role, model in earlier.models.items() if role != "judge"}
    judge = Candidate.choose(workspace, "none", judge=judge or earlier.models.get("judge")).judge
    return Candidate(roles=roles, judge=judge, agent=earlier.agent), earlier


@blocking
def evaluate(
    *,
    agent: str | AgentFunction | None = None,
    model: str | None = None,
    roles: Mapping[str, str] | None = None,
    judge: str | None = None,
    limit: int | None = None,
    cases: Sequence[str] = (),
    epochs: int | None = None,
    first: bool = False,
    show_holdout: bool = False,
    budget: int | None = None,
    fresh: bool = False,
    rescore: str | None = None,
    workspace: str | Path | None = None,
    progress: Progress = SILENT,
) -> EvalResult:
    """Run the golden cases and write a report, as `pallye eval` does. Nothing is promoted.

    `agent` is a team's own agent, as a function or as "MODULE:FUNCTION". `model` names the model of every role, and
    `roles` that of single ones. What is left out comes from pallye.toml. `workspace` defaults to the current one.
    Raises InputError for a bad file or argument. A model that is out of reach gives the verdict `broken`.
    """
    opened = Workspace.open(workspace)
    if rescore is None:
        candidate = Candidate.choose(opened, model, roles, judge, agent)
    elif agent or model or roles or epochs or fresh:
        raise InputError("--rescore runs no agent, so it takes no --agent, --model, --role, --epochs or --fresh")
    else:
        candidate, earlier = _finished(opened, rescore, judge)
        rescore, epochs = earlier.run, min(outcome.epochs.answers for outcome in earlier.outcomes.cases.values())
    options = RunOptions(limit, cases, epochs, first, show_holdout, budget, fresh, rescore=rescore)
    evaluation, review = _prepare(opened, candidate, options)
    runner = _runner(evaluation, progress)
    decision = decide(evaluation, runner.run())
    _keep(evaluation, decision)
    return _after_run(_report(evaluation, decision, review), runner)


@blocking
def gate(
    *,
    agent: str | AgentFunction | None = None,
    model: str | None = None,
    roles: Mapping[str, str] | None = None,
    judge: str | None = None,
    limit: int | None = None,
    cases: Sequence[str] = (),
    epochs: int | None = None,
    first: bool = False,
    show_holdout: bool = False,
    budget: int | None = None,
    fresh: bool = False,
    early_stop: bool = True,
    merge: str | None = None,
    workspace: str | Path | None = None,
    progress: Progress = SILENT,
) -> EvalResult:
    """Decide whether the agent may go live, as `pallye gate` does. It writes a receipt, and promotes if it may.

    The arguments are those of `evaluate`. Without `early_stop`, every epoch is run however clear the result. `merge`
    decides on the logs of shards, and calls no model. If the last gate on the same files did not promote, its answers
    are decided on again, unless `fresh` is set.
    """
    opened = Workspace.open(workspace)
    if merge is not None and (not merge or limit or cases or budget or fresh):
        raise InputError("--merge takes a folder, and no --limit, --case, --budget or --fresh")
    options = RunOptions(limit, cases, epochs, first, show_holdout, budget, fresh, early_stop, gating=True)
    evaluation, review = _prepare(opened, Candidate.choose(opened, model, roles, judge, agent), options)
    runner = None if merge else _runner(evaluation, progress)
    run = runner.run() if runner else shards.merge(merge or "", evaluation)
    decision = decide(evaluation, run)
    _keep(evaluation, decision)
    result = _report(evaluation, decision, review)
    if result.verdict == "promote":
        _keep_promoted(evaluation)
    return _after_run(result.model_copy(update={"receipt": save_receipt(opened, decision.receipt)}), runner)


def run_shard(
    shard: str, log_dir: str, agent: str | None, model: str | None, roles: Mapping[str, str], judge: str | None,
    epochs: int | None, fresh: bool, progress: Progress,
) -> Run:  # fmt: skip
    """Run part I of N of the suite, and leave its log for `gate(merge=log_dir)`."""
    workspace, part = Workspace.open(), shards.Shard.parse(shard)
    candidate = Candidate.choose(workspace, model, roles, judge, agent)
    evaluation = Evaluation(workspace, candidate, RunOptions(epochs=epochs, fresh=fresh, gating=True))
    run = _runner(evaluation, progress, part, log_dir).run()
    if evaluation.on_record:
        # The merge counts its answers. Its escapes must stand even if it is never merged.
        past = PastRun.of(run, evaluation.fingerprint, evaluation.suite)
        empty = {"outcomes": Outcomes(label=candidate.label, cases={}), "items": {}, "near_misses": {}, "whole": False}
        save_past_run(workspace, past.model_copy(update=empty | {"run": f"{past.run}-shard"}))
    return run


def demo(progress: Progress) -> EvalResult:
    """Replay the recordings `before` and `after`, with the first as the baseline of the second."""
    workspace, earlier = Workspace.open(), None
    for name in ("before", "after"):
        candidate = Candidate(roles=dict.fromkeys(workspace.roles, f"recorded/{name}"), judge=None)
        evaluation, review = _prepare(workspace, candidate, RunOptions(first=earlier is None))
        evaluation.promoted = earlier.receipt if earlier else None
        progress.note(f"Replaying recorded/{name}. {evaluation.suite.recording(name).about}")
        decision = decide(evaluation, _runner(evaluation, progress).run())
        result = _report(evaluation, decision, review)
        earlier = decision
    return result
