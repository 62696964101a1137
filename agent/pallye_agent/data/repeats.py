"""Rows of one table that repeat the spend of others: totals, the same spend cut a second way, and pasted copies.

A name cannot settle this, since an ad set may be called 전체 and a keyword may be blank. The figures do.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from pallye_agent.contracts.errors import InputError
from pallye_agent.data.running_totals import running_totals
from pallye_agent.workspace.imports.overlap import Floats, Ints, Mask, blocks_of, combined
from pallye_agent.workspace.tables.table import coded, matches

Repeats = Literal["drop", "keep"]
_WORDS = r"[합총소] ?계|총 ?합(?: ?계)?|sub[ -]?totals?|grand totals?"
WITH_A_COLON = rf"(?i)(?:totals?|전체|{_WORDS}) ?:.*"
# Labels that are no name, and those that may be one.
CERTAIN_TOTAL = rf"{WITH_A_COLON}|total of \d.*|\W?(?:{_WORDS})\W?|.*[\s(\[](?:[합총소]계|subtotal)\W?"
POSSIBLE_TOTAL = (
    rf"(?i).*(?:total|전체|합산|{_WORDS}).*|\W?(?:all|overall|총|모든|모두)(?:\W.*)?|.*(?:[계합]|요약|sum|summary)\W?"
)
DASHES = "-{0,2}|—"
_EQUAL, _NEAR, _NEGLIGIBLE = 0.005, 0.15, 0.01
_MOST_SHAPES = 32


class RowLabels(NamedTuple):
    """One column that names rows, or their period."""

    codes: Ints
    blank: Mask
    # Where it is blank or may stand for a total, and where it surely does.
    open: Mask
    total: Mask
    # Where it surely does only by beginning as `Total: Account` does, as a name may too.
    prefixed: Mask

    @classmethod
    def of_periods(cls, start: Ints, end: Ints, undated: Mask) -> "RowLabels":
        """A period that holds another row's may be a total."""
        codes, pairs = pd.factorize(start << 20 | 2**20 - 1 - end, sort=True)
        ends = 2**20 - 1 - (pairs & 2**20 - 1)
        holds = np.append(np.minimum.accumulate(ends[::-1])[::-1][1:] <= ends[:-1], False)
        return cls(codes, undated, undated | holds[codes], *np.zeros((2, len(codes)), bool))

    @classmethod
    def of(cls, cells: "pd.Series[str]", are_searches: bool = False) -> "RowLabels":
        codes, distinct = coded(cells)
        # People search for any word.
        total = matches(distinct, WITH_A_COLON if are_searches else CERTAIN_TOTAL)
        blank, worded = matches(distinct, f"(?i){DASHES}|totals?"), matches(distinct, POSSIBLE_TOTAL)
        return cls(codes, *(each[codes] for each in (blank, blank | worded, total, matches(distinct, WITH_A_COLON))))


class _Shape(NamedTuple):
    """Rows that fill the same labels."""

    filled: frozenset[int]
    rows: Ints


