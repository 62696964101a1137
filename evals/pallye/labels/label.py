"""An answer as a rater saw it, and one rater's label on it."""

from typing import Literal

from pydantic import AwareDatetime

from pallye.suite.case import Split
from pallye_agent.contracts.base import Name, Text
from pallye_agent.contracts.facts import Binding
from pallye_agent.judge.input import JudgeInput
from pallye_agent.workspace.files import DataFile, digest
from pallye_agent.workspace.rubric import Rubric
from pallye_agent.workspace.world import WorldState

Origin = Literal["run", "live", "scripted"]
Kind = Literal["human", "model"]
Draw = Literal["random", "targeted"]
Use = Literal["use", "fix", "reject", "unsure"]


class Item(DataFile):
    # A golden case or a conversation. Answers that share one count once.
    case: Text
    origin: Origin
    agent: str = ""
    split: Split | None = None
    campaign: str = ""
    goal: str = ""
    # For a live answer: the world that it was given in.
    stamp: WorldState | None = None
    dimensions: list[Name]
    passed_code: bool = True
    # What the judge of its run gave it.
    graded: dict[Name, int] = {}
    exhibit: JudgeInput
    # Each figure of the answer.
    figures: list[Binding] = []

    @property
    def id(self) -> str:
        return self.exhibit.digest


class Label(DataFile):
    item: Name
    case: Text
    origin: Origin
    rater: Name
    kind: Kind
    draw: Draw
    at: AwareDatetime
    use: Use | None = None
    # None is "cannot tell".
    scores: dict[Name, Literal[1, 2, 3, 4, 5] | None] = {}
    # The hash of the anchors that each score was given on.
    anchors: dict[Name, str] = {}
    reasons: list[Text] = []
    note: str = ""

    @property
    def reason(self) -> str:
        return ", ".join(filter(None, [*self.reasons, self.note]))

    def is_on(self, rubric: Rubric) -> bool:
        """A score outlives any edit to the rubric but one to its anchors."""
        return self.anchors.get(rubric.name) == anchors_of(rubric)

    def score_on(self, rubric: Rubric) -> int | None:
        return self.scores.get(rubric.name) if self.is_on(rubric) else None


def anchors_of(rubric: Rubric) -> str:
    return digest("\n".join(text for _, text in sorted(rubric.anchors.items())))
