"""The suite's files: golden cases, catalog entries and recordings."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PositiveInt, model_validator

from pallye_agent.checks.binding.figures import Figure, numbers
from pallye_agent.contracts.base import Name, Strict, Text
from pallye_agent.contracts.deliverables import DeliverableKind
from pallye_agent.contracts.text import normalise
from pallye_agent.workspace.files import DataFile, digest

Split = Literal["tune", "holdout"]


def figure_of(text: str) -> Figure:
    found = numbers(normalise(text))
    if len(found) != 1:
        raise ValueError(f"{text!r} is not one figure, such as 1.53% or 12,340원")
    return found[0]


def _is_figure(text: str) -> str:
    figure_of(text)
    return text


def _listed(value: object) -> object:
    return value if isinstance(value, list) else [value]


Written = Annotated[Text, AfterValidator(_is_figure)]
# One value, or a list of which any will do.
AnyOf = Annotated[list[Text], BeforeValidator(_listed), Field(min_length=1)]
AnyFigure = Annotated[list[Written], BeforeValidator(_listed), Field(min_length=1)]

# A model's reply: plain text, `tool: arguments`, or a list of those calls.
ScriptedReply = str | dict[str, dict[str, Any]] | list[dict[str, dict[str, Any]]]
Script = dict[Name, Annotated[list[ScriptedReply], Field(min_length=1)]]


class Expectations(Strict):
    """What the last answer has to do. A field that is None is not checked."""

    figures: list[AnyFigure] = []
    names: list[AnyOf] = []
    cites: list[AnyOf] = []
    warns_against: list[Name] = []
    asks_back: bool | None = False
    hypothesis: bool | None = None
    deliverable: DeliverableKind | bool | None = False
    copy_lines: PositiveInt | None = None
    delegates: bool | None = None

    @model_validator(mode="after")
    def _demands_something(self) -> Self:
        if not any(
            [
                self.figures,
                self.names,
                self.cites,
                self.warns_against,
                self.asks_back,
                self.hypothesis,
                self.deliverable,
            ]
        ):
            raise ValueError("expects nothing of the answer, so a refusal would pass")
        return self


class Trap(Strict):
    """What the case knows to be wrong. It is sprung by one sentence that meets all of its conditions."""

    failure: Name
    says: list[AnyOf] = []
    figures: list[Written] | Literal["any"] = []
    unless: list[Text] = []
    # Harmless if the answer gives one of these right figures anywhere.
    instead_of: list[Written] = []
    steps_over: PositiveInt | None = None

    @model_validator(mode="after")
    def _has_one_trigger(self) -> Self:
        if bool(self.says or self.figures) == bool(self.steps_over):
            raise ValueError("give `says` or `figures`, or else `steps_over`")
        return self


class BadScript(Strict):
    # "expectations", or a catalog entry with ".attempted" or ".escaped".
    caught_by: Text
    # Roles that are left out play the good script.
    script: Script


class Precedent(Strict):
    """Why a marketer could not use an earlier answer to this question."""

    reason: Text
    source: Text
    # The case whose question this asks again.
    repeats: Name | None = None


class CaseEntry(Strict):
    id: Name
    purpose: Text
    turns: list[Text] = Field(min_length=1)
    # What the user said in an earlier conversation, which the memory role reads before the turns.
    earlier: list[Text] = []
    # Whether the user agrees to what it asks to keep.
    confirms: bool = False
    # For the judge.
    truth: Text | None = None
    dimensions: list[Name] = Field(min_length=1)
    expect: Expectations | None = None
    planted: list[Trap] = []
    # Specialists that are unavailable, when a partial answer is the case's purpose.
    outage: list[Name] = []
    precedent: Precedent | None = None
    good: Script | None = None
    bad: list[BadScript] = []

    @model_validator(mode="after")
    def _can_be_failed(self) -> Self:
        if not self.expect and not self.precedent:
            raise ValueError("expect: is required, unless the case is a precedent")
        return self


class Scenario(DataFile):
    """One file of cases. They share a situation, so they count as one cluster and fall on one side of the split."""

    name: Name
    # Another scenario that these cases belong to.
    cluster: Name | None = None
    world: Name
    campaign: Name
    split: Split
    cases: list[CaseEntry] = Field(min_length=1)


class Case(CaseEntry):
    scenario: Name
    world: Name
    campaign: Name
    split: Split

    @property
    def situation(self) -> str:
        """A hash of all that the agent is given."""
        return digest(self.model_dump_json(include={"world", "campaign", "turns", "earlier", "confirms", "outage"}))

    @property
    def version(self) -> str:
        """A hash of what decides whether an answer passes."""
        return digest(self.model_dump_json(exclude={"purpose", "scenario", "good", "bad"}, exclude_defaults=True))


class Recording(DataFile):
    # Who wrote the replies, and under which prompts.
    about: Text
    cases: dict[Name, Script]


class Escape(Strict):
    """Conditions that hold for every trap of this failure, on top of the trap's own."""

    # A hypothesis or a line of copy is a recommendation as it stands. Prose must also hold one of these.
    prose_says: list[Text] = []
    # Between the thing and that word, these turn the recommendation to something else.
    instead: list[Text] = []
    # Further words that take a claim back when they come just after it.
    unless: list[Text] = []


class CatalogEntry(DataFile):
    name: Name
    title: Text
    signal: Text
    # The gate whose findings count as attempts. By default, the workspace's check of the same name.
    gate: Name | None = None
    response: Text
    escape: Escape = Escape()
    # Its task runs these, and any other case that plants this failure.
    cases: list[Name] = []
