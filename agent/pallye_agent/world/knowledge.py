"""Trend digests and heuristic cards, as files that a person can edit."""

from datetime import date
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from pallye_agent.contracts.base import Metric, Name, Strict, Text
from pallye_agent.contracts.evidence import Staleness
from pallye_agent.errors import InputError
from pallye_agent.workspace.files import DataFile, read_yaml, yaml_files

Stage = Literal["emerging", "rising", "peak", "fatigue", "steady", "unknown"]


class Digest(Strict):
    id: Name
    title: Text
    summary: Text
    how_to_use: Text
    source: Text
    stage: Stage
    collected: date
    expires: date
    # Relative interest by day, if it was measured.
    series: dict[date, float] = {}
    # Why a brand must stay away from it.
    risk: Text | None = None
    sample: bool = False

    def staleness(self, today: date) -> Staleness | None:
        if self.risk:
            return "risky"
        if self.stage == "fatigue":
            return "fatigued"
        return "expired" if self.expires < today else None

    @property
    def searchable(self) -> str:
        return f"{self.summary} {self.how_to_use}"


class Effect(Strict):
    """A relative change: 0.1 is 10% more."""

    metric: Metric
    low: float = Field(gt=-1)
    high: float

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.low > self.high:
            raise ValueError("low is above high")
        return self


class Card(Strict):
    id: Name
    title: Text
    condition: Text
    action: Text
    exception: Text
    source: Text
    effect: Effect | None = None
    sample: bool = False

    @property
    def searchable(self) -> str:
        return f"{self.condition} {self.action} {self.exception}"


Document = Digest | Card


class KnowledgeFile(DataFile):
    digests: list[Digest] = []
    cards: list[Card] = []


def read_knowledge(folder: Path) -> dict[str, Document]:
    documents: dict[str, Document] = {}
    for path in yaml_files(folder):
        content = read_yaml(KnowledgeFile, path)
        found: list[Document] = [*content.digests, *content.cards]
        for document in found:
            if document.id in documents:
                raise InputError(f"{path}: id: {document.id} is used twice")
            documents[document.id] = document
    return documents
