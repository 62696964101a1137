"""What the judge is shown."""

from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.evidence import Evidence
from pallye_agent.contracts.record import Exchange
from pallye_agent.workspace.files import digest


class Source(Strict):
    id: str
    text: str

    @classmethod
    def of(cls, evidence: Evidence) -> "Source":
        return cls(id=evidence.id, text=f"{evidence.title}\n{evidence.text}".strip())


class Exhibit(Strict):
    today: str | None = None
    history: list[Exchange] = []
    question: str
    evidence: list[Source]
    # What a golden case knows to be true. The agent never saw it.
    reference: str | None = None
    answer: str

    @property
    def digest(self) -> str:
        return digest(self.model_dump_json(exclude_defaults=True))
