"""Trend digests and heuristic cards, as files that a person can edit."""

from datetime import date
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from pallye_agent.contracts.base import Metric, Name, Strict, Text
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.evidence import Staleness
from pallye_agent.workspace.files import DataFile, digest, read_yaml, write_yaml, yaml_files

Stage = Literal["emerging", "rising", "peak", "fatigue", "steady", "unknown"]


class Clearance(Strict):
    by: Text
    on: date
    why: Text
    # The flag that it lifted.
    flag: str | None = None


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
    origin: Text | None = None
    # Nobody has established where it came from.
    unreviewed: bool = False
    cleared: Clearance | None = None
    # The search terms whose series belong to it.
    terms: list[Text] = []
    # Other words that a marketer would look for it by.
    keywords: list[Text] = []
    # A hash of the files that it was written from, and those that could not be read.
    inputs: str | None = None
    unread: dict[str, str] = {}
    sample: bool = False

    def staleness(self, today: date) -> Staleness | None:
        if self.risk:
            return "risky"
        if self.stage == "fatigue":
            return "fatigued"
        return "expired" if self.expires < today else "unreviewed" if self.unreviewed else None

    @property
    def searchable(self) -> str:
        return " ".join([self.summary, self.how_to_use, *self.terms, *self.keywords])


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


class HeuristicCard(Strict):
    id: Name
    title: Text
    condition: Text
    action: Text
    exception: Text
    source: Text
    keywords: list[Text] = []
    written: date | None = None
    effect: Effect | None = None
    sample: bool = False

    @property
    def searchable(self) -> str:
        return " ".join([self.condition, self.action, self.exception, *self.keywords])


Document = Digest | HeuristicCard


class KnowledgeFile(DataFile):
    digests: list[Digest] = []
    cards: list[HeuristicCard] = []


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


def new_card(fields: dict[str, Any]) -> HeuristicCard:
    """Build a card from fields with comma-separated keywords. The same condition and action give the same ID."""
    fields = fields | {"keywords": [word for word in fields.get("keywords", "").split(",") if word.strip()]}
    name = digest(" ".join(f"{fields['condition']} {fields['action']}".split()))[:8]
    return HeuristicCard.model_validate(
        fields | {"id": f"card-{name}", "title": fields.get("title") or fields["condition"][:30]}
    )


def save_card(folder: Path, card: HeuristicCard) -> None:
    write_yaml(folder / "cards" / f"{card.id}.yaml", KnowledgeFile(format=1, cards=[card]), brief=True)


Shelf = Literal["trends", "cards"]
