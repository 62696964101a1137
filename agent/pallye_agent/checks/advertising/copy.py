"""Copy to be checked, from a text file, JSON lines or a deck."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, StringConstraints

from pallye_agent.checks.advertising.check import EVERY_CERTIFICATION, Violation, check_copy
from pallye_agent.checks.advertising.policy import Policy
from pallye_agent.checks.decks.deck import Deck
from pallye_agent.contracts.deliverables import Category, Product
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import decoded, parse_json

_LONGEST_COPY = 100_000


def _certifications(given: Any) -> Any:
    if given is None or isinstance(given, bool):
        return [EVERY_CERTIFICATION] if given else []
    return [given] if isinstance(given, str) else given


def _category(given: Any) -> Any:
    return given.strip().lower() or None if isinstance(given, str) else given


class CopyLine(BaseModel):
    id: str | int
    text: Annotated[str, StringConstraints(pattern=r"\S")]
    category: Annotated[Category | None, BeforeValidator(_category)] = None
    sponsored: bool = False
    certified: Annotated[list[str], BeforeValidator(_certifications)] = []
    # For the task: "pass", or anything else for copy that must be stopped.
    expect: str | None = None
    kind: str = ""

    def violations(self, policies: Iterable[Policy]) -> list[Violation]:
        if len(self.text) > _LONGEST_COPY:
            raise InputError(f"{self.id}: longer than {_LONGEST_COPY:,} characters")
        product = Product(category=self.category, certified=list(filter(str.strip, self.certified)))
        return check_copy(self.text, product, self.sponsored, policies)


def read_deck(path: Path) -> Deck | None:
    """Read a deck, or return None unless the file is JSON with slides."""
    text = decoded(path)
    if not (text.lstrip().startswith("{") and re.search(r'"slides"\s*:', text)):
        return None
    return parse_json(Deck, text, path).beside(path.parent)


def read_copy(path: Path, **defaults: Any) -> Iterator[CopyLine]:
    """Yield each JSON line of a file as copy, or a whole text file as one piece. `defaults` fill in missing fields."""
    text = decoded(path)
    if not text.strip():
        raise InputError(f"{path}: the file is empty")
    if path.suffix.lower() not in (".jsonl", ".ndjson", ".json") and not text.lstrip().startswith('{"'):
        yield CopyLine(id=path.name, text=text, **defaults)
        return
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if line.strip():
            found = parse_json(CopyLine, line, f"{path}: line {number}")
            yield found.model_copy(update={key: defaults[key] for key in defaults.keys() - found.model_fields_set})
