"""Work on runs that are over: `verify`, `compare` and `overrule`. No model is called."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import mkdtemp
from typing import Literal, Protocol

from pallye.api.blocking import blocking
from pallye.calibration.certificates import read_certificates
from pallye.promotion.comparison import Comparison, compare_outcomes
from pallye.promotion.fingerprint import changes, fingerprint
from pallye.promotion.history import read_past_runs
from pallye.promotion.identity import identify
from pallye.promotion.receipt import read_promoted
from pallye.promotion.retirement import read_retired
from pallye.promotion.sources import read_run
from pallye.promotion.stored import ComparedRun
from pallye.promotion.verdict import verdict_of
from pallye.promotion.withdrawal import conditions_today
from pallye.report.cases import comparison_page
from pallye.suite.candidate import Candidate
from pallye.suite.false_alarms import FalseAlarm, add_false_alarm
from pallye.suite.serving import VERSION, served_by
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.progress import SILENT, Progress, counted
from pallye_agent.workspace.files import person, run_name, write_text
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.settings import Thresholds

_SAYS = {
    "promoted": "These files and models are the promoted ones.",
    "outdated": "It was promoted, but the suite, the gate or the evidence has changed. Run `pallye gate` again.",
    "void": "This is not the agent that was promoted. Run `pallye gate` again.",
    "withdrawn": "The promotion is withdrawn, because the agent has since failed a condition. Run `pallye gate`.",
    "none": "Nothing has been promoted in this workspace.",
}


class Verification(Strict):
    """Whether the promotion still holds, and what has changed since."""

    status: Literal["promoted", "outdated", "void", "withdrawn", "none"]
    run: str | None = None
    changed: list[str] = []
    # Changes to code under which the promoted run's recorded replies give the same requests and answers.
    replayed: list[str] = []

    def __str__(self) -> str:
        kept = [f"A replay gives the same requests and answers after {counted(len(self.replayed), 'change')} to code."]
        return "\n  ".join([_SAYS[self.status], *self.changed, *(kept if self.replayed else [])])


def verify_promotion(workspace: Workspace, candidate: Candidate, progress: Progress = SILENT) -> Verification:
    if (promoted := read_promoted(workspace)) is None:
        return Verification(status="none")
    # No model is called here, so a version stands until this machine has seen another.
    versions = {name: each for name, each in promoted.fingerprint.served.items() if name.startswith(VERSION)}
    served = versions | served_by(workspace, candidate.names, since=promoted.at)
    then, files = promoted.fingerprint, fingerprint(workspace, candidate, served)
    now, doubt = identify(workspace, candidate, files, promoted, progress)
    replayed = changes(then.answering, now.answering) if now.same_as else []
    agent, suite = (
        [each for each in changes(then.agent, now.agent) if each not in replayed],
        changes(then.suite, now.suite),
    )
    if agent:
        failed = [f"a replay of the promoted run failed: {doubt}"] if doubt else []
        return Verification(status="void", run=promoted.run, changed=agent + suite + failed)
    unmet = conditions_today(workspace, promoted)
    suite[:0] = (f"{each.name}: {each.detail}" for each in unmet)
    if verdict_of(unmet) == "reject":
        return Verification(status="withdrawn", run=promoted.run, changed=suite, replayed=replayed)
    objections = read_certificates(workspace, candidate, served).objections
    suite += [f"the judge is not certified on {name}: {why}" for name, why in objections.items()]
    return Verification(status="outdated" if suite else "promoted", run=promoted.run, changed=suite, replayed=replayed)


@blocking
def verify(
    *,
    agent: str | None = None,
    model: str | None = None,
    roles: Mapping[str, str] | None = None,
    judge: str | None = None,
    workspace: str | Path | None = None,
    progress: Progress = SILENT,
) -> Verification:
    """Say whether today's files and models are the promoted ones, as `pallye gate --verify` does.

    The status is `promoted`, `outdated` (the suite has changed), `void` (the agent has changed), `withdrawn` (it has
    since failed a condition) or `none`.
    """
    opened = Workspace.open(workspace)
    return verify_promotion(opened, Candidate.choose(opened, model, roles, judge, agent), progress)


class _Run(Protocol):
    report: Path


def compare(
    base: str | Path | _Run,
    new: str | Path | _Run,
    *,
    show_holdout: bool = False,
    report: str | Path | None = None,
    workspace: str | Path | None = None,
) -> Comparison:
    """Compare two runs case by case, as `pallye compare` does. The status is `no_worse`, `worse` or `insufficient`.

    A run is a result of `evaluate` or `gate`, a run's name or folder, a receipt, an Inspect log, or a table.
    A page with both runs' answers is written to `report`, or else in reports/runs/.
    """
    found = Workspace.open(workspace) if workspace else Workspace.around()

    def read(run: str | Path | _Run) -> ComparedRun:
        if not isinstance(run, str | Path) and not hasattr(run, "report"):
            raise InputError(f"{run!r} is not a run, or the name or path of one")
        path = Path(run) if isinstance(run, str | Path) else run.report.parent
        is_named = found and not path.exists() and (found.runs / path).exists()
        return read_run(found.runs / path if found and is_named else path, found)

    rule = found.settings.promotion if found else Thresholds()
    before, after = read(base), read(new)
    comparison = compare_outcomes(before.outcomes, after.outcomes, read_retired(found), rule, show_holdout)
    page = Path(report or (found.runs if found else Path(mkdtemp(prefix="pallye-"))) / f"compare-{run_name()}.html")
    write_text(page, comparison_page(before, after, comparison, show_holdout))
    return comparison.model_copy(update={"report": page.resolve()})


def overrule(escape: str, by: str, reason: str) -> FalseAlarm:
    """Rule an escape a false alarm, for every run in which the same words come up in the same case."""
    workspace = Workspace.open()
    known = (each for past in reversed(read_past_runs(workspace)) for each in past.escapes)
    if (found := next((each for each in known if each.id == escape.strip().lower()), None)) is None:
        raise InputError(f"no run in reports/history/ has an escape with the ID {escape}")
    if not reason.strip():
        raise InputError("--reason: say why it is a false alarm")
    ruling = FalseAlarm(
        case=found.case,
        failure=found.failure,
        claim=found.claim,
        by=person(by),
        reason=reason,
        day=workspace.settings.today(),
    )
    add_false_alarm(workspace, ruling)
    return ruling
