"""Labeling sessions, on a page or in a spreadsheet.

An export has to be quick, so what it does not need is imported where it is used.
"""

import getpass
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from pallye.labels import rewording
from pallye.labels.draw import SessionPlan, draw_session
from pallye.labels.rubric_edit import rubric_named
from pallye.labels.session import LabelingSession, RaterSession, read_sessions
from pallye.labels.sheets import writing
from pallye.labels.store import Kind, LabelStore, anchors_of, scale_of
from pallye.suite.candidate import Candidate
from pallye.tasks.pool import AnswerSources
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.progress import SILENT, Progress, counted
from pallye_agent.workspace.files import person, run_name
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import Rubric, for_answers

if TYPE_CHECKING:
    from pallye_agent.app.pages.server import Site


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


def _settled(workspace: Workspace, judge: str | None, rubrics: Mapping[str, Rubric]) -> dict[str, str]:
    if not workspace.judge_scores.exists():
        return {}
    from pallye.calibration.standing import settled

    return settled(workspace, judge, rubrics)


def settled_in(workspace: Workspace, judge: str | None, session: LabelingSession) -> Collection[str]:
    return _settled(
        workspace, judge, {n: rubric for n, rubric in workspace.read_rubrics().items() if n in session.rubrics}
    )


def _is_resumed(
    workspace: Workspace, last: LabelingSession, raters: Collection[str], options: SessionOptions, progress: Progress
) -> bool:
    rubrics = workspace.read_rubrics()
    if any(name not in rubrics or anchors_of(old) not in scale_of(rubrics[name]) for name, old in last.rubrics.items()):
        progress.note(f"The anchors have changed since session {last.name}, so this is a new one.")
        return False
    own = (each for each in RaterSession.all_in(workspace, last) if each.rater in (raters or last.seats))
    if options.new or not any(None in each.labels() and not each.closed for each in own):
        return False
    if options.kind not in (None, last.kind):
        raise InputError(f"session {last.name} is unfinished, and its labels are of kind {last.kind}; give --new")
    progress.note(f"Resuming session {last.name} as it was drawn. Give --new for another.")
    return True


def _unsettled(rubrics: Mapping[str, Rubric], done: Mapping[str, str], progress: Progress) -> dict[str, Rubric]:
    for name, status in done.items():
        outcome = "certified" if status == "certified" else f"ruled out; try `pallye tune {name}`"
        progress.note(f"Not asking about {name}, on which the judge is {outcome}.")
    if not (left := {name: rubric for name, rubric in rubrics.items() if name not in done}):
        raise InputError("every dimension is settled; to label more all the same, give --dimension NAME or --quick")
    return left


def draw_from_workspace(workspace: Workspace, plan: SessionPlan, progress: Progress = SILENT) -> LabelingSession:
    """Draw a new session from the workspace's runs, conversations and scripts, on the dimensions that are open."""
    rubrics = workspace.read_rubrics()
    asked = {name: rubric_named(rubrics, name) for name in plan.dimensions} or for_answers(rubrics)
    if plan.scored and not plan.dimensions and (done := _settled(workspace, plan.judge, asked)):
        if list(done.values()) == ["certified"] * len(asked):
            progress.note("The judge is certified on every dimension, so this session checks that it still holds.")
            plan = replace(plan, dimensions=list(asked))
        else:
            asked = _unsettled(asked, done, progress)
    sources = AnswerSources(workspace, rubrics)
    return draw_session(workspace, asked, plan, sources.stored(), sources.played)


def _session(
    workspace: Workspace, names: Sequence[str], options: SessionOptions, judge: str | None, progress: Progress
) -> LabelingSession:
    """The latest session of these raters if it is unfinished, and otherwise a new one."""
    raters = list(dict.fromkeys(map(person, names)))
    if options.review:
        from pallye.api.reviewing import review_session

        if options.size or options.targeted or options.quick or options.dimensions or options.seed is not None:
            raise InputError(
                "the gate has drawn the review, so it takes no --size, --targeted, --quick, --seed or --dimension"
            )
        return review_session(workspace, raters, options.kind or "human", options.new, progress)
    sessions = (each for each in reversed(read_sessions(workspace)) if not each.review)
    last = next((each for each in sessions if set(raters) <= each.seats.keys()), None)
    if last and _is_resumed(workspace, last, raters, options, progress):
        return last
    plan = SessionPlan(
        raters=raters or (list(last.seats) if last else [person(getpass.getuser())]),
        size=options.size or 20,
        targeted=options.targeted or 0,
        scored=not options.quick,
        kind=options.kind or (last.kind if last else "human"),
        seed=options.seed,
        dimensions=options.dimensions,
        judge=judge,
    )
    session = draw_from_workspace(workspace, plan, progress)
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
) -> tuple[str, "Site"]:  # fmt: skip
    """Open or resume a session. Returns its name, and its page with a link for each rater."""
    from pallye.api.agreement import calibrate
    from pallye.api.reviewing import pending_answers, under_review
    from pallye.calibration.summary import session_summary
    from pallye.labels.page import labeling_page
    from pallye_agent.app.pages.server import Listener, Site

    workspace = Workspace.open()
    judge, listener = Candidate.choose(workspace, judge=judge).judge, Listener.open(host, port, aliases)
    try:
        session = _session(workspace, raters, options, judge, progress)
        # The judge reads beforehand, so that a rater who finishes has nothing to wait for.
        if not session.review:
            items = [each.item for each in session.drawn.values()]
            calibrate(workspace, judge, workspace.runs / run_name(), progress, items)
    except BaseException:
        listener.socket.close()
        raise
    summarise, receipts = partial(session_summary, judge=judge), cache(partial(under_review, workspace))
    page = labeling_page(
        _rater_sessions(workspace),
        summarise,
        lambda agent: pending_answers(workspace, receipts(), agent),
        partial(settled_in, workspace, judge),
        listener.names,
    )
    return session.name, Site(listener, page, {name: listener.link(seat.token) for name, seat in session.seats.items()})


def export_sheet(file: Path, rater: str, options: SessionOptions, progress: Progress) -> RaterSession:
    workspace = Workspace.open()
    writing.check_name(file)
    session = _session(workspace, [rater], options, Candidate.choose(workspace).judge, progress)
    writing.export_sheet(own := RaterSession(workspace, session, person(rater)), file)
    if any(each.item.origin == "live" for each in own.drawn):
        progress.note("The sheet holds live answers, with campaign figures. Keep it out of version control.")
    return own


def import_sheet(file: Path, progress: Progress) -> tuple[int, int]:
    """Returns the number of labels that were added or changed, and the number of blank rows."""
    from pallye.labels.sheets.reading import read_sheet

    workspace = Workspace.open()
    found = read_sheet(file, _rater_sessions(workspace))
    LabelStore(workspace.labels).record(found.labels)
    if found.outdated:
        progress.note(f"Left out {counted(found.outdated, 'row')} that the rater has since corrected on the page.")
    return len(found.labels), found.blank


def keep_labels(dimension: str) -> tuple[int, str]:
    """Returns the number of labels that count again, and the change to the rubric's file."""
    workspace = Workspace.open()
    kept, edit = rewording.keep_labels(workspace, rubric_named(workspace.read_rubrics(), dimension))
    return kept, edit.diff(workspace.root)
