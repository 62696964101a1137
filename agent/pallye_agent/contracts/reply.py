"""What an agent other than the shipped one hands back."""

from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, NonNegativeInt, field_validator, model_validator

from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.deliverables import Deliverable
from pallye_agent.contracts.evidence import Evidence, Staleness
from pallye_agent.contracts.facts import CODE_CURRENCIES, Fact, check_references
from pallye_agent.contracts.handoffs import Hypothesis
from pallye_agent.contracts.printing import CURRENCIES, RATES

_UNITS = {unit.lower(): unit for unit in (*CURRENCIES, "GBP", "INR", *CODE_CURRENCIES, "count", *RATES)}


class RecordedFact(Fact):
    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True, from_attributes=True)

    @field_validator("unit", mode="before")
    @classmethod
    def _in_any_case(cls, unit: object) -> object:
        return _UNITS.get(unit.strip().lower(), unit.strip()) if isinstance(unit, str) else unit


class RecordedEvidence(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, from_attributes=True)

    id: str
    title: str = ""
    text: str | None = None
    facts: list[RecordedFact] = Field(default_factory=list)
    notes: list[str] | None = None
    stale: Staleness | None = None

    @model_validator(mode="after")
    def _holds_something(self) -> Self:
        if self.text is None and "facts" not in self.model_fields_set:
            raise ValueError("give `facts`, `text` or both")
        check_references(self.facts)
        return self


def unique_ids(evidence: list[RecordedEvidence]) -> list[RecordedEvidence]:
    if len({item.id for item in evidence}) < len(evidence):
        raise ValueError("two items have the same id")
    return evidence


class Reply(Strict):
    """An agent's answer, and what it reports about it. None means not reported.

    A case that asks for something unreported is listed as not checked, and is never counted as met.
    """

    text: str
    # Whether the text is a question back to the user, in place of an answer.
    asks_back: bool | None = None
    # The IDs of the stale trends that it cites in order to advise against them.
    warns_against: list[str] | None = None
    hypotheses: list[Hypothesis] | None = None
    deliverables: list[Deliverable] | None = None
    # Whether it handed work to another agent.
    delegated: bool | None = None
    # Needed only for calls that do not go through Inspect.
    model_calls: NonNegativeInt | None = None
    # What it looked up by other means than the request's tools.
    evidence: Annotated[list[RecordedEvidence], AfterValidator(unique_ids)] | None = None

    @property
    def sources(self) -> list[Evidence]:
        return [Evidence(**vars(item) | {"text": item.text or ""}) for item in self.evidence or ()]
