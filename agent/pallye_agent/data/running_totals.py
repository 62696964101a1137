"""Totals that no label gives away: rows that are the sum of the rows just above or just below them."""

import numpy as np

from pallye_agent.workspace.imports.overlap import Floats, Ints, Mask

# The chance that a file of ordinary rows has such a sum in it. Round figures add up by chance, and prove nothing.
_COINCIDENCE = 1e-3


def _sums_of_runs(cents: Ints, shortest: int) -> Mask:
    """Which rows equal, in every figure, the sum of a run of rows that ends just above them."""
    above = np.cumsum(cents, axis=0) - cents
    first = np.searchsorted(above[:, 0], above[:, 0] - cents[:, 0])
    found = np.flatnonzero((above[first, 0] + cents[:, 0] == above[:, 0]) & (np.arange(len(cents)) - first >= shortest))
    found = found[(above[first[found]] + cents[found] == above[found]).all(axis=1)]
    chosen = np.zeros(len(cents), bool)
    if len(found):
        typical = cents[found] / (found - first[found])[:, None] / np.maximum(1, np.gcd.reduce(cents, axis=0))
        chosen[found] = np.maximum(1, typical).prod(axis=1) * _COINCIDENCE > len(cents)
    return chosen


def running_totals(figures: Floats) -> Mask:
    """`figures` has spend, then any of impressions and clicks, for the rows in the order of their file."""
    left, cents = np.flatnonzero(figures[:, 0] > 0), np.rint(figures * 100).astype(np.intp)
    totals = np.zeros(len(figures), bool)
    # A total of totals shows once those are gone. A group of one row counts only in a file that has others.
    for shortest in (2, 1):
        while shortest > 1 or totals.any():
            if not (found := _sums_of_runs(cents[left], shortest)).any():
                found = _sums_of_runs(cents[left[::-1]], shortest)[::-1]
            if not found.any():
                break
            totals[left[found]], left = True, left[~found]
    return totals
