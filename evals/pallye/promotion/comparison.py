"""Comparing a candidate with its baseline, case by case."""

from collections.abc import Iterator
from typing import Literal

from pallye.promotion.run import Outcomes, Spending
from pallye.stats.clustered import Clustered
from pallye_agent.contracts.base import Name, Strict, Text
from pallye_agent.workspace.files import DataFile, read_yaml
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.settings import Thresholds


class Retirement(Strict):
    case: Name
    reason: Text
    # Needed for a case that still exists, so that one entry does not excuse every later edit.
    version: Text | None = None


class Retired(DataFile):
    retired: list[Retirement] = []

    def reason(self, case: str, version: str | None, rewritten: bool) -> str | None:
        accepted = [version] if rewritten else [version, None]
        return next((each.reason for each in self.retired if each.case == case and each.version in accepted), None)


def read_retired(workspace: Workspace | None) -> Retired:
    return read_yaml(Retired, workspace.retired) if workspace and workspace.retired.exists() else Retired(format=1)


ComparisonStatus = Literal["no_worse", "worse", "insufficient"]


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

    @property
    def blocks(self) -> bool:
        return self.why != "new" and not self.retired

    def __str__(self) -> str:
        version = f" since version {self.version}" if self.why == "changed" else ""
        return f"{self.case}: {self.why}{version}" + (f", retired: {self.retired}" if self.retired else "")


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


def _unpaired(base: Outcomes, new: Outcomes, retired: Retired) -> Iterator[Unpaired]:
    for name, old in sorted(base.cases.items()):
        now = new.cases.get(name)
        if now is None or (old.version and now.version and old.version != now.version):
            reason = retired.reason(name, old.version, rewritten=now is not None)
            yield Unpaired(case=name, why="changed" if now else "missing", version=old.version, retired=reason)
    yield from (Unpaired(case=name, why="new") for name in sorted(new.cases.keys() - base.cases.keys()))


def _on_equal_terms(base: Outcomes, new: Outcomes) -> tuple[Outcomes, Outcomes, list[str]]:
    if bool(base.judge) != bool(new.judge):
        return base.in_code, new.in_code, ["A judge counted in one run alone, so both count the checks in code."]
    if base.judge != new.judge:
        return base, new, [f"The baseline was judged by {base.judge}, and the candidate by {new.judge}."]
    return base, new, []


def compare_outcomes(
    base: Outcomes, new: Outcomes, retired: Retired, rule: Thresholds, show_holdout: bool
) -> Comparison:
    base, new, notes = _on_equal_terms(base, new)
    unpaired = list(_unpaired(base, new, retired))
    names = sorted(base.cases.keys() - {each.case for each in unpaired})
    if not names:
        return Comparison(status="insufficient", detail="No case is in both runs.", unpaired=unpaired, notes=notes)
    pairs = [
        (new.cases[name].scenario or base.cases[name].scenario or name, base.cases[name].epochs, new.cases[name].epochs)
        for name in names
    ]
    # An error on either side helps prove neither that the candidate is as good nor that it is worse.
    at_worst = Clustered.of((scenario, now.score - old.at_best) for scenario, old, now in pairs)
    at_best = Clustered.of((scenario, now.at_best - old.score) for scenario, old, now in pairs)
    difference = Clustered.of((scenario, now.score - old.score) for scenario, old, now in pairs).mean
    low, high = at_worst.bounds(-1, 1, rule.confidence)[0], at_best.bounds(-1, 1, rule.confidence)[1]
    p_drop = at_best.chance_of_drop()

    detail = f"The difference is {difference:+.3f} on {len(names)} cases, and at least {low:+.3f}"
    status: ComparisonStatus = "insufficient"
    if p_drop <= rule.drop_significance:
        status, detail = "worse", f"{detail}. The drop is significant (p = {p_drop:.2g})."
    elif lost := [each for each in unpaired if each.blocks]:
        detail += f". Cases of the baseline that are missing or changed, and not retired: {len(lost)}."
    else:
        status = "no_worse" if low > -rule.margin else status
        detail += f"; the bound must be above {-rule.margin:g}."

    flips = [
        Flip(
            case=name,
            base=old.score,
            new=now.score,
            base_spending=base.spending([name]),
            new_spending=new.spending([name]),
        )
        for name, (_, old, now) in zip(names, pairs, strict=True)
        if abs(now.score - old.score) > 1e-9
    ]
    hidden = set() if show_holdout else {n for run in (base, new) for n, c in run.cases.items() if c.split == "holdout"}
    drops = [flip.new < flip.base for flip in flips if flip.case in hidden]
    return Comparison(
        status=status,
        detail=detail,
        difference=difference,
        low=low,
        high=high,
        p_drop=p_drop,
        cases=len(names),
        scenarios=at_worst.clusters,
        flipped=sorted((flip for flip in flips if flip.case not in hidden), key=lambda flip: flip.new - flip.base),
        holdout_flipped={"down": sum(drops), "up": drops.count(False)} if drops else {},
        unpaired=unpaired,
        base_spending=base.spending(names),
        new_spending=new.spending(names),
        notes=notes,
    )
