"""Comparing a candidate with its baseline, case by case."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from statistics import median
from typing import Literal

from pallye.promotion.outcomes import Count, Outcome, Outcomes, Spending
from pallye.promotion.retirement import Retired
from pallye.stats.clustered import Clustered
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.progress import counted
from pallye_agent.workspace.settings import Thresholds

ComparisonStatus = Literal["no_worse", "worse", "insufficient"]
# A case's scenario, its count in the baseline, and its count now.
Pair = tuple[str, Count, Count]
IN_CODE: Callable[[Outcome], Count] = attrgetter("code")
AS_JUDGED: Callable[[Outcome], Count] = attrgetter("epochs")


class Flip(Strict):
    case: str
    base: float
    new: float
    base_spending: Spending
    new_spending: Spending


class Unpaired(Strict):
    case: str
    why: Literal["missing", "changed", "new"]
    # The baseline's version of it.
    version: str | None = None
    retired: str | None = None
    # A new case's pass rate. The holdout's is hidden.
    new: float | None = None

    @property
    def blocks(self) -> bool:
        return self.why != "new" and not self.retired

    def __str__(self) -> str:
        version = f" since version {self.version}" if self.why == "changed" else ""
        rate = "" if self.new is None else f", {self.new:.0%} of its answers passed"
        return f"{self.case}: {self.why}{version}{rate}" + (f", retired: {self.retired}" if self.retired else "")


class Comparison(Strict):
    """A new run beside its baseline."""

    status: ComparisonStatus
    detail: str
    # The candidate's pass rate less the baseline's, with one-sided bounds.
    difference: float | None = None
    low: float | None = None
    high: float | None = None
    p_drop: float | None = None
    cases: int = 0
    scenarios: int = 0
    flipped: list[Flip] = []
    holdout_flipped: dict[Literal["down", "up"], int] = {}
    unpaired: list[Unpaired]
    base_spending: Spending = Spending()
    new_spending: Spending = Spending()
    notes: list[str]
    # The page with both runs' answers side by side.
    report: Path | None = None


@dataclass(frozen=True)
class PairedDifference:
    """The candidate's pass rate less the baseline's."""

    mean: float
    # An error on either side helps prove neither that the candidate is as good nor that it is worse.
    at_worst: Clustered
    at_best: Clustered
    # What one of the baseline's answers weighs in its case, if most cases have fewer of them than of the candidate's.
    coarser_by: float | None

    @classmethod
    def of(cls, pairs: Collection[Pair], credit: float) -> "PairedDifference":
        """There must be a pair. A near miss counts as `credit` of a pass."""

        def rate(count: Count) -> float:
            return (count.passed + credit * count.near_misses) / count.answers

        gaps = [(s, rate(now) - rate(old), old.errors / old.answers, now.errors / now.answers) for s, old, now in pairs]
        fewer = [old.answers for _, old, now in pairs if old.answers < now.answers]
        return cls(
            mean=round(sum(gap for _, gap, _, _ in gaps) / len(gaps), 12),
            at_worst=Clustered.of((scenario, gap - errors) for scenario, gap, errors, _ in gaps),
            at_best=Clustered.of((scenario, gap + errors) for scenario, gap, _, errors in gaps),
            coarser_by=1 / median(fewer) if 2 * len(fewer) > len(gaps) else None,
        )

    @property
    def chance_of_drop(self) -> float:
        """The p-value of a drop. Flipping signs needs as many answers on each side: more answers show more slips."""
        if self.coarser_by:
            return self.at_best.chance_of_drop_by_reweighting(self.coarser_by)
        return self.at_best.chance_of_drop()


def is_same_case(old: Outcome | None, now: Outcome | None) -> bool:
    return bool(old and now and (old.version == now.version or None in (old.version, now.version)))


def pairs_of(base: Outcomes, new: Outcomes, count: Callable[[Outcome], Count]) -> dict[str, Pair]:
    """The cases that both runs have in the same version."""
    return {
        name: (new.cases[name].scenario or old.scenario or name, count(old), count(new.cases[name]))
        for name, old in sorted(base.cases.items())
        if is_same_case(old, new.cases.get(name))
    }


def _unpaired(base: Outcomes, new: Outcomes, retired: Retired) -> Iterator[Unpaired]:
    for name, old in sorted(base.cases.items()):
        if not is_same_case(old, now := new.cases.get(name)):
            reason = retired.reason(name, old.version, rewritten=now is not None)
            yield Unpaired(case=name, why="changed" if now else "missing", version=old.version, retired=reason)
    yield from (Unpaired(case=name, why="new") for name in sorted(new.cases.keys() - base.cases.keys()))


def _notes(base: Outcomes, new: Outcomes) -> list[str]:
    if bool(base.judge) != bool(new.judge):
        return ["A judge counted in one run alone, so both count the checks in code."]
    if not base.has_judge_of(new):
        return ["The runs differ in their judge, or in its prompt or rubrics, so both count the checks in code."]
    if credit := base.near_miss_credit:
        return [f"Going by people's review, a score one point under the pass mark counts as {credit:g} of a pass."]
    return []


def _counted_alike(base: Outcomes, new: Outcomes) -> dict[str, Pair]:
    return pairs_of(base, new, AS_JUDGED if base.has_judge_of(new) else IN_CODE)


def weigh(base: Outcomes, new: Outcomes, retired: Retired, rule: Thresholds, itself: bool = False) -> Comparison:
    """The comparison without its list of cases. With `itself`, `new` holds the baseline's answers among its own."""
    unpaired, notes = list(_unpaired(base, new, retired)), _notes(base, new)
    if not (pairs := _counted_alike(base, new)):
        return Comparison(status="insufficient", detail="No case is in both runs.", unpaired=unpaired, notes=notes)
    found = PairedDifference.of(pairs.values(), base.near_miss_credit)
    low = found.at_worst.low(-1, rule.confidence)
    p_drop = found.at_best.chance_of_drop() if itself else found.chance_of_drop

    detail = f"The difference is {found.mean:+.3f} on {counted(len(pairs), 'case')}, and at least {low:+.3f}"
    status: ComparisonStatus = "insufficient"
    if p_drop <= rule.drop_significance:
        status, detail = "worse", f"{detail}. The drop is significant (p = {p_drop:.2g})."
    elif lost := [each for each in unpaired if each.blocks]:
        detail += f". Cases of the baseline that are missing or changed, and not retired: {len(lost)}."
    else:
        status = "no_worse" if low > -rule.margin else status
        detail += f"; the bound must be above {-rule.margin:g}."
    return Comparison(
        status=status,
        detail=detail,
        difference=found.mean,
        low=low,
        high=found.at_best.high(1, rule.confidence),
        p_drop=p_drop,
        cases=len(pairs),
        scenarios=found.at_worst.clusters,
        unpaired=unpaired,
        notes=notes,
    )


