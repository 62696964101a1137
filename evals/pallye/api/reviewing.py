"""The labeling session for a review that the gate has asked for."""

import getpass
from collections.abc import Mapping, Sequence

from pallye.labels.draw import deal_review
from pallye.labels.session import DrawnItem, LabelingSession, read_sessions
from pallye.labels.store import Kind, LabelStore
from pallye.promotion.answer_review import read_review
from pallye.promotion.receipt import Receipt, past_receipts
from pallye.promotion.track_record import TrackRecord
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.progress import Progress
from pallye_agent.workspace.files import person
from pallye_agent.workspace.layout import Workspace


def under_review(workspace: Workspace) -> dict[str, Receipt]:
    """The last receipt of each agent that a gate has asked people about, with the latest last."""
    latest = {receipt.fingerprint.agent_id: receipt for receipt in past_receipts(workspace) if receipt.review}
    return dict(sorted(latest.items(), key=lambda pair: pair[1].at))


def pending_answers(workspace: Workspace, receipts: Mapping[str, Receipt], agent: str) -> list[str]:
    """The answers that the review of this agent may still need, going by today's labels."""
    if (receipt := receipts.get(agent)) is None:
        return []
    record = TrackRecord.for_decision(workspace, agent, receipt.outcomes, receipt.fingerprint.judge_id)
    summary = record.review_summary(workspace.settings.promotion)
    return summary.pending if summary else []


def review_session(
    workspace: Workspace, raters: Sequence[str], kind: Kind, new: bool, progress: Progress
) -> LabelingSession:
    """The session for the review that a gate asked for last: the one that these raters have, or else a new one."""
    if not (receipts := under_review(workspace)):
        raise InputError("no gate has asked for a review; `pallye gate` says when it needs one")
    agent = next(reversed(receipts))
    pending = pending_answers(workspace, receipts, agent)
    for last in (each for each in reversed(read_sessions(workspace)) if (each.review, each.kind) == (agent, kind)):
        if not new and set(raters or last.seats) == last.seats.keys() and set(pending) <= last.drawn.keys():
            progress.note(f"Resuming the review of run {receipts[agent].run}. At most {len(pending)} answers are left.")
            return last
    if not pending:
        raise InputError(f"the review of run {receipts[agent].run} is finished; run `pallye gate` again")
    review, store = read_review(workspace, agent), LabelStore(workspace.labels)
    sampled = {each.item for each in review.sample}
    items = [
        DrawnItem(item=item, draw="random" if key in sampled else "targeted", asked=[])
        for key in pending
        if (item := review.items.get(key) or store.item(key))
    ]
    progress.note(f"Reviewing run {receipts[agent].run}: at most {len(items)} answers, with one key for each.")
    return deal_review(workspace, agent, items, raters or [person(getpass.getuser())], kind)
