"""Totals that no label gives away: rows that are the sum of the rows just above or just below them."""

import numpy as np

from pallye_agent.workspace.imports.overlap import Floats, Ints, Mask

# The chance that a file of ordinary rows has such a sum in it. Round figures add up by chance, and prove nothing.
_COINCIDENCE = 1e-3


def _sums_of_runs(cents: Ints, shortest: int) -> Mask:
    """Which rows equal, in every figure, the sum of a run of rows that ends just above them."""
    spend = np.ascontiguousarray(cents[:, 0])
    spent = np.cumsum(spend) - spend
    # Only a row that is at least the rows next to it can be their sum.
    found = np.flatnonzero(spend[shortest:] >= spent[shortest:] - spent[:-shortest]) + shortest
    first = np.searchsorted(spent, spent[found] - spend[found])
    for column in cents.T:
        if len(found):
            above = np.cumsum(column) - column
            adds_up = above[first] + column[found] == above[found]
            found, first = found[adds_up], first[adds_up]
    chosen = np.zeros(len(cents), bool)
    if len(found):
        typical = cents[found] / (found - first)[:, None] / np.maximum(1, np.gcd.reduce(cents, axis=0))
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
