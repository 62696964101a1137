"""A run: every answer that was due, whether it was given or not."""

from collections import Counter
from itertools import groupby
from typing import TYPE_CHECKING

from pallye.suite.candidate import Candidate
from pallye.suite.result import GAVE_UP, Result
from pallye_agent.contracts.base import Strict
from pallye_agent.judge.reply import outage

if TYPE_CHECKING:
    pass


class Run(Strict):
    candidate: Candidate
    epochs: int
    # How many cases the suite has, whatever --limit left of them.
    suite_size: int
    limited: bool
    results: list[Result]
    # Further epochs of the precedents that failed one.
    reruns: list[Result]
    # Answers that were due and never asked for, and why.
    skipped: list[Result] = []
    cut_short: str | None = None
    rescored_from: str | None = None

    @property
    def judge_counts(self) -> bool:
        return any(result.certified for result in self.results + self.skipped)

    @property
    def by_case(self) -> dict[str, list[Result]]:
        ordered = sorted(self.results, key=lambda result: (result.case, result.epoch))
        return {case: list(results) for case, results in groupby(ordered, lambda result: result.case)}

    @property
    def not_checked(self) -> dict[str, int]:
        """For each check that the agent reported too little for, the number of answers."""
        return dict(Counter(name for result in self.results + self.reruns for name in result.not_checked))

    @property
    def broken(self) -> list[str]:
        """The cause of each answer that is missing, or whose judge could not be reached."""
        results = self.results + self.reruns
        return [r.broke or r.errors[0] for r in results if r.broke or outage(r.judgements.values())]

    @property
    def out_of_reach(self) -> str | None:
        """The cause, if a model was lost for good and not just for a few answers."""
        lost = [result.broke for result in self.results + self.reruns if result.broke]
        gave_up = next((cause for cause in lost if GAVE_UP in cause), None)
        return gave_up or (lost[0] if lost and len(lost) == len(self.results + self.reruns) else None)
