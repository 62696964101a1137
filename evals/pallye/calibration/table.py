"""Scores from a table of `item,dimension,rater,kind,score`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean

import pandas as pd

from pallye.calibration.rule import Rated, Ratings, certify, judge_scores
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.settings import Certification
from pallye_agent.workspace.tables.table import read_columns
from pallye_agent.workspace.tables.values import read_numbers

_KINDS = ("human", "judge", "model")
# By item, then by rater. A rater's repeats are kept together, and NaN is a judge error.
_Scores = dict[str, dict[str, list[float]]]


def _scores() -> _Scores:
    return defaultdict(lambda: defaultdict(list))


@dataclass
class _Dimension:
    by_kind: dict[str, _Scores] = field(default_factory=lambda: {kind: _scores() for kind in _KINDS})
    cases: dict[str, str] = field(default_factory=dict)

    def rated(self, kind: str, judge: str) -> Iterator[Rated]:
        seen = set()
        for item, raters in sorted(self.by_kind[kind].items()):
            if self.cases[item] not in seen:
                seen.add(self.cases[item])
                given = fmean(self.by_kind["judge"].get(item, {}).get(judge) or [float("nan")])
                yield Rated(item, [fmean(each) for each in raters.values()], None if pd.isna(given) else given)


def _read(path: Path) -> dict[str, _Dimension]:
    columns = read_columns(path, ["item", "dimension", "rater", "kind", "score"], ["case"])
    kinds = columns.text("kind").str.casefold()
    columns.refuse("kind", ~kinds.isin(_KINDS), "is not human, judge or model")
    # Whatever the judge replied that is not a number is a judge error.
    babble = (kinds == "judge") & ~columns.text("score").str.fullmatch(r"[-+\d.,eE ]*\d[.,]?")
    columns.table.cells.loc[babble, columns.at["score"]] = ""
    scores = read_numbers(columns.table, [columns.at["score"]], small=True)[columns.at["score"]]
    off_scale = scores.notna() & ~scores.between(1, 5)
    columns.refuse("score", off_scale & (kinds != "judge"), "is not a score from 1 to 5")
    items = columns.filled("item")
    cases = columns.text("case").where(lambda case: case != "", items)
    names = (columns.filled("dimension").str.casefold(), columns.filled("rater").str.casefold())
    found: dict[str, _Dimension] = defaultdict(_Dimension)
    for item, case, dimension, rater, kind, score in zip(
        items, cases, *names, kinds, scores.mask(off_scale), strict=True
    ):
        found[dimension].cases[item] = case
        if kind == "judge" or not pd.isna(score):
            found[dimension].by_kind[kind][item][rater].append(score)
    return found


def _strength(ratings: Ratings, rule: Certification) -> tuple[int, float]:
    found = judge_scores(ratings.by_people or ratings.by_models)[2]
    status = certify(ratings.by_people, rule, planned=False).status
    return ("uncertified", "insufficient", "certified").index(status), found.rho if found else -2


def read_ratings(
    path: Path, judge: str | None, pass_marks: Mapping[str, int], rule: Certification
) -> dict[str, Ratings]:
    dimensions = _read(path)
    judges = {rater for each in dimensions.values() for raters in each.by_kind["judge"].values() for rater in raters}
    if judge and judge.casefold() not in judges:
        raise InputError(f"{path}: no rater of kind judge is called {judge}; there is: {', '.join(sorted(judges))}")
    found = {}
    for name, dimension in dimensions.items():
        present = sorted({rater for raters in dimension.by_kind["judge"].values() for rater in raters})
        unchosen = len(present) > 1 and not judge
        candidates = [
            Ratings(
                by_people=(by_people := list(dimension.rated("human", rater))),
                labelled=by_people if rater else (),
                by_models=list(dimension.rated("model", rater)),
                pass_mark=pass_marks.get(name, Ratings.pass_mark),
                notes=[f"The weakest of {len(present)} judges, {rater}. Choose with --judge."] if unchosen else [],
                judged=bool(rater),
            )
            for rater in ([judge.casefold()] if judge else present or [""])
        ]
        # Their mean would agree with people better than any judge that could be run.
        found[name] = (
            min(candidates, key=lambda ratings: _strength(ratings, rule)) if len(candidates) > 1 else candidates[0]
        )
    return found
