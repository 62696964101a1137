"""Labeling sessions, on a page or in a spreadsheet."""

import getpass
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from pallye.api.agreement import calibrate
from pallye.calibration.summary import session_summary
from pallye.labels import rewording, sheet
from pallye.labels.draw import SessionPlan, deal_review, draw_session
from pallye.labels.page import labeling_page
from pallye.labels.rubric_edit import rubric_named
from pallye.labels.session import DrawnItem, LabelingSession, RaterSession, read_sessions
from pallye.labels.store import Kind, LabelStore
from pallye.promotion.answer_review import read_review
from pallye.promotion.receipt import Receipt, past_receipts
from pallye.promotion.track_record import TrackRecord
from pallye.suite.candidate import Candidate
from pallye.suite.suite import load_suite
from pallye_agent.app.pages.server import Listener, Site
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.progress import Progress
from pallye_agent.workspace.files import person, run_name
from pallye_agent.workspace.layout import Workspace


@dataclass(frozen=True)
class SessionOptions:
    # Whether to draw a session even if the last one is unfinished.
    new: bool
    size: int | None
    targeted: int | None
    quick: bool
    kind: Kind | None
    seed: int | None
    dimensions: Sequence[str]
    # Whether to ask about the answers that the last gate named.
    review: bool


def _is_resumed(
    workspace: Workspace, last: LabelingSession, raters: Collection[str], options: SessionOptions, progress: Progress
) -> bool:
    rubrics = workspace.read_rubrics()
    if any(name not in rubrics or rubrics[name].anchors != old.anchors for name, old in last.rubrics.items()):
        progress.note(f"The anchors have changed since session {last.name}, so this is a new one.")
        return False
    own = (each for each in RaterSession.all_in(workspace, last) if each.rater in (raters or last.seats))
    if options.new or not any(None in each.labels() for each in own):
        return False
    if options.kind not in (None, last.kind):
        raise InputError(f"session {last.name} is unfinished, and its labels are of kind {last.kind}; give --new")
    progress.note(f"Resuming session {last.name} as it was drawn. Give --new for another.")
    return True


def draw_from_workspace(workspace: Workspace, plan: SessionPlan) -> LabelingSession:
    """Draw a new session from the workspace's runs, conversations and scripts."""
    # Importing Inspect takes a second, which only a new draw needs.
    from pallye.tasks.pool import live_items, run_items, scripted_items
    from pallye_agent.core.agent import Agent

    suite = load_suite(workspace)
    real = [*run_items(workspace, suite), *live_items(workspace, suite)]
    return draw_session(workspace, suite, plan, real, partial(scripted_items, suite, Agent.load(workspace)))


def _under_review(workspace: Workspace) -> dict[str, Receipt]:
    """The last receipt of each agent that a gate has asked people about, with the latest last."""
    latest = {receipt.fingerprint.agent_id: receipt for receipt in past_receipts(workspace) if receipt.review}
    return dict(sorted(latest.items(), key=lambda pair: pair[1].at))


def _pending(workspace: Workspace, receipts: Mapping[str, Receipt], agent: str) -> list[str]:
    """The answers that the review of this agent may still need, going by today's labels."""
    if (receipt := receipts.get(agent)) is None:
        return []
    record = TrackRecord.behind(workspace, agent, receipt.outcomes, receipt.fingerprint.judge_id)
    summary = record.review_summary(workspace.settings.promotion)
    return summary.pending if summary else []


def _review_session(
    workspace: Workspace, raters: Sequence[str], options: SessionOptions, progress: Progress
) -> LabelingSession:
    """The session for the review that a gate asked for last: the one that these raters have, or else a new one."""
    if options.size or options.targeted or options.quick or options.dimensions or options.seed is not None:
        raise InputError(
            "the gate has drawn the review, so it takes no --size, --targeted, --quick, --seed or --dimension"
        )
    if not (receipts := _under_review(workspace)):
        raise InputError("no gate has asked for a review; `pallye gate` says when it needs one")
    agent = next(reversed(receipts))
    pending, kind = _pending(workspace, receipts, agent), options.kind or "human"
    for last in (each for each in reversed(read_sessions(workspace)) if (each.review, each.kind) == (agent, kind)):
        if not options.new and set(raters or last.seats) == last.seats.keys() and set(pending) <= last.drawn.keys():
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


