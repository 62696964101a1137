"""A campaign on disk: a profile that people edit, and imports and hypothesis cards that are only ever added."""

from collections.abc import Collection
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

Vat = Literal["included", "excluded", "unknown"]
VAT_FACTOR = 1.1
NAMES = ["campaign", "group", "ad"]
AMOUNTS = ["spend", "impressions", "clicks", "conversions", "revenue", "reach"]
COLUMNS = ["start", "end", *NAMES, *AMOUNTS]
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


class Import(DataFile):
    """Describes the rows in the CSV file of the same name, and is written after them."""

    source: Text
    currency: Text
    vat: Vat
    start: date
    end: date
    digest: Text


def superseded(earlier: pd.DataFrame, entry: Import, rows: pd.DataFrame) -> "pd.Series[bool]":
    """Mask the earlier rows that an import replaces: same source, days and, if both name them, campaigns."""
    overlap = (earlier["end"] >= pd.Timestamp(entry.start)) & (earlier["start"] <= pd.Timestamp(entry.end))
    names = set(rows["campaign"])
    same_campaign = earlier["campaign"].isin(names | {""}) | (names == {""})
    return (earlier["source"] == entry.source) & overlap & same_campaign


def vat_bases(entries: Collection[Import]) -> list[Vat]:
    """Each import's VAT basis. Stating it once for a source settles that source's other imports."""
    stated = {entry.source: entry.vat for entry in entries if entry.vat != "unknown"}
    return [stated.get(entry.source, "unknown") if entry.vat == "unknown" else entry.vat for entry in entries]


def _read_rows(path: Path) -> pd.DataFrame:
    try:
        rows = pd.read_csv(
            path,
            dtype=dict.fromkeys(NAMES, "str") | dict.fromkeys(AMOUNTS, "float64"),
            keep_default_na=False,
            na_values={name: [""] for name in AMOUNTS},
        )[COLUMNS]
        return rows.assign(start=pd.to_datetime(rows["start"]), end=pd.to_datetime(rows["end"]))
    except (OSError, ValueError, KeyError) as error:
        raise InputError(f"{path}: unreadable campaign rows: {error}") from error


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
        return {path: read_yaml(Import, path) for path in sorted((self.folder / "imports").glob("[0-9]" * 4 + ".yaml"))}

    @cached_property
    def rows(self) -> pd.DataFrame:
        """The current rows, with spend on the one VAT basis that `vat` names. `billed` keeps it with VAT."""
        current: list[pd.DataFrame] = []
        for (path, entry), vat in zip(self.imports.items(), vat_bases(self.imports.values()), strict=True):
            rows = _read_rows(path.with_suffix(".csv")).assign(source=entry.source)
            rows["billed"] = rows["spend"] if vat == "included" else float("nan")
            if vat == "included" and self.vat == "excluded":
                rows["spend"] /= VAT_FACTOR
            current = [earlier[~superseded(earlier, entry, rows)] for earlier in current] + [rows]
        if not current:
            raise InputError(f"campaign {self.id} has no data; add some with `pallye import FILE --campaign {self.id}`")
        # As categories, names are compared and grouped as integers.
        return pd.concat(current, ignore_index=True).astype(dict.fromkeys([*NAMES, "source"], "category"))

    @cached_property
    def names(self) -> list[str]:
        """The names of the campaign's ads and keywords, the largest spend first."""
        spend = self.rows[self.rows["ad"] != ""].groupby("ad")["spend"].sum()
        return list(spend.sort_values(ascending=False).index)

    @property
    def currency(self) -> str:
        return next(iter(self.imports.values())).currency

    @property
    def mixes_vat(self) -> bool:
        return len(set(vat_bases(self.imports.values()))) > 1

    @property
    def vat(self) -> Vat:
        return "excluded" if self.mixes_vat else vat_bases(self.imports.values())[0]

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
