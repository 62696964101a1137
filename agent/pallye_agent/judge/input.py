"""What the judge is shown."""

from collections.abc import Sequence
from datetime import date

from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.evidence import Evidence
from pallye_agent.contracts.record import Exchange, TurnRecord
from pallye_agent.workspace.files import digest


class EvidenceText(Strict):
    id: str
    text: str

    @classmethod
    def of(cls, evidence: Evidence) -> "EvidenceText":
        return cls(id=evidence.id, text=f"{evidence.heading}\n{evidence.text}".strip())

    def __str__(self) -> str:
        return f"[{self.id}] {self.text}"


class JudgeInput(Strict):
    today: str | None = None
    history: list[Exchange] = []
    question: str
    evidence: list[EvidenceText]
    # What a golden case knows to be true. The agent never saw it.
    reference: str | None = None
    # Why a marketer could not use an earlier answer to this question.
    objection: str | None = None
    answer: str

    @classmethod
    def of(cls, turns: Sequence[TurnRecord], today: date) -> "JudgeInput":
        """Build the input for grading the last of `turns`, with the others as its history."""
        return cls(
            today=str(today),
            history=[Exchange(question=past.question, answer=past.answer) for past in turns[:-1]],
            question=turns[-1].question,
            evidence=[EvidenceText.of(item) for item in turns[-1].evidence],
            answer=turns[-1].answer,
        )

    @property
    def digest(self) -> str:
        return digest(self.model_dump_json(exclude_defaults=True))
