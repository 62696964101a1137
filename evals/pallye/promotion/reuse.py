"""Starting a gate from the answers of the agent's latest run, so that only what has changed is paid for.

Nothing is chosen: every answer of that one run is taken, failed or not, and it counts once.
"""

from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, datetime

from pallye.promotion.evaluation import WAIT_FOR_PEOPLE, Evaluation
from pallye.promotion.fingerprint import JUDGE_MODEL, THRESHOLDS, differing, environment_hash
from pallye.promotion.history import PastRun
from pallye.promotion.receipt import DECISION_FILE, Receipt, read_receipt
from pallye.promotion.stored import read_promoted_journal
from pallye.tasks.journal import JOURNAL_FILE, Journal, Reused
from pallye.tasks.sameness import can_be_replayed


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


def take_over(journal: Journal, evaluation: Evaluation) -> None:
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
