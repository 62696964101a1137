"""Setting two reports of one source against each other, so that the spend they share is counted once.

They are compared in units. A unit has one value of each breakdown that both have, and as few days as their rows allow:
an ad on a day for two daily reports by ad, and a whole month for hours against ads. A block is the same for all names.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
# Two cuts of the same spend differ by this much through rounding.
ROUNDING = 0.001
# The code of a breakdown that a row's report does not have, and the position of a row that no report has.
ABSENT = -1


class Rows(NamedTuple):
    # Their positions among all of a campaign's rows.
    at: Ints
    # In days since 1970.
    start: Ints
    end: Ints
    # A column of codes for each breakdown, and one of values for each measure, with spend first.
    names: Ints
    amounts: Floats

    def where(self, chosen: Mask | Ints) -> "Rows":
        return Rows(self.at[chosen], self.start[chosen], self.end[chosen], self.names[chosen], self.amounts[chosen])

    @classmethod
    def joined(cls, pieces: Sequence["Rows"]) -> "Rows":
        return pieces[0] if len(pieces) == 1 else cls(*map(np.concatenate, zip(*pieces, strict=True)))


def combined(columns: Iterable[Ints], size: int) -> Ints:
    """Number the distinct combinations of these codes from 0."""
    key, room = np.zeros(size, np.intp), 1
    for codes in columns:
        if room * (length := int(codes.max(initial=0)) + 2) >= 2**62:
            key, room = pd.factorize(key)[0], size
        key, room = key * length + codes + 1, room * length
    return pd.factorize(key)[0] if room > 1 else key


def exceeds(more: Floats, less: Floats) -> Mask:
    return more > less * (1 + ROUNDING) + 0.011


def blocks_of(start: Ints, end: Ints) -> Ints:
    """Number the blocks of days that no row's period crosses."""
    first, size = start.min(), end.max() - start.min() + 2
    crossing = np.cumsum(np.bincount(start - first + 1, minlength=size) - np.bincount(end - first + 1, minlength=size))
    return np.asarray(np.cumsum(crossing == 0)[start - first], np.intp)


def _apart(key: Ints, start: Ints, end: Ints) -> Ints:
    """Split each key's rows where no row's period crosses."""
    order, offset = np.lexsort([start, key]), key * (end.max() + 1)
    reached, unit = np.maximum.accumulate((end + offset)[order]), np.empty_like(key)
    unit[order] = np.concatenate([[0], np.cumsum((start + offset)[order][1:] > reached[:-1])])
    return unit


class Extent:
    """The first and last day of one side's rows in each unit, or in each block."""

    def __init__(self, rows: Rows, place: Ints, size: int) -> None:
        self.first, self.last = np.full(size, np.iinfo(np.intp).max), np.full(size, np.iinfo(np.intp).min)
        np.minimum.at(self.first, place, rows.start)
        np.maximum.at(self.last, place, rows.end)
        self.has = self.first <= self.last

    def covers(self, other: "Extent") -> Mask:
        return (self.first <= other.first) & (other.last <= self.last)


class Side:
    """One side's rows, with their spend by unit."""

    def __init__(self, rows: Rows, unit: Ints, block: Ints, units: int, blocks: int) -> None:
        self.rows, self.unit, self.block = rows, unit, block
        self.units, self.blocks = Extent(rows, unit, units), Extent(rows, block, blocks)
        self.has, self.in_block = self.units.has, self.blocks.has
        self.spend = np.asarray(np.bincount(unit, np.nan_to_num(rows.amounts[:, 0]), units), float)

    def sums(self, units: Ints) -> Floats:
        """Every measure's sum in these units, or NaN where no row has it."""
        chosen = np.isin(self.unit, units)
        return pd.DataFrame(self.rows.amounts[chosen]).groupby(self.unit[chosen]).sum(min_count=1).loc[units].to_numpy()

    def covers(self, other: "Side") -> Mask:
        """For each of the other side's rows: whether this side's days reach both ends of its unit or its block."""
        return self.units.covers(other.units)[other.unit] | self.blocks.covers(other.blocks)[other.block]


class Overlay:
    """The rows that are held already, and those of another report."""

    def __init__(self, held: Rows, other: Rows) -> None:
        start, end = np.concatenate([held.start, other.start]), np.concatenate([held.end, other.end])
        block, names, split = blocks_of(start, end), np.concatenate([held.names, other.names]), len(held.at)
        blocks = int(block.max()) + 1
        for column in names.T:
            column[(np.bincount(block, column == ABSENT, blocks) > 0)[block]] = ABSENT
        unit = combined([block, *(column for column in names.T if column.max() > ABSENT)], len(block))
        unit = unit if (start == end).all() else _apart(unit, start, end)
        self._shared_names, units = names[split:], int(unit.max()) + 1
        self.held = Side(held, unit[:split], block[:split], units, blocks)
        self.other = Side(other, unit[split:], block[split:], units, blocks)

    @cached_property
    def crossed(self) -> Mask:
        """By unit: whether each side has days that the other lacks, in totals that cannot be taken apart."""
        held, other = self.held.units, self.other.units
        return held.has & other.has & ~held.covers(other) & ~other.covers(held)

    def additions(self, restates: bool = False) -> Rows:
        """The other report's rows in units that are not held, and a row for the rest of a unit where it spent more.

        If it `restates` what is held, being later but with fewer measures, such a row also corrects those that it has.
        """
        held, other = self.held, self.other
        found, is_short = other.rows.where(~held.has[other.unit]), exceeds(other.spend, held.spend)
        is_same = restates & ~is_short & ~exceeds(held.spend, other.spend)
        chosen = np.flatnonzero((held.has & ~self.crossed & (is_short | is_same))[other.unit])
        if not len(chosen):
            return found
        units, first = np.unique(other.unit[chosen], return_index=True)
        rest = other.sums(units) - (known := held.sums(units))
        rest = np.where(
            is_same[units, None], np.where(np.isnan(rest), known * 0, rest), rest if restates else np.maximum(rest, 0)
        )
        rest[:, 0] = other.spend[units] - held.spend[units]
        start = np.minimum(held.units.first, other.units.first)[units]
        end = np.maximum(held.units.last, other.units.last)[units]
        rests = Rows(np.full(len(units), ABSENT), start, end, self._shared_names[chosen[first]], rest)
        return Rows.joined([found, rests.where(np.flatnonzero(np.nan_to_num(rest).any(axis=1)))])
