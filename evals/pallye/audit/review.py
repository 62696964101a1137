"""The review of a workspace's prompt and policy rules, labels and past runs."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date, timedelta, tzinfo
from itertools import pairwise
from pathlib import Path
from typing import get_args

from pallye.audit import feedback, wording
from pallye.audit.live import Rate, signal_rates
from pallye.calibration.scores import all_judge_scores
from pallye.labels.store import LabelStore
from pallye.promotion.complexity import Complexity, prompt_rules, unless_words
from pallye.promotion.receipt import Receipt, latest_decisions, past_receipts
from pallye.suite.case import Split
from pallye.suite.suite import Suite
from pallye_agent.app.conversations import LiveAnswer
from pallye_agent.app.pages.render import render_page
from pallye_agent.checks.advertising.policy import Policy
from pallye_agent.contracts.base import Name, Strict, Text
from pallye_agent.workspace.files import DataFile, read_named, read_yaml
from pallye_agent.workspace.layout import Workspace


class PromptReceipt(Strict):
    # The words that the rule opens with.
    rule: Text
    case: Name | None = None
    # For a rule that no case stands behind.
    source: Text | None = None
    # The model's weakness that it covers for. A rule that the law or the brand demands has none.
    covers: Text | None = None
    justified: date


class PromptReceipts(DataFile):
    receipts: dict[str, list[PromptReceipt]]


class RuleRecord(Strict):
    file: str
    rule: str
    behind: str | None = None
    covers: str | None = None
    justified: date | None = None
    review_by: date | None = None
    flags: list[str] = []


def _from_prompts(workspace: Workspace, cases: Collection[str]) -> Iterator[RuleRecord]:
    path = workspace.prompts / "receipts.yaml"
    receipts, rules = read_yaml(PromptReceipts, path).receipts if path.exists() else {}, prompt_rules(workspace)
    for file in dict.fromkeys([*rules, *receipts]):
        unclaimed = list(receipts.get(file, ()))
        for rule in rules.get(file, ()):
            if (receipt := next((each for each in unclaimed if rule.startswith(each.rule)), None)) is None:
                yield RuleRecord(file=file, rule=rule, flags=["no receipt"])
                continue
            unclaimed.remove(receipt)
            behind = receipt.case or receipt.source
            gone = receipt.case not in (None, *cases)
            flags = ["no receipt"] if not behind else ["its case is gone"] if gone else []
            yield RuleRecord(
                file=file, rule=rule, behind=behind, covers=receipt.covers, justified=receipt.justified, flags=flags
            )
        yield from (RuleRecord(file=file, rule=each.rule, flags=["a receipt for no rule"]) for each in unclaimed)


def _from_policies(workspace: Workspace) -> Iterator[RuleRecord]:
    for name, policy in read_named(Policy, workspace.policies).items():
        for rule in policy.rules:
            yield RuleRecord(
                file=f"{name}.yaml", rule=rule.id, behind=rule.source, covers=rule.reason, justified=rule.justified
            )


def rules_in_force(
    workspace: Workspace, cases: Collection[str], today: date, last_swap: date | None
) -> list[RuleRecord]:
    rules = list(_from_prompts(workspace, cases))
    for rule in rules:
        if rule.covers and rule.justified and last_swap and rule.justified < last_swap:
            rule.flags.append("older than the last model swap")
    # A statute holds whichever model writes the copy.
    rules += _from_policies(workspace)
    for rule in rules:
        if rule.justified:
            rule.review_by = rule.justified + timedelta(workspace.settings.labeling.review_days)
            if rule.review_by < today:
                rule.flags.append("overdue")
    return sorted(rules, key=lambda rule: not rule.flags)


_LATEST_RUNS = 40


class HistoryPoint(Complexity):
    run: str
    agent: str
    tune: float | None
    holdout: float | None


class Review(Strict):
    blind_spots: list[feedback.BlindSpot]
    agreement: list[feedback.QuarterAgreement]
    reasons: list[feedback.RecurringReason]
    # Over the latest live answers.
    signals: dict[str, Rate] | None
    last_swap: date | None
    rules: list[RuleRecord]
    # How many words the suite lists that can stop a trap from matching.
    unless_words: int
    history: list[HistoryPoint]

    @property
    def flagged(self) -> list[RuleRecord]:
        return [rule for rule in self.rules if rule.flags]

    def including(self, receipts: Sequence[Receipt]) -> "Review":
        points = {point.run: point for point in self.history}
        for receipt in sorted(receipts, key=lambda receipt: receipt.at):
            if receipt.whole:
                tune, holdout = (found and found.mean for found in map(receipt.outcomes.scores, get_args(Split)))
                about = {"run": receipt.run, "agent": receipt.outcomes.label, "tune": tune, "holdout": holdout}
                points[receipt.run] = HistoryPoint.model_validate(dict(receipt.weight) | about)
        return self.model_copy(update={"history": list(points.values())[-_LATEST_RUNS:]})


def _candidate_models(receipt: Receipt) -> dict[str, str]:
    return {role: name for role, name in receipt.models.items() if role != "judge"}


def _last_swap(receipts: Sequence[Receipt], zone: tzinfo) -> date | None:
    promotions = [receipt for receipt in receipts if receipt.verdict == "promote"]
    swaps = (new for old, new in pairwise(promotions) if _candidate_models(old) != _candidate_models(new))
    return max((receipt.at.astimezone(zone).date() for receipt in swaps), default=None)


def build_review(workspace: Workspace, suite: Suite, today: date, live: Sequence[LiveAnswer] | None = None) -> Review:
    """Review the workspace's rules, labels and past runs. With no `live` answers, their signals are left out."""
    store, receipts = LabelStore(workspace.labels), past_receipts(workspace)
    by_people = {key: [label for label in given if label.kind == "human"] for key, given in store.current().items()}
    labels = {key: given for key, given in by_people.items() if given}
    rejected = (key for key, given in labels.items() if any(label.use == "reject" for label in given))
    items = {key: item for key in rejected if (item := store.item(key))}
    readings = all_judge_scores(workspace)
    zone = workspace.settings.zone
    last_swap = _last_swap(receipts, zone)
    found = Review(
        blind_spots=list(feedback.blind_spots(labels, items, readings)),
        agreement=sorted(
            feedback.agreement_over_time(labels, readings, suite.rubrics, zone), key=lambda p: p.dimension
        ),
        reasons=feedback.recurring_reasons(labels),
        signals=None if live is None else signal_rates(live, suite.catalog),
        last_swap=last_swap,
        rules=rules_in_force(workspace, [case.id for case in suite.cases], today, last_swap),
        unless_words=unless_words(suite),
        history=[],
    )
    return found.including([*receipts, *latest_decisions(workspace, _LATEST_RUNS)])


def review_html(review: Review, whole_page: bool) -> str:
    """The review as a page of its own, or as a section of a run's report."""
    template = "rules.html" if whole_page else "review.html"
    return render_page(
        Path(__file__).parent / "templates", template, review=review, wording=wording, unfolded=whole_page
    )
