"""The order of cases that settles a rejection soonest."""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import get_args

from pallye.promotion.candidacy import Candidacy
from pallye.promotion.receipt import latest_decisions
from pallye.suite.case import Case, Split
from pallye_agent.workspace.files import digest

_RUNS_REMEMBERED = 10


def likeliest_to_fail(cases: Sequence[Case], candidacy: Candidacy) -> list[Case]:
    """Past failures first. Then the holdout and the rest in turn, since either can settle a rejection."""
    past = [*candidacy.past[-_RUNS_REMEMBERED:], *latest_decisions(candidacy.workspace, _RUNS_REMEMBERED)]
    failures = Counter[str]()
    for receipt in {each.run: each for each in past if "consultant" in each.models}.values():
        failures.update(name for name, case in receipt.outcomes.cases.items() if case.epochs.at_best < 1)
    places = {split: count() for split in get_args(Split)}
    turn = {case.id: next(places[case.split]) for case in sorted(cases, key=lambda case: digest(case.id))}
    return sorted(cases, key=lambda case: (-failures[case.id], turn[case.id], case.split))
