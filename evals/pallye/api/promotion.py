"""Questions about runs that are over: `verify` and `compare`. No model is called."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal, Protocol

from pallye.calibration.scores import open_calibrations
from pallye.promotion.comparison import Comparison, compare_outcomes, read_retired
from pallye.promotion.fingerprint import changes, fingerprint
from pallye.promotion.receipt import read_promoted
from pallye.promotion.run import Outcomes
from pallye.promotion.sources import read_outcomes
from pallye.suite.candidate import Candidate
from pallye_agent.contracts.base import Strict
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.settings import Thresholds

_SAYS = {
    "promoted": "These files and models are the promoted ones.",
    "outdated": "This agent was promoted, but the suite or the judge's card has changed. Run `pallye gate` again.",
    "void": "This is not the agent that was promoted. Run `pallye gate` again.",
    "none": "Nothing has been promoted in this workspace.",
}


class Verification(Strict):
    """Whether the promotion still holds, and what has changed since."""

    status: Literal["promoted", "outdated", "void", "none"]
    run: str | None = None
    changed: list[str] = []

    def __str__(self) -> str:
        return "\n  ".join([_SAYS[self.status], *self.changed])


def verify_promotion(workspace: Workspace, candidate: Candidate) -> Verification:
    if (promoted := read_promoted(workspace)) is None:
        return Verification(status="none")
    then, now = promoted.fingerprint, fingerprint(workspace, candidate)
    agent, suite = changes(then.agent, now.agent), changes(then.suite, now.suite)
    if not agent:
        cards = (
            (name, each.card())
            for name, each in open_calibrations(workspace, candidate.judge).items()
            if name in promoted.cards
        )
        suite += [
            f"the judge is not certified on {name}: {card.detail}" for name, card in cards if card.status != "certified"
        ]
    return Verification(
        status="void" if agent else "outdated" if suite else "promoted", run=promoted.run, changed=agent + suite
    )


def verify(
    *,
    agent: str | None = None,
    model: str | None = None,
    roles: Mapping[str, str] | None = None,
    judge: str | None = None,
    workspace: str | Path | None = None,
) -> Verification:
    """Say whether today's files and models are the promoted ones, as `pallye gate --verify` does.

    The status is `promoted`, `outdated` (the suite has changed), `void` (the agent has changed) or `none`.
    """
    opened = Workspace.open(workspace)
    return verify_promotion(opened, Candidate.choose(opened, model, roles, judge, agent))


class _Run(Protocol):
    report: Path


def compare(
    base: str | Path | _Run, new: str | Path | _Run, *, show_holdout: bool = False, workspace: str | Path | None = None
) -> Comparison:
    """Compare two runs case by case, as `pallye compare` does. The status is `no_worse`, `worse` or `insufficient`.

    A run is a result of `evaluate` or `gate`, a run's name or folder, a receipt, an Inspect log, or a table.
    """
    found = Workspace.open(workspace) if workspace else Workspace.around()

    def outcomes(run: str | Path | _Run) -> Outcomes:
        path = Path(run) if isinstance(run, str | Path) else run.report.parent
        is_named = found and not path.exists() and (found.runs / path).exists()
        return read_outcomes(found.runs / path if found and is_named else path)

    rule = found.settings.promotion if found else Thresholds()
    return compare_outcomes(outcomes(base), outcomes(new), read_retired(found), rule, show_holdout)
