"""The figures that an answer may state: those of its evidence, and those that the user gave."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from pallye_agent.contracts.evidence import Evidence
from pallye_agent.gates.figures import Figure, numbers
from pallye_agent.text import normalise


def _numbers_in(text: str) -> list[Figure]:
    return [figure for line in normalise(text).splitlines() for figure in numbers(line) if figure.unit != "other"]


class Grounds:
    def __init__(self, evidence: Iterable[Evidence], user_words: Iterable[str]) -> None:
        self.evidence = {item.id: item for item in evidence}
        self._user_words = list(user_words)
        self._figures: dict[str, list[Figure]] = {}

    def figures_of(self, evidence_id: str) -> list[Figure]:
        if evidence_id not in self._figures:
            item = self.evidence.get(evidence_id)
            found = _numbers_in(f"{item.title}\n{item.text}") if item else []
            # The 82 of an ad called "Video 82" supports no rate or amount.
            self._figures[evidence_id] = [figure for figure in found if figure.measured or figure.unit != "bare"]
        return self._figures[evidence_id]

    @cached_property
    def given(self) -> list[Figure]:
        said = [figure for words in self._user_words for figure in _numbers_in(words)]
        # Marketers drop the unit: "예산 300" is 300만 원.
        return said + [replace(f, value=f.value * 10_000, unit="KRW") for f in said if f.unit == "bare"]

    def support(self, figure: Figure, cited: Iterable[str]) -> bool:
        return any(figure.restates(source) for name in cited for source in self.figures_of(name)) or any(
            figure.restates(source) for source in self.given
        )
