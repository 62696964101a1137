"""Whether today's files and models are the promoted ones. No model is called."""

from typing import Literal

from pallye.calibration.scores import open_calibrations
from pallye.promotion.fingerprint import changes, fingerprint
from pallye.promotion.receipt import read_promoted
from pallye.suite.candidate import Candidate
from pallye_agent.contracts.base import Strict
from pallye_agent.workspace.layout import Workspace

_SAYS = {
    "promoted": "These files and models are the promoted ones.",
    "outdated": "This agent was promoted, but the suite or the judge's card has changed. Run `pallye gate` again.",
    "void": "This is not the agent that was promoted. Run `pallye gate` again.",
    "none": "Nothing has been promoted in this workspace.",
}


class Verification(Strict):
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
