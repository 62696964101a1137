"""Hypothesis cards: what a marketer approved, and what came of it. A card's file is written once."""

from datetime import date
from pathlib import Path
from typing import Literal

from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.evidence import Forecast
from pallye_agent.workspace.files import DataFile, digest, private_folder, read_yaml, write_yaml

Outcome = Literal["below", "within", "above", "unknown"]
STATES = {"running": "진행 중", "due": "확인 시점 경과", "recorded": "결과 기록됨"}


class CardApproval(DataFile):
    action: str
    reason: str
    forecast: Forecast
    # The title and text of each piece of evidence, since IDs mean nothing outside their turn.
    evidence: list[str]
    turn: str
    approved_by: str
    approved_on: date

    @property
    def id(self) -> str:
        """A hash of what was approved, so an edit shows."""
        return "k" + digest(self.model_dump_json(exclude={"approved_by", "approved_on"}, exclude_defaults=True))[:8]


class CardResult(DataFile):
    outcome: Outcome
    actual: float | None
    summary: str
    # The marketer's word on what else happened.
    note: str
    recorded_by: str
    recorded_on: date


class HypothesisCard(Strict):
    approval: CardApproval
    result: CardResult | None = None

    @property
    def id(self) -> str:
        return self.approval.id

    def state(self, today: date) -> str:
        return STATES["recorded" if self.result else "due" if today > self.approval.forecast.end else "running"]


def read_cards(campaign: Path) -> dict[str, HypothesisCard]:
    cards = []
    for path in (campaign / "cards").glob("k*.yaml"):
        if (approval := read_yaml(CardApproval, path)).id != path.stem:
            raise InputError(f"{path}: this is not what was approved; restore it or remove it")
        result = path.parent / "results" / path.name
        cards.append(
            HypothesisCard(approval=approval, result=read_yaml(CardResult, result) if result.exists() else None)
        )
    return {card.id: card for card in sorted(cards, key=lambda card: (card.approval.approved_on, card.id))}


def write_card(campaign: Path, card: HypothesisCard, private: bool = True) -> None:
    """Whatever is there already stands."""
    folder = private_folder(campaign / "cards") if private else campaign / "cards"
    for path, content in (
        (folder / f"{card.id}.yaml", card.approval),
        (folder / "results" / f"{card.id}.yaml", card.result),
    ):
        if content and not path.exists():
            write_yaml(path, content)