def compare_outcomes(
    base: Outcomes, new: Outcomes, retired: Retired, rule: Thresholds, show_holdout: bool, itself: bool = False
) -> Comparison:
    """The comparison, with the cases that flipped and what an answer costs on each side."""
    pairs, unknown = _counted_alike(base, new), Spending()
    flips = [
        Flip(
            case=name,
            base=old.score,
            new=now.score,
            base_spending=base.cases[name].spending or unknown,
            new_spending=new.cases[name].spending or unknown,
        )
        for name, (_, old, now) in pairs.items()
        if abs(now.score - old.score) > 1e-9
    ]
    hidden = set() if show_holdout else {n for run in (base, new) for n, c in run.cases.items() if c.split == "holdout"}
    drops = [flip.new < flip.base for flip in flips if flip.case in hidden]
    found = weigh(base, new, retired, rule, itself)
    added = {each.case for each in found.unpaired if each.why == "new"} - hidden
    rates = {name: {"new": new.cases[name].epochs.score} for name in added}
    unpaired = [each.model_copy(update=rates.get(each.case)) for each in found.unpaired]
    cases = {
        # Failing new cases lead, since a terminal shows only the first lines.
        "unpaired": sorted(unpaired, key=lambda each: each.new in (None, 1)),
        "flipped": sorted((flip for flip in flips if flip.case not in hidden), key=lambda flip: flip.new - flip.base),
        "holdout_flipped": {"down": sum(drops), "up": drops.count(False)} if drops else {},
        "base_spending": base.spending(pairs),
        "new_spending": new.spending(pairs),
    }
    return found.model_copy(update=cases)
