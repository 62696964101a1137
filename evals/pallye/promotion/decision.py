"""A verdict, with all that it rests on."""

from dataclasses import dataclass

from pallye.governance.review import Review
from pallye.promotion.comparison import Comparison
from pallye.promotion.receipt import Receipt
from pallye.runs.results import Result, Run
from pallye.suite.case import Case
from pallye.suite.suite import Suite


@dataclass(frozen=True)
class Decision:
    run: Run
    suite: Suite
    receipt: Receipt
    comparison: Comparison | None
    review: Review
    show_holdout: bool
    # The run that it is compared with, if its answers are at hand.
    baseline: Run | None = None

    @property
    def shown(self) -> list[tuple[Case, list[Result]]]:
        """The cases that a report may name, each with every answer that it got."""
        cases = ((self.suite.case(name), results) for name, results in self.run.by_case.items())
        return [
            (case, results + [result for result in self.run.reruns if result.case == case.id])
            for case, results in cases
            if self.show_holdout or case.split == "tune"
        ]
