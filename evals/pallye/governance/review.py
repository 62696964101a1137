"""The review, put together from a workspace's labels, rules and past runs."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import get_args

from pallye.certification.readings import all_readings
from pallye.governance import feedback
from pallye.governance.live import Rate, signal_rates
from pallye.governance.rules import Rule, rules_in_force
from pallye.governance.weight import Weight, unless_words
from pallye.labels.store import LabelStore
from pallye.promotion.receipt import Receipt, latest_decisions, past_receipts
from pallye.suite.case import Split
from pallye.suite.suite import Suite
from pallye_agent.contracts.base import ROLES, Strict
from pallye_agent.conversations.store import Conversations
from pallye_agent.workspace.layout import Workspace

_LATEST_RUNS = 40


class Point(Weight):
    run: str
    agent: str
    tune: float | None
    holdout: float | None


class Review(Strict):
    blind_spots: list[feedback.BlindSpot]
    agreement: list[feedback.Period]
    reasons: list[feedback.Recurring]
    # Over the latest live answers.
    signals: dict[str, Rate]
    last_swap: date | None
    rules: list[Rule]
    # Words that can keep a trap from springing.
    unless_words: int
    history: list[Point]

    @property
    def flagged(self) -> list[Rule]:
        return [rule for rule in self.rules if rule.flags]

    def including(self, receipts: Sequence[Receipt]) -> "Review":
        points = {point.run: point for point in self.history}
        for receipt in sorted(receipts, key=lambda receipt: receipt.at):
            if receipt.whole:
                tune, holdout = (found and found.mean for found in map(receipt.outcomes.scores, get_args(Split)))
                about = {"run": receipt.run, "agent": receipt.outcomes.label, "tune": tune, "holdout": holdout}
                points[receipt.run] = Point.model_validate(dict(receipt.weight) | about)
        return self.model_copy(update={"history": list(points.values())[-_LATEST_RUNS:]})


def _last_swap(receipts: Sequence[Receipt]) -> date | None:
    promotions = [receipt for receipt in receipts if receipt.verdict == "promote"]
    swaps = (new for old, new in pairwise(promotions) if any(old.models.get(r) != new.models.get(r) for r in ROLES))
    return max((receipt.at.date() for receipt in swaps), default=None)


def review(workspace: Workspace, suite: Suite, today: date) -> Review:
    store, receipts = LabelStore(workspace.labels), past_receipts(workspace)
    by_people = {key: [label for label in given if label.kind == "human"] for key, given in store.current().items()}
    labels = {key: given for key, given in by_people.items() if given}
    items = {key: item for key in labels if (item := store.item(key))}
    readings = all_readings(workspace)
    last_swap = _last_swap(receipts)
    found = Review(
        blind_spots=list(feedback.blind_spots(labels, items, readings)),
        agreement=sorted(feedback.agreement_over_time(labels, readings, suite.rubrics), key=lambda p: p.dimension),
        reasons=feedback.recurring_reasons(labels),
        signals=signal_rates(Conversations(workspace.conversations).latest_answers(), suite.catalog),
        last_swap=last_swap,
        rules=rules_in_force(workspace, [case.id for case in suite.cases], today, last_swap),
        unless_words=unless_words(suite),
        history=[],
    )
    return found.including([*receipts, *latest_decisions(workspace, _LATEST_RUNS)])