@dataclass
class Sorter:
    """Sorts a table's rows into reports, within each of which they add up."""

    path: Path
    lines: Ints
    # Each row's first and last day.
    days: tuple[Ints, Ints]
    # The period first, then the known breakdowns.
    labels: Sequence[RowLabels]
    # Spend, then any of impressions and clicks.
    figures: Floats
    # Every measure.
    amounts: Sequence[Floats]
    answer: Repeats | None
    _cuts: list[list[_Shape]] = field(default_factory=list)
    _totals: list[Ints] = field(default_factory=list)

    def _split(self, rows: Ints, keys: list[Ints]) -> list[Ints]:
        """Free text would make parts that mean nothing, so the last keys are passed over if there are too many."""
        if not keys:
            return [rows]
        while (code := combined(keys, len(rows))).max() >= _MOST_SHAPES:
            keys = keys[:-1]
        return [rows[code == each] for each in range(code.max() + 1)]

    def _shapes(self, rows: Ints) -> list[_Shape]:
        """The finest first."""
        parts = self._split(rows, [label.open[rows].astype(np.intp) for label in self.labels if label.open.any()])
        shapes = (
            _Shape(frozenset(n for n, label in enumerate(self.labels) if not label.open[part].all()), part)
            for part in parts
        )
        return sorted(shapes, key=lambda shape: (-len(shape.filled), -len(shape.rows)))

    def _by_name(self, shape: _Shape) -> list[Ints]:
        """The shape's rows under each label that may be a total, the smallest spend first."""
        keys = [label.codes[shape.rows] for n, label in enumerate(self.labels) if n not in shape.filled]
        return sorted(self._split(shape.rows, keys), key=lambda rows: self.figures[rows, 0].sum())

    def _repeated(self, shape: _Shape, others: Sequence[_Shape], may_ask: bool) -> Mask | None:
        """Which of the shape's rows repeat the others' spend, or None if it is spend of its own."""
        rows, split = np.concatenate([shape.rows, *(other.rows for other in others)]), len(shape.rows)
        common = shape.filled.intersection(*(other.filled for other in others))
        keys = [self.labels[n].codes[rows] for n in common - {0}]
        keys += [] if self.labels[0].blank[rows].any() else [blocks_of(*(each[rows] for each in self.days))]
        unit = combined(keys, len(rows))
        own, rest = (
            np.stack([np.bincount(unit[side], column, unit.max() + 1) for column in self.figures[rows[side]].T], axis=1)
            for side in (slice(split), slice(split, None))
        )
        if not (shared := (own[:, 0] > 0) & (rest[:, 0] > 0)).any():
            return None
        # A total may leave its impressions blank.
        gap = np.where((own > 0) & (rest > 0), abs(own - rest) / np.maximum(np.maximum(own, rest), 1e-9), 0).max(axis=1)
        # Two ads may well have the same budget, so one row with the same spend does not make a name a total.
        is_worded = any((label.open & ~label.blank)[shape.rows].any() for label in self.labels[1:])
        is_prefixed = any(label.prefixed[shape.rows].all() for label in self.labels[1:])
        is_weak = self.figures.shape[1] == 1 and np.bincount(unit[split:]).max() == 1
        is_chance = is_worded and is_weak and not is_prefixed
        if (unequal := shared & ((gap > _EQUAL) | is_chance)).any():
            spend, is_nameless = own[shared, 0], all(label.blank[shape.rows].all() for label in self.labels[1:])
            is_near = spend[gap[shared] <= _NEAR].sum() >= spend.sum() / 2
            in_doubt = is_near or ((is_nameless or is_prefixed) and (spend > rest[shared, 0]).all())
            if (
                not (may_ask and in_doubt and spend.sum() > _NEGLIGIBLE * self.figures[:, 0].sum())
                or self.answer == "keep"
            ):
                return None
            if not self.answer:
                line = self.lines[shape.rows[unequal[unit[:split]]][0]]
                raise self._question(line, "may be a total of other rows, or a second cut of them")
        return np.asarray((shared | (own[:, 0] == 0))[unit[:split]])

    def _question(self, line: int, doubt: str) -> InputError:
        return InputError(
            f"{self.path}: line {line} {doubt}. If such rows repeat spend, give --repeats drop; if not, --repeats keep",
            f"{line}행이 다른 행의 광고비를 되풀이하는지 알 수 없습니다. 읽기 설정에서 ‘되풀이되는 행’을 골라 주세요.",
        )

    def _set_apart(self, shape: _Shape, cuts: list[list[_Shape]], may_ask: bool) -> bool:
        """If the shape is a total of a cut or a cut of its own, take it as that and return True."""
        for cut in cuts:
            finer = [other for other in cut if other.filled >= shape.filled]
            if finer and (repeated := self._repeated(shape, finer, may_ask)) is not None:
                parts, totals = np.concatenate([other.rows for other in cut]), shape.rows[repeated]
                if any(np.nansum(each[totals]) > 0 and np.nansum(each[parts]) == 0 for each in self.amounts):
                    self._totals.append(totals)
                self._cuts[0] += [] if repeated.all() else [_Shape(shape.filled, shape.rows[~repeated])]
                return True
            beside = [other for other in cut if not other.filled >= shape.filled]
            if any(self._repeated(shape, [other], may_ask) is not None for other in beside):
                self._cuts.append([shape])
                return True
        return False

    def _as_names(self, shape: _Shape) -> _Shape:
        """The shape with each word that might stand for a total taken as a name."""
        return shape._replace(
            filled=frozenset(n for n, each in enumerate(self.labels) if not each.blank[shape.rows].all())
        )

    def _place(self, shape: _Shape) -> None:
        parts = [_Shape(shape.filled, rows) for rows in self._by_name(shape)]
        # Each campaign's total may have a label of its own, and one of several such labels may be an ad's name.
        if len(parts) > 1 and self._set_apart(shape, self._cuts, may_ask=False):
            return
        for part in parts:
            named = [list(map(self._as_names, cut)) for cut in self._cuts]
            if not (
                self._set_apart(self._as_names(part), named, may_ask=False)
                or self._set_apart(part, self._cuts, may_ask=True)
            ):
                self._cuts = self._cuts or [[]]
                self._cuts[0].append(part)

    def _without_copies(self, rows: Ints) -> Ints:
        """Two ads may share a name, but a day whose spend is all there twice was probably pasted twice."""
        spending = rows[self.figures[rows, 0] > 0]
        day = self.labels[0].codes[spending]
        name = combined((label.codes[spending] for label in self.labels), len(spending))
        twice = np.bincount(name)[name] > 1
        suspect = np.bincount(day, ~twice) == 0
        if not (in_doubt := suspect[day]).any() or self.answer == "keep":
            return rows
        same = combined([name, pd.factorize(self.figures[spending, 0])[0]], len(spending))
        is_copy = np.bincount(day, np.bincount(same)[same] == 1) == 0
        # A day that was exported again once it had ended has the same names with more spend.
        names = np.bincount(day[np.unique(name, return_index=True)[1]], minlength=len(suspect))
        is_restated = suspect & (names > 1) & (~in_doubt).any() & (not twice[~in_doubt].any())
        copied = (is_copy | is_restated)[day] & pd.Series(name).duplicated(keep="last").to_numpy()
        if copied.any() and not self.answer:
            raise self._question(self.lines[spending[copied][0]], "and the rest of its day are in the file twice")
        return np.setdiff1d(rows, spending[copied])

    def _labelled_totals(self) -> Mask:
        """A total's row leaves names out. Where none is left out, a prefix is left to the figures.

        The exception is a platform's own block of totals, which has several labels and one that covers the file.
        """
        labelled = np.asarray(np.any([label.total for label in self.labels], axis=0))
        rows = np.flatnonzero(labelled)
        names = self.labels[1:]
        in_doubt = rows[
            ~np.any([label.blank[rows] | label.total[rows] & ~label.prefixed[rows] for label in self.labels], axis=0)
        ]
        name = combined((np.where(each.prefixed[in_doubt], each.codes[in_doubt], -1) for each in names), len(in_doubt))
        spend = np.bincount(name, self.figures[in_doubt, 0])
        if len(spend) == 1 or (len(spend) and spend.max() < (1 - _EQUAL) * self.figures[~labelled, 0].sum()):
            labelled[in_doubt] = False
        return labelled

    def reports(self) -> tuple[list[Ints], list[Ints]]:
        """The positions of each cut's rows, and of the totals that have measures which their parts lack."""
        if not len(rows := np.flatnonzero(~self._labelled_totals())):
            raise InputError(f"{self.path}: only totals, and no rows of data", "합계 행만 있고 세부 내용이 없습니다.")
        for shape in self._shapes(rows):
            self._place(shape)
        cuts = [np.sort(np.concatenate([shape.rows for shape in cut])) for cut in reversed(self._cuts)]
        cuts = [rows if self.answer == "keep" else rows[~running_totals(self.figures[rows])] for rows in cuts]
        return list(map(self._without_copies, cuts)), self._totals
