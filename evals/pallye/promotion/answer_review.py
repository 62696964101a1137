"""reports/reviews/: the answers of one agent that people are asked about, and what they have said."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Literal

from pallye.labels.items import golden_item
from pallye.labels.store import Item, Label
from pallye.promotion.outcomes import Outcomes
from pallye.promotion.run import Run
from pallye.stats.clustered import Clustered
from pallye.stats.sampling import SequentialTest, stratified
from pallye.suite.case import Case, Split
from pallye.suite.result import Result
from pallye.suite.suite import Suite
from pallye_agent.contracts.base import Strict
from pallye_agent.workspace.files import DataFile, read_json, write_text
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import Rubric
from pallye_agent.workspace.settings import Thresholds

ReviewStatus = Literal["open", "met", "unproven", "failed"]


class SampledAnswer(Strict):
    item: str
    case: str
    version: str
    split: Split
    dimensions: list[str]

    @classmethod
    def of(cls, case: Case, item: str) -> "SampledAnswer":
        return cls(item=item, case=case.id, version=case.version, split=case.split, dimensions=case.dimensions)


class AnswerReview(DataFile):
    # A random sample of the answers that passed in code, one a case. It is counted in this order.
    sample: list[SampledAnswer] = []
    # Near misses on which a precedent turns.
    disputed: list[SampledAnswer] = []
    # What raters are shown of both.
    items: dict[str, Item] = {}


class ReviewSummary(Strict):
    """Where a review stands. `pending` has the answers that people may still have to look at."""

    drawn: int
    labelled: int
    passed: int
    raters: list[str]
    pending: list[str]


@dataclass(frozen=True)
class Votes:
    """People's verdicts on a sample, up to the first answer that has none. None is "cannot tell"."""

    size: int = 0
    given: Sequence[tuple[Split, bool | None]] = ()
    # Once people have been asked, the judge's scores can no longer stand in for them.
    asked: bool = False

    @property
    def passed(self) -> int:
        return sum(bool(vote) for _, vote in self.given)

    @property
    def rate(self) -> float:
        """The share that people pass, with one more failure than was seen, so that a few passes are not all."""
        return self.passed / (len(self.given) + 1)

    def are_against(self, rule: Thresholds) -> bool:
        """Whether people have refused too many, and more than one, to go by the judge's word."""
        return sum(vote is False for _, vote in self.given) > max(1, (1 - rule.pass_rate) * len(self.given))

    def status(self, outcomes: Outcomes, rule: Thresholds) -> ReviewStatus:
        """What the verdicts, together with the checks in code, say of the pass rate."""
        if not self.size:
            return "open"
        return self.status_beside(outcomes.code_scores(), outcomes.code_scores("holdout"), rule)

    def status_beside(self, code: Clustered | None, holdout: Clustered | None, rule: Thresholds) -> ReviewStatus:
        """The same, given the scores in code of all cases and of the holdout's."""
        if not (code and holdout):
            return "open"
        test = SequentialTest(rule.pass_rate, rule.confidence, rule.review_answers, self.size, code.plausible_means())
        results = [bool(vote) for _, vote in self.given]
        held_out = [bool(vote) for split, vote in self.given if split == "holdout"]
        if held_out and holdout.mean * sum(held_out) >= rule.pass_rate * len(held_out) and test.is_shown(results):
            return "met"
        # "Cannot tell" is no pass, and no evidence against the agent either. Another rater can settle it.
        hopeful = [vote is not False for _, vote in self.given]
        if (len(results) < self.size or hopeful != results) and test.can_be_shown(hopeful):
            return "open"
        return "failed" if test.is_ruled_out(hopeful) else "unproven"


def vote_on(labels: Iterable[Label], rubrics: Iterable[Rubric]) -> bool | None:
    """Whether most people would use an answer. 고쳐 쓴다 goes by the rater's scores on these rubrics."""
    votes, rubrics = [], list(rubrics)
    for label in labels:
        reached = [rubric.passes(score) for rubric in rubrics if (score := label.score_on(rubric))]
        if label.use in ("use", "reject"):
            votes.append(label.use == "use")
        # A dimension that was settled is not asked, and passing the others says nothing about it.
        elif reached and label.use != "unsure" and (not all(reached) or all(r.name in label.scores for r in rubrics)):
            votes.append(all(reached))
    return 2 * sum(votes) > len(votes) if votes else None


def _entries(results: Iterable[Result], run: Run, suite: Suite) -> dict[str, tuple[SampledAnswer, Item]]:
    found = {}
    for result in results:
        item = golden_item(suite, case := suite.case(result.case), result.turns, "run", run.candidate.label)
        found[item.id] = (SampledAnswer.of(case, item.id), item)
    return found


def with_sample(
    review: AnswerReview, begun: Iterable[SampledAnswer], run: Run, seed: str, suite: Suite, most: int
) -> AnswerReview:
    """The review with a sample that starts with `begun`, one a case, and is filled up by a draw from this run."""
    sample: dict[str, SampledAnswer] = {}
    for each in begun:
        sample.setdefault(each.case, each)
    # One epoch a case, picked before its result is known, gives each answer that passed in code the same chance.
    picked = (Random(seed + case).choice(results) for case, results in run.by_case.items() if case not in sample)
    order = stratified((r for r in picked if r.in_code.passed), lambda r: (r.passed, r.split), Random(seed))
    drawn = _entries(order[: max(0, most - len(sample))], run, suite)
    whole = [*sample.values(), *(entry for entry, _ in drawn.values())][: max(most, len(review.sample))]
    items = {key: item for key, (_, item) in drawn.items()}
    return review.model_copy(update={"sample": whole, "items": review.items | items})


def _objection(case: Case) -> str:
    return case.precedent.reason if case.precedent else ""


def with_disputed(review: AnswerReview, run: Run, precedents: Collection[str], suite: Suite) -> AnswerReview:
    """The review with this run's near misses on these precedents."""
    near = (result for result in run.results + run.reruns if result.case in precedents and result.mark == "near_miss")
    drawn = _entries(near, run, suite)
    disputed = {each.item: each for each in review.disputed} | {key: entry for key, (entry, _) in drawn.items()}
    items = {
        key: item.model_copy(update={"objection": _objection(suite.case(entry.case))})
        for key, (entry, item) in drawn.items()
    }
    return review.model_copy(update={"disputed": list(disputed.values()), "items": review.items | items})


def _path(workspace: Workspace, agent: str) -> Path:
    return workspace.reviews / f"{agent}.json"


def read_review(workspace: Workspace, agent: str) -> AnswerReview:
    path = _path(workspace, agent)
    return read_json(AnswerReview, path) if path.exists() else AnswerReview(format=1)


def save_review(workspace: Workspace, agent: str, review: AnswerReview) -> None:
    write_text(_path(workspace, agent), review.model_dump_json(exclude_defaults=True) + "\n")
