"""A campaign on disk: a profile that people edit, and imports and hypothesis cards that are only ever added."""

import calendar
import datetime
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

from filelock import FileLock
from pydantic import PositiveFloat, model_validator

from pallye_agent.contracts.base import Strict, Text
from pallye_agent.contracts.deliverables import Brand, Product
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.evidence import Evidence, Forecast
from pallye_agent.contracts.facts import Span
from pallye_agent.workspace.files import DataFile, digest, private_folder, read_yaml, write_yaml
from pallye_agent.workspace.imports.stored import Import, ImportStep, Vat, distinct_vat_bases, read_imports, read_steps

if TYPE_CHECKING:
    import pandas as pd

    from pallye_agent.workspace.imports.data import CampaignData
    from pallye_agent.workspace.imports.view import View

PROFILE = "campaign.yaml"


class CampaignEvent(Strict):
    date: date
    note: Text
    # Its last day, if it lasted longer than one.
    end: datetime.date | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.end and self.end < self.date:
            raise ValueError("end is before date")
        return self

    @property
    def span(self) -> Span:
        return Span(self.date, self.end or self.date)

    def __str__(self) -> str:
        return f"{self.date}{f'~{self.end}' if self.span.days > 1 else ''} {self.note}"


class Budget(Strict):
    """What may be spent from `start` to `end` or, with neither, in each calendar month."""

    amount: PositiveFloat
    start: date | None = None
    end: date | None = None

    @model_validator(mode="after")
    def _has_a_whole_period(self) -> Self:
        if (self.start is None) != (self.end is None) or (self.start and self.end and self.start > self.end):
            raise ValueError("give both start and end, in that order, or neither")
        return self

    def period(self, day: date) -> Span:
        return Span(self.start, self.end) if self.start and self.end else month_of(day)


def month_of(day: date) -> Span:
    return Span(day.replace(day=1), day.replace(day=calendar.monthrange(day.year, day.month)[1]))


class Profile(DataFile):
    title: Text
    goal: str = ""
    budget: Budget | None = None
    # How the brand speaks, for the writer and the judge.
    tone: str = ""
    product: Product = Product()
    brand: Brand | None = None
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
    def latest_weeks(self) -> dict[date, dict[str, Evidence]]:
        """Where a room keeps the figures that every turn of a day starts with."""
        return {}

    @property
    def brand_folder(self) -> Path:
        """The photo and the logo. No turn reads them, so a frozen world does without."""
        return self.folder / "brand"

    @cached_property
    def imports(self) -> dict[Path, Import]:
        return read_imports(self.folder / "imports")

    @property
    def steps(self) -> list[ImportStep]:
        return read_steps(self.folder / "imports")

    @cached_property
    def data(self) -> "CampaignData":
        # Importing pandas takes a third of a second, and many commands read no rows.
        from pallye_agent.workspace.imports.data import CampaignData
        from pallye_agent.workspace.imports.report import read_report

        if not self.imports:
            raise InputError(f"campaign {self.id} has no data; add some with `pallye import FILE --campaign {self.id}`")
        return CampaignData([read_report(path, entry) for path, entry in self.imports.items()])

    @cached_property
    def view(self) -> "View":
        """The rows by day and by ad, as far as the reports allow, with spend on the one VAT basis that `vat` names."""
        return self.data.view(["ad"], fits=lambda span: False)

    @property
    def rows(self) -> "pd.DataFrame":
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


def campaigns_lock(folder: Path) -> FileLock:
    """The lock that is held for any change to a campaign in this folder."""
    return FileLock(folder / ".lock")


def campaigns_in(folder: Path) -> dict[str, Campaign]:
    return {path.parent.name: Campaign(path.parent) for path in sorted(folder.glob(f"*/{PROFILE}"))}


Outcome = Literal["below", "within", "above", "unknown"]
STATES = {"running": "진행 중", "due": "확인 시점 경과", "recorded": "결과 기록됨", "withdrawn": "철회됨"}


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


class CardCorrection(DataFile):
    """A later word on a card. What it corrects stays on record."""

    kind: Literal["result", "withdrawn", "reinstated"]
    result: CardResult | None = None
    reason: str = ""
    by: str
    on: date


class HypothesisCard(Strict):
    approval: CardApproval
    # As first recorded.
    result: CardResult | None = None
    corrections: list[CardCorrection] = []

    @property
    def id(self) -> str:
        return self.approval.id

    @property
    def latest_result(self) -> CardResult | None:
        return next((each.result for each in reversed(self.corrections) if each.result), self.result)

    @property
    def is_withdrawn(self) -> bool:
        return bool(self.corrections) and self.corrections[-1].kind == "withdrawn"

    def is_due(self, today: date) -> bool:
        return self.state(today) == STATES["due"]

    def state(self, today: date) -> str:
        if self.is_withdrawn:
            return STATES["withdrawn"]
        return STATES["recorded" if self.result else "due" if today > self.approval.forecast.end else "running"]


def read_cards(campaign: Path) -> dict[str, HypothesisCard]:
    cards = []
    for path in (campaign / "cards").glob("k*.yaml"):
        if (approval := read_yaml(CardApproval, path)).id != path.stem:
            raise InputError(f"{path}: this is not what was approved; restore it or remove it")
        result = path.parent / "results" / path.name
        corrections = sorted((path.parent / "corrections" / path.stem).glob("[0-9]*.yaml"))
        cards.append(
            HypothesisCard(
                approval=approval,
                result=read_yaml(CardResult, result) if result.exists() else None,
                corrections=[read_yaml(CardCorrection, each) for each in corrections],
            )
        )
    return {card.id: card for card in sorted(cards, key=lambda card: (card.approval.approved_on, card.id))}


def write_card(campaign: Path, card: HypothesisCard, private: bool = True) -> None:
    """Write a card's approval, result and corrections, never overwriting a file that exists."""
    folder = private_folder(campaign / "cards") if private else campaign / "cards"
    for path, content in (
        (folder / f"{card.id}.yaml", card.approval),
        (folder / "results" / f"{card.id}.yaml", card.result),
        *((folder / "corrections" / card.id / f"{n:04}.yaml", each) for n, each in enumerate(card.corrections, 1)),
    ):
        if content and not path.exists():
            write_yaml(path, content)