def _session(
    workspace: Workspace, names: Sequence[str], options: SessionOptions, progress: Progress
) -> LabelingSession:
    """The latest session of these raters if it is unfinished, and otherwise a new one."""
    raters = list(dict.fromkeys(map(person, names)))
    if options.review:
        return _review_session(workspace, raters, options, progress)
    sessions = (each for each in reversed(read_sessions(workspace)) if not each.review)
    last = next((each for each in sessions if set(raters) <= each.seats.keys()), None)
    if last and _is_resumed(workspace, last, raters, options, progress):
        return last
    raters = raters or (list(last.seats) if last else [person(getpass.getuser())])
    kind = options.kind or (last.kind if last else "human")
    plan = SessionPlan(
        raters, options.size or 20, options.targeted or 0, not options.quick, kind, options.seed, options.dimensions
    )
    session = draw_from_workspace(workspace, plan)
    drew = Counter(each.item.origin for each in session.drawn.values())
    progress.note(f"Drew {drew['run']} answers from runs, {drew['live']} live ones and {drew['scripted']} scripted.")
    if drew["scripted"] * 3 > len(session.drawn):
        progress.note(
            "Scripted answers beyond a third do not count yet. Run `pallye eval` on a stronger and a weaker model."
        )
    return session


def _rater_sessions(workspace: Workspace) -> list[RaterSession]:
    return [each for session in read_sessions(workspace) for each in RaterSession.all_in(workspace, session)]


def labeling_site(
    raters: Sequence[str], options: SessionOptions, judge: str | None, host: str, port: int, aliases: Sequence[str],
    progress: Progress,
) -> tuple[str, Site]:  # fmt: skip
    """Open or resume a session. Returns its name, and its page with a link for each rater."""
    workspace = Workspace.open()
    judge, listener = Candidate.choose(workspace, judge=judge).judge, Listener.open(host, port, aliases)
    try:
        session = _session(workspace, raters, options, progress)
        # The judge reads beforehand, so that a rater who finishes has nothing to wait for.
        if not session.review:
            items = [each.item for each in session.drawn.values()]
            calibrate(workspace, judge, workspace.runs / run_name(), progress, items)
    except BaseException:
        listener.socket.close()
        raise
    summarise, receipts = partial(session_summary, judge=judge), cache(partial(_under_review, workspace))
    page = labeling_page(
        _rater_sessions(workspace),
        summarise,
        lambda agent: _pending(workspace, receipts(), agent),
        bool(judge),
        listener.names,
    )
    return session.name, Site(listener, page, {name: listener.link(seat.token) for name, seat in session.seats.items()})


def export_sheet(file: Path, rater: str, options: SessionOptions, progress: Progress) -> RaterSession:
    workspace = Workspace.open()
    own = RaterSession(workspace, _session(workspace, [rater], options, progress), person(rater))
    sheet.export_sheet(own, file)
    if any(each.item.origin == "live" for each in own.drawn):
        progress.note("The sheet holds live answers, with campaign figures. Keep it out of version control.")
    return own


def import_sheet(file: Path) -> tuple[int, int]:
    """Returns the number of labels that were added or changed, and the number of blank rows."""
    workspace = Workspace.open()
    changes, blank = sheet.read_sheet(file, _rater_sessions(workspace))
    LabelStore(workspace.labels).record(changes)
    return len(changes), blank


def keep_labels(dimension: str) -> tuple[int, str]:
    """Returns the number of labels that count again, and the change to the rubric's file."""
    workspace = Workspace.open()
    kept, edit = rewording.keep_labels(workspace, rubric_named(workspace.read_rubrics(), dimension))
    return kept, edit.diff(workspace.root)
