"""All that the agent can see from one campaign's room, and the memory files among it."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Protocol

from filelock import FileLock

from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.memory import LayerName, Memory, MemoryLayer
from pallye_agent.workspace.campaign import PROFILE, Campaign, HypothesisCard, Profile, campaigns_in, read_cards
from pallye_agent.workspace.files import private_folder, read_text, write_text
from pallye_agent.workspace.knowledge import Document, Shelf, read_knowledge


def memory_lock(root: Path) -> FileLock:
    return FileLock(private_folder(root / "memory") / ".lock")


@dataclass(frozen=True)
class MemoryFile:
    """One memory file and its earlier versions. `root` is a workspace or a frozen world."""

    root: Path
    layer: LayerName
    owner: str

    @property
    def path(self) -> Path:
        return self.root / "memory" / f"{self.layer}s" / f"{self.owner}.md"

    def read(self) -> MemoryLayer:
        return MemoryLayer(read_text(self.path).replace("\r\n", "\n") if self.path.exists() else "")

    @property
    def versions(self) -> dict[int, Path]:
        return {int(path.stem): path for path in sorted(self.path.with_suffix(".history").glob("[0-9]*.md"))}

    def replace(self, before: MemoryLayer, after: MemoryLayer) -> bool:
        """Write `after`. Returns False, with nothing written, if the file has changed since `before` was read."""
        with memory_lock(self.root):
            if self.read() != before:
                return False
            if before != after:
                if before.markdown:
                    number = max(self.versions, default=0) + 1
                    write_text(self.path.with_suffix(".history") / f"{number:05}.md", before.markdown)
                write_text(self.path, after.markdown)
        return True


def memory_files(root: Path, user: str, campaign: str) -> dict[LayerName, MemoryFile]:
    return {"user": MemoryFile(root, "user", user), "campaign": MemoryFile(root, "campaign", campaign)}


def read_memory(root: Path, user: str, campaign: str) -> Memory:
    return Memory(**{name: file.read().markdown for name, file in memory_files(root, user, campaign).items()})


# Whose memory a frozen world holds.
FROZEN_USER = "marketer"


class Index(Protocol):
    remote: bool

    def search(self, query: str, shelf: Shelf, limit: int) -> list[str]:
        """Return the IDs of the matching documents, best first."""


class WorldState(Strict):
    """What is needed to rebuild a live world. Imports are never rewritten, so only their hashes are kept."""

    today: date
    campaign: str
    profile: Profile
    imports: dict[str, str]
    memory: Memory = Memory()
    cards: list[HypothesisCard] = []


@dataclass(frozen=True)
class World:
    # The workspace or the frozen world. A workspace's own tools can keep their data in it.
    root: Path
    today: date
    campaign: Campaign
    knowledge: dict[str, Document]
    index: Index
    memory: Memory
    cards: dict[str, HypothesisCard]

    @property
    def stamp(self) -> WorldState:
        imports = {path.stem: entry.digest for path, entry in self.campaign.imports.items()}
        return WorldState(
            today=self.today,
            campaign=self.campaign.id,
            profile=self.campaign.profile,
            imports=imports,
            memory=self.memory,
            cards=list(self.cards.values()),
        )


def find_campaign(folder: Path, campaign_id: str) -> Campaign:
    # The name is looked up in the listing, so that no path and no other spelling gets through.
    is_listed = folder.is_dir() and campaign_id in os.listdir(folder)  # noqa: PTH208
    if not (is_listed and (folder / campaign_id / PROFILE).exists()):
        others = ", ".join(campaigns_in(folder)) or "none"
        raise InputError(f"no campaign {campaign_id!r} in {folder}; there is: {others}", "없는 캠페인입니다.")
    return Campaign(folder / campaign_id)


def open_world(root: Path, campaign_id: str, today: date, open_index: Callable[[Iterable[Document]], Index]) -> World:
    """Load a campaign's world from `root`, a workspace or a frozen world: both hold campaigns/ and knowledge/."""
    campaign = find_campaign(root / "campaigns", campaign_id)
    # Read now, so that a bad file is an input error and not a failure in the middle of a turn.
    _ = campaign.profile, campaign.rows
    knowledge = {
        name: document
        for name, document in read_knowledge(root / "knowledge").items()
        if getattr(document, "collected", today) <= today
    }
    memory, cards = read_memory(root, FROZEN_USER, campaign_id), read_cards(campaign.folder)
    return World(root, today, campaign, knowledge, open_index(knowledge.values()), memory, cards)
