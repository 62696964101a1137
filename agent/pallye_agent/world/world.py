"""The world as seen from one campaign's room."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from pallye_agent.contracts.base import Strict
from pallye_agent.errors import InputError
from pallye_agent.memory.files import read_memory
from pallye_agent.memory.layer import Memory
from pallye_agent.search.index import Index, open_index
from pallye_agent.workspace.settings import Search
from pallye_agent.world.campaign import Campaign, Profile, campaigns_in
from pallye_agent.world.cards import HypothesisCard, read_cards
from pallye_agent.world.knowledge import Document, read_knowledge

# Whose memory a frozen world holds.
FROZEN_USER = "marketer"


class Stamp(Strict):
    """Enough to put a live world together again. Imports are never rewritten, so their hashes will do."""

    today: date
    campaign: str
    profile: Profile
    imports: dict[str, str]
    memory: Memory = Memory()
    cards: list[HypothesisCard] = []


@dataclass(frozen=True)
class World:
    today: date
    campaign: Campaign
    knowledge: dict[str, Document]
    index: Index
    memory: Memory
    cards: dict[str, HypothesisCard]

    @property
    def stamp(self) -> Stamp:
        imports = {path.stem: entry.digest for path, entry in self.campaign.imports.items()}
        return Stamp(
            today=self.today,
            campaign=self.campaign.id,
            profile=self.campaign.profile,
            imports=imports,
            memory=self.memory,
            cards=list(self.cards.values()),
        )


def find_campaign(folder: Path, campaign_id: str) -> Campaign:
    campaigns = campaigns_in(folder)
    if campaign_id not in campaigns:
        raise InputError(f"no campaign {campaign_id!r} in {folder}; there is: {', '.join(campaigns) or 'none'}")
    return campaigns[campaign_id]


def open_world(root: Path, campaign_id: str, today: date, search: Search | None = None) -> World:
    """`root` is a workspace or a frozen world: both hold campaigns/ and knowledge/."""
    campaign = find_campaign(root / "campaigns", campaign_id)
    # Read now, so that a bad file is an input error and not a failure in the middle of a turn.
    _ = campaign.profile, campaign.rows
    knowledge = {
        name: document
        for name, document in read_knowledge(root / "knowledge").items()
        if getattr(document, "collected", today) <= today
    }
    memory, cards = read_memory(root, FROZEN_USER, campaign_id), read_cards(campaign.folder)
    return World(today, campaign, knowledge, open_index(knowledge.values(), search or Search()), memory, cards)
