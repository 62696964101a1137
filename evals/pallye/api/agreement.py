"""Measuring a judge against people's labels."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import Field

from pallye.calibration.card import ReportCard, report_card
from pallye.calibration.dataset import CalibrationSet
from pallye.calibration.scores import Calibration, open_calibrations
from pallye.labels.store import Item, LabelStore
from pallye.report import wording
from pallye.report.html import CardSection, card_report
from pallye.suite.candidate import SAME_MODEL, Candidate
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError, ModelUnreachable
from pallye_agent.contracts.progress import Progress, counted
from pallye_agent.judge.reply import Judgement
from pallye_agent.workspace.files import digest, run_name, write_text
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import Rubric, for_answers
from pallye_agent.workspace.settings import Certification

if TYPE_CHECKING:
    from inspect_ai import Task

NO_JUDGE = "No judge is named. Name one with --judge PROVIDER/MODEL, or as models.judge in pallye.toml."


class AgreementResult(Strict):
    status: str
    dimensions: dict[str, ReportCard]
    notes: list[str]
    report: Path | None
    judge: str | None = Field(exclude=True)


def judge_task(workspace: Workspace, datasets: Mapping[str, CalibrationSet], spent: Collection[str]) -> "Task":
    """The task in which a judge reads these sets. Its metrics are the figures of each report card."""
    from pallye.tasks.judge import build_judge_task
    from pallye_agent.core.agent import Agent

    def figures(name: str, judgements: dict[str, Judgement]) -> dict[str, float]:
        card = datasets[name].card(judgements, spent, workspace.settings.certification)
        shown = card.model_dump(include={"n", "spearman", "spearman_low", "bias", "judge_errors"})
        known = {key: float("nan") if value is None else value for key, value in shown.items()}
        return known | {"certified": int(card.status == "certified")}

    inputs, rubrics = ({n: each.inputs for n, each in datasets.items()}, {n: e.rubric for n, e in datasets.items()})
    return build_judge_task(inputs, rubrics, Agent.load(workspace), figures)


def _read_unread(
    workspace: Workspace, judge: str, due: Mapping[str, Calibration], logs: Path, progress: Progress
) -> None:
    """Have the judge read what it has not, and keep what it said even if it is lost midway."""
    # Importing Inspect takes a second, which a table or a judge with nothing to read does not need.
    from inspect_ai import task_with

    from pallye.tasks.judge import judgements_in, usage_in
    from pallye.tasks.logs import open_log
    from pallye.tasks.scheduler import Scheduler, run_task

    order, candidate = (
        [(f"{name}/{key}", 1) for name in due for key in due[name].unread],
        Candidate(roles={}, judge=judge),
    )
    spent = {item for each in due.values() for item in each.readings.spent}
    task = task_with(
        judge_task(workspace, {name: each.dataset for name, each in due.items()}, spent), name="pallye/judge"
    )
    progress.note(f"Expect about {counted(len(order), 'call')} to {judge}, for what it has not read yet.")
    with progress.bar("Judgements", len(order)) as advance:
        scheduler = Scheduler(order, workspace.settings.eval.parallel_cases, lambda slot, scores: advance())
        log, _ = run_task(task, candidate, workspace.settings, scheduler, str(logs))
    samples = open_log(log).samples or []
    for name, calibration in due.items():
        own = [sample for sample in samples if str(sample.id).partition("/")[0] == name]
        if read := judgements_in((s.id, s.scores[name]) for s in own if s.scores and name in s.scores):
            calibration.record(read, usage_in(own))
    if any(calibration.unread for calibration in due.values()):
        raise ModelUnreachable(next((s.error.message for s in samples if s.error), "the judge's run was cut short"))


def calibrate(
    workspace: Workspace, judge: str | None, logs: Path, progress: Progress, pending: Collection[Item] = (),
    rubrics: Mapping[str, Rubric] | None = None,
) -> dict[str, Calibration]:  # fmt: skip
    """Each rubric's calibration, once the judge has read the labelled answers, the probes and `pending`."""
    if not (calibrations := open_calibrations(workspace, judge, pending, rubrics=rubrics)):
        raise InputError(f"{workspace.rubrics}: no rubric to judge by")
    if judge and any(each.unread for each in calibrations.values()):
        from pallye.tasks.models import check_models
        from pallye_agent.core.agent import Agent

        # The version that it reports is part of what is measured.
        check_models(workspace, Candidate(roles={}, judge=judge), Agent.load(workspace))
        calibrations = open_calibrations(workspace, judge, pending, rubrics=rubrics)
    if judge and (due := {name: each for name, each in calibrations.items() if each.unread}):
        _read_unread(workspace, judge, due, logs, progress)
    return calibrations


def _result(
    judge: str | None, sections: Mapping[str, CardSection], items: Mapping[str, Item], notes: list[str],
    report: Path | None, required: Collection[str],
) -> AgreementResult:  # fmt: skip
    cards = {name: section.card for name, section in sections.items()}
    notes = notes + wording.probe_warnings(cards)
    if report:
        write_text(report, card_report(judge or "no judge", sections, items, notes))
    statuses = {cards[name].status for name in required} or {"insufficient"}
    status = next(each for each in ("uncertified", "insufficient", "certified") if each in statuses)
    return AgreementResult(status=status, dimensions=cards, notes=notes, report=report, judge=judge)


def on_table(file: Path, judge: str | None, disagreements: int, report: Path | None) -> AgreementResult:
    """The report card of a judge whose scores are in a table, beside people's."""
    # Importing pandas takes a third of a second, which labels do not need.
    from pallye.calibration.table import read_ratings

    workspace = Workspace.around()
    rule = workspace.settings.certification if workspace else Certification()
    marks = {name: rubric.pass_mark for name, rubric in workspace.read_rubrics().items()} if workspace else {}
    ratings = read_ratings(file, judge, marks, rule)
    sections = {
        name: CardSection.of(report_card(each, rule), each, disagreements, set()) for name, each in ratings.items()
    }
    if workspace and not report:
        report = workspace.runs / f"table-{digest(str(file.resolve()))}" / "card.html"
    note = "A table gets one look and no probes. `pallye gate` goes by the workspace's own labels."
    return _result(judge or file.name, sections, {}, [note], report, sections)


def on_labels(
    judge: str | None, disagreements: int, report: Path | None, show_holdout: bool, progress: Progress
) -> AgreementResult:
    """The report card of a judge on the workspace's labels. A disagreement that it shows is marked as shown."""
    workspace = Workspace.open()
    candidate, folder = Candidate.choose(workspace, judge=judge), workspace.runs / run_name()
    calibrations = calibrate(workspace, candidate.judge, folder, progress)
    items = next(iter(calibrations.values())).dataset.items
    hidden = {key for key, item in items.items() if item.split == "holdout" and not show_holdout}
    sections = {name: CardSection.of(c.card(), c.ratings, disagreements, hidden) for name, c in calibrations.items()}
    LabelStore(workspace.labels).mark_shown(rated.item for each in sections.values() for rated in each.disagreements)
    notes = [SAME_MODEL] if candidate.judges_itself else [] if candidate.judge else [NO_JUDGE]
    required = for_answers(workspace.read_rubrics())
    return _result(candidate.judge, sections, items, notes, report or folder / "card.html", required)
