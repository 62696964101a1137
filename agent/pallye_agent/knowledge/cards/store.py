"""Adding, editing and retiring heuristic cards. Whatever a change replaces is kept in the card's history."""

from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Literal

from filelock import FileLock
from pydantic import AwareDatetime

from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.text import squeezed
from pallye_agent.workspace.files import append_lines, read_lines, read_yaml
from pallye_agent.workspace.knowledge import HeuristicCard, KnowledgeFile, read_knowledge, save_card

Added = Literal["added", "replaced", "unchanged"]


class CardVersion(Strict):
    """A card as it was until somebody changed it."""

    until: AwareDatetime
    by: str
    change: Literal["edited", "retired"]
    card: HeuristicCard


class CardExists(InputError):
    """Another card has the same condition and action."""

    def __init__(self, card: HeuristicCard) -> None:
        super().__init__(f"{card.id} has the same condition and action", "같은 상황과 행동의 경험칙이 이미 있습니다.")
        self.card = card


def _gist(card: HeuristicCard) -> tuple[str, str]:
    return squeezed(card.condition), squeezed(card.action)


@dataclass(frozen=True)
class CardStore:
    # The workspace's knowledge/.
    folder: Path

    def _file(self, name: str) -> Path:
        return self.folder / "cards" / f"{name}.yaml"

    def _histories(self) -> dict[str, Path]:
        return {path.stem: path for path in sorted(self.folder.glob("cards/history/*.jsonl"))}

    def _lock(self) -> FileLock:
        return FileLock(self.folder / "cards" / ".lock")

    def cards(self) -> dict[str, HeuristicCard]:
        return {name: each for name, each in read_knowledge(self.folder).items() if isinstance(each, HeuristicCard)}

    def history(self, name: str) -> list[CardVersion]:
        """A card's earlier versions, the oldest first."""
        return read_lines(CardVersion, path) if (path := self._histories().get(name)) else []

    def retired(self) -> dict[str, HeuristicCard]:
        current = self.cards()
        gone = (self.history(name) for name in self._histories() if name not in current)
        return {versions[-1].card.id: versions[-1].card for versions in gone if versions}

    def has_own_file(self, name: str) -> bool:
        return self._file(name).exists()

    def find(self, name: str) -> HeuristicCard:
        if (card := self.cards().get(name)) is None:
            raise InputError(f"no card {name!r} is in use; see `pallye cards list`", "없는 경험칙입니다.")
        return card

    def _keep(self, card: HeuristicCard, by: str, change: Literal["edited", "retired"]) -> None:
        # Rewriting a file that holds more than this card would lose its comments, or the rest of it.
        if not self.has_own_file(card.id) or read_yaml(KnowledgeFile, self._file(card.id)) != KnowledgeFile(
            format=1, cards=[card]
        ):
            raise InputError(
                f"{card.id} is not alone in a file of knowledge/cards/; edit the file that holds it",
                "여러 경험칙이 든 파일에 있는 것이라 여기서는 고칠 수 없습니다. 담당자에게 알려 주세요.",
            )
        version = CardVersion(until=datetime.now(UTC), by=by, change=change, card=card)
        append_lines(self.folder / "cards" / "history" / f"{card.id}.jsonl", [version.model_dump_json()])

    def add(self, cards: list[HeuristicCard], by: str, replace: bool) -> list[tuple[HeuristicCard, Added]]:
        """Save new cards. One with another's condition and action raises CardExists, unless it may `replace` it."""
        done: list[tuple[HeuristicCard, Added]] = []
        with self._lock():
            current = self.cards()
            by_gist, taken = {_gist(card): card for card in current.values()}, {*current, *self._histories()}
            for card in cards:
                old = by_gist.get(_gist(card))
                names = (f"{card.id}-{number}" if number > 1 else card.id for number in count(1))
                card = card.model_copy(update={"id": old.id if old else next(n for n in names if n not in taken)})
                if old and old != card:
                    if not replace:
                        raise CardExists(old)
                    self._keep(old, by, "edited")
                if old != card:
                    save_card(self.folder, card)
                by_gist[_gist(card)] = card
                taken.add(card.id)
                done.append((card, "unchanged" if old == card else "replaced" if old else "added"))
        return done

    def edit(self, before: HeuristicCard, after: HeuristicCard, by: str) -> bool:
        """Save `after`. Returns False, with nothing written, if the card has changed since `before` was read."""
        with self._lock():
            if self.find(before.id) != before:
                return False
            if after != before:
                self._keep(before, by, "edited")
                save_card(self.folder, after)
        return True

    def retire(self, name: str, by: str) -> HeuristicCard:
        """Take a card out of the search. `restore` brings it back."""
        with self._lock():
            self._keep(card := self.find(name), by, "retired")
            self._file(name).unlink()
        return card

    def restore(self, name: str) -> HeuristicCard:
        with self._lock():
            if (card := self.retired().get(name)) is None:
                raise InputError(f"no card {name!r} is retired", "그만 쓴 경험칙이 아닙니다.")
            save_card(self.folder, card)
        return card
