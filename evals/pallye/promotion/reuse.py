"""The stored answers that a run starts from, so that nothing is paid for twice.

Nothing is chosen: every answer of one earlier run is taken, failed or not. One that a change may have touched is
provisional: the solver plays its recorded calls again, and asks a model only from the first request that differs
(`tasks/sameness.py`). The run's history names the run that it took from, so that each answer counts once.
"""

from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from pallye.promotion.evaluation import WAIT_FOR_PEOPLE, Evaluation
from pallye.promotion.fingerprint import JUDGE_MODEL, THRESHOLDS, differing, environment_hash
from pallye.promotion.history import PastRun
from pallye.promotion.receipt import DECISION_FILE, Receipt, read_receipt
from pallye.promotion.stored import read_promoted_journal
from pallye.suite.case import Case
from pallye.tasks.journal import JOURNAL_FILE, Journal, Reused
from pallye.tasks.sameness import can_be_replayed


def _undecided(evaluation: Evaluation) -> Path | None:
    """The folder of the last gate on the same inputs, unless that promoted. Its answers are decided on again."""
    inputs, receipts = evaluation.inputs(evaluation.cases), evaluation.receipts
    last = next((receipt for receipt in reversed(receipts) if receipt.inputs == inputs), None)
    if not last or last.verdict == "promote":
        return None
    began = min(receipt.at for receipt in receipts if receipt.origin == last.origin)
    return evaluation.workspace.runs / last.run if datetime.now(UTC) - began < WAIT_FOR_PEOPLE else None


def _first_answered(past: PastRun, runs: Sequence[PastRun]) -> datetime:
    """When the oldest answers that a run has taken over were given."""
    source = next((each for each in runs if past.reused and each.run == past.reused_from), None)
    return _first_answered(source, runs) if source else past.at


def _latest_run(evaluation: Evaluation) -> PastRun | None:
    """The agent's latest whole run, unless one of its cases has failed in a partial run since."""
    failed = set[str]()
    for past in reversed(evaluation.record.earlier):
        if past.whole:
            is_promoted = evaluation.promoted and evaluation.promoted.fingerprint.agent_id == past.agent
            is_recent = datetime.now(UTC) - _first_answered(past, evaluation.record.earlier) < WAIT_FOR_PEOPLE
            return past if (is_promoted or is_recent) and failed.isdisjoint(past.outcomes.cases) else None
        counts = past.outcomes.cases.items()
        failed |= {name for name, case in counts if case.epochs.passed + case.epochs.errors < case.epochs.answers}
    return None


def _stored(evaluation: Evaluation, origin: str) -> tuple[Receipt, dict[str, str]] | None:
    """The last decision on the answers that this run began, and their journal, if this machine has it."""
    workspace, promoted = evaluation.workspace, evaluation.promoted
    for path in sorted(workspace.runs.glob(f"*/{JOURNAL_FILE}"), reverse=True):
        # Names begin with the time, to the second.
        if path.parent.name[:15] < origin[:15] or not path.with_name(DECISION_FILE).exists():
            continue
        if (receipt := read_receipt(path.with_name(DECISION_FILE))).origin == origin and receipt.whole:
            with closing(Journal(path)) as journal:
                return receipt, journal.rows()
    rows = read_promoted_journal(workspace, promoted.run) if promoted and promoted.origin == origin else None
    return (promoted, rows) if promoted and rows else None


def _take_over(journal: Journal, evaluation: Evaluation) -> None:
    """Fill a new journal from the agent's latest run, if the suite or the judging has changed since."""
    if not (past := _latest_run(evaluation)) or not (stored := _stored(evaluation, past.run)):
        return
    then, now, is_own = stored[0].fingerprint, evaluation.fingerprint, bool(evaluation.candidate.agent)
    # With nothing changed, another gate is a request for new answers.
    if not (changed := differing(then.agent | then.suite, now.agent | now.suite)):
        return
    worlds = {name.split("/")[2] for name in changed if name.startswith("golden/worlds/")}
    # The inline judge is part of the shipped agent's turn.
    turn_changed = not is_own and any(not name.startswith(THRESHOLDS) for name in differing(then.agent, now.agent))
    stale = {"judge"} if any(name.startswith(JUDGE_MODEL) for name in changed) else set()
    with closing(Journal.of_rows(stored[1])) as earlier:
        if is_own and earlier.environment != environment_hash(evaluation.settings):
            return
        # A team's own agent has no recorded calls to play in a world that has changed.
        cases = [case for case in evaluation.cases if earlier.epochs(case) and not (is_own and case.world in worlds)]
        for case in cases:
            for epoch in earlier.epochs(case):
                answered = earlier.answer(case, epoch)
                assert answered
                in_doubt = (turn_changed or case.world in worlds) and can_be_replayed(answered[0])
                journal.keep_answer(case, epoch, answered, provisional=in_doubt)
                journal.keep_calls(case, epoch, [call for call in earlier.calls(case, epoch) if call.role not in stale])
                journal.take_judgements(earlier, case, epoch)
    if cases:
        journal.mark_reused(Reused(origin=past.run, cases=[case.id for case in cases]))


def open_journal(evaluation: Evaluation, cases: Sequence[Case], is_shard: bool) -> Journal:
    """The journal of a run of these cases, filled from the first of these that there is.

    1. The run that is to be scored again.
    2. The same run, unfinished.
    3. The last gate on the same inputs, if it did not promote.
    4. The agent's latest whole run, if the suite or the judging has changed since.
    """
    workspace, options = evaluation.workspace, evaluation.options
    if options.rescore:
        return Journal.copy_of(workspace.runs / options.rescore, evaluation.folder)
    # Nothing says that an object is the same agent as last time.
    fresh, is_gate = options.fresh or evaluation.candidate.function is not None, options.gating and not is_shard
    unfinished = workspace.runs / ".unfinished" / f"{evaluation.inputs(cases)}.sqlite"
    journal = Journal.resumed(unfinished, fresh, _undecided(evaluation) if is_gate else None)
    if journal.is_new and is_gate and not (fresh or options.limited):
        _take_over(journal, evaluation)
    return journal


def stored_epochs(journal: Journal, cases: Sequence[Case]) -> int:
    """How many epochs the journal has of every case that it has any of."""
    depths = (next(epoch for epoch in count() if not journal.has_calls(case, epoch + 1)) for case in cases)
    return min(filter(None, depths), default=0)
