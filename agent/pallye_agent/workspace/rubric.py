"""The schema of a rubric file, which defines one dimension of quality."""

from collections.abc import Mapping
from typing import Literal, Self

from pydantic import Field, PositiveInt, model_validator

from pallye_agent.contracts.base import Name, Strict, Text
from pallye_agent.contracts.deliverables import DeliverableKind
from pallye_agent.workspace.files import DataFile

SCORES = (1, 2, 3, 4, 5)
# What code can find in an answer.
Content = Literal["figure", "period", "document", "advice", "deliverable", "question"]


class Criterion(Strict):
    by: Literal["code", "judge", "human"]
    text: Text
    # For a criterion graded by code: a catalog entry, "expectations", or one of a deck's checks.
    check: Name | None = None
    # The threshold of a deck's check.
    limit: float | None = None

    @model_validator(mode="after")
    def _code_names_its_check(self) -> Self:
        if (self.by == "code") != (self.check is not None):
            raise ValueError("check: is required when `by` is code, and allowed only then")
        return self


class GradedExample(Strict):
    """A passage of a labelled answer, with the score that people gave the answer."""

    # No answer to this case certifies a judge that is shown the example.
    case: Text
    question: Text
    quote: Text
    score: Literal[1, 2, 3, 4, 5]
    why: Text


class Rubric(DataFile):
    name: Name
    version: PositiveInt
    title: Text
    persona: Text
    question: Text
    anchors: dict[int, Text]
    pass_mark: int = Field(ge=2, le=5)
    criteria: list[Criterion] = Field(min_length=1)
    # A rubric for copy, a deck or memory guards those as they are written, and is no condition of promotion.
    applies_to: Literal["answer", "copy", "deck", "memory"] = "answer"
    # What it also grades during the turn, before the user sees it.
    inline: list[Literal["hypothesis", "deliverable", DeliverableKind]] = []
    # For the judge alone: how people have applied the anchors.
    guidelines: list[Text] = []
    examples: list[GradedExample] = []
    # Raters are asked about an answer whose case names this rubric, or that has one of these. Empty is every answer.
    asked_of: list[Content] = []
    # Hashes of wordings of the anchors that the author holds to be one scale.
    same_scale: list[Text] = []

    @model_validator(mode="after")
    def _anchors_every_score(self) -> Self:
        if tuple(sorted(self.anchors)) != SCORES:
            raise ValueError("anchors: needs exactly one for each score from 1 to 5")
        return self

    def passes(self, score: float) -> bool:
        return reaches(score, self.pass_mark)


def reaches(score: float, pass_mark: int) -> bool:
    """Whether a score passes. A mean of several passes if it rounds up to the mark, and halves go down."""
    return score > pass_mark - 0.5


def for_deliverable(rubrics: Mapping[str, Rubric], kind: DeliverableKind) -> dict[str, Rubric]:
    return {name: rubric for name, rubric in rubrics.items() if {"deliverable", kind}.intersection(rubric.inline)}


def for_answers(rubrics: Mapping[str, Rubric]) -> dict[str, Rubric]:
    return {name: rubric for name, rubric in rubrics.items() if rubric.applies_to == "answer"}
