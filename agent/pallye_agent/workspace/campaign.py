"""A campaign on disk: a profile that people edit, and imports and hypothesis cards that are only ever added."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Literal

import pandas as pd

from pallye_agent.contracts.base import Strict, Text
from pallye_agent.contracts.deliverables import Product
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.evidence import Forecast
from pallye_agent.workspace.files import DataFile, digest, private_folder, read_yaml, write_yaml
from pallye_agent.workspace.imports.data import CampaignData
from pallye_agent.workspace.imports.stored import Import, Vat, distinct_vat_bases, read_imports, read_report
from pallye_agent.workspace.imports.view import View

PROFILE = "campaign.yaml"


class CampaignEvent(Strict):
    date: date
    note: Text


class Profile(DataFile):
    title: Text
    goal: str = ""
    # How the brand speaks, for the writer and the judge.
    tone: str = ""
    product: Product = Product()
    events: list[CampaignEvent] = []
    sample: bool = False


@dataclass(frozen=True)
class Campaign:
    folder: Path

    @property
    def id(self) -> str:
        return self.folder.name

    @cached_property
    def profile(self) -> Profile:
        return read_yaml(Profile, self.folder / PROFILE)

    @cached_property
    def imports(self) -> dict[Path, Import]:
        return read_imports(self.folder / "imports")

    @cached_property
    def data(self) -> CampaignData:
        if not self.imports:
            raise InputError(f"campaign {self.id} has no data; add some with `pallye import FILE --campaign {self.id}`")
        return CampaignData([read_report(path, entry) for path, entry in self.imports.items()])

    @cached_property
    def view(self) -> View:
        """The rows by day and by ad, as far as the reports allow, with spend on the one VAT basis that `vat` names."""
        return self.data.view(["ad"], fits=lambda span: False)

    @property
    def rows(self) -> pd.DataFrame:
        return self.view.frame

    @cached_property
    def names(self) -> list[str]:
        """The names of the campaign's ads and keywords, the largest spend first."""
        spend = self.rows.groupby("ad")["spend"].sum().drop("", errors="ignore")
        return list(spend.sort_values(ascending=False).index)

    @property
    def currency(self) -> str:
        return next(iter(self.imports.values())).currency

    @property
    def mixes_vat(self) -> bool:
        return len(distinct_vat_bases(self.imports.values())) > 1

    @property
    def vat(self) -> Vat:
        return "excluded" if self.mixes_vat else min(distinct_vat_bases(self.imports.values()), default="unknown")

    @cached_property
    def first_day(self) -> date:
        return date.fromordinal(self.rows["start"].min().toordinal())

    @cached_property
    def last_day(self) -> date:
        return date.fromordinal(self.rows["end"].max().toordinal())


def campaigns_in(folder: Path) -> dict[str, Campaign]:
    return {path.parent.name: Campaign(path.parent) for path in sorted(folder.glob(f"*/{PROFILE}"))}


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
    """Write a card's approval and its result, never overwriting a file that exists."""
    folder = private_folder(campaign / "cards") if private else campaign / "cards"
    for path, content in (
        (folder / f"{card.id}.yaml", card.approval),
        (folder / "results" / f"{card.id}.yaml", card.result),
    ):
        if content and not path.exists():
            write_yaml(path, content)
