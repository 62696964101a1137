"""The range that a metric's coming days will fall in, if the campaign is run as it is.

A daily rate may be steady, wander, drift or have stepped to a new level, and a few weeks cannot say which for certain.
Each of these is a Gaussian model of the days, and the range is that of their mixture, weighted by how well each fits.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from pallye_agent.contracts.base import Metric
from pallye_agent.data.metrics import RATIOS, Period, daily_parts
from pallye_agent.data.uncertainty import Interval
from pallye_agent.workspace.imports.overlap import Floats, Ints
from pallye_agent.workspace.imports.view import day_number

FORECAST_DAYS, HISTORY_DAYS, FORECAST_LEVEL = 14, 42, 0.80
# Variances are in units of one day's noise. This one leaves the level open.
_ANY_LEVEL = 1e4
_WANDERS, _DRIFTS, _STEPS, _WEEKDAYS = (0.03, 0.3, 3), (0.003, 0.03), (4, 49), (0, 0.5)
_PRIORS = {"steady": 0.28, "wander": 0.27, "drift": 0.15, "step": 0.3}


def _models(days: Ints, known: int) -> Iterator[tuple[float, Floats]]:
    """Each model's prior, and its covariance over the days, of which the first `known` are past."""
    since, from_last = days - days[0], days - days[known - 1]
    yield _PRIORS["steady"], np.zeros((len(days), len(days)))
    yield from ((_PRIORS["wander"] / len(_WANDERS), size * np.minimum.outer(since, since)) for size in _WANDERS)
    yield from ((_PRIORS["drift"] / len(_DRIFTS), size * np.outer(from_last, from_last)) for size in _DRIFTS)
    for day in days[1:known]:
        after = np.outer(days >= day, days >= day)
        yield from ((_PRIORS["step"] / len(_STEPS) / (known - 1), size * after) for size in _STEPS)


def _mixture(values: Floats, noise: Floats, days: Ints) -> tuple[Floats, Floats, Floats]:
    """Each model's weight, and the centre and scale of its Student's t for the mean of the days to come."""
    known, ahead = len(values), len(days) - len(values)
    priors, covariances = map(np.array, zip(*_models(days, known), strict=True))
    weekly = np.equal.outer(days % 7, days % 7)
    covariance = np.concatenate([covariances + _ANY_LEVEL + size * weekly for size in _WEEKDAYS])
    past, between = covariance[:, :known, :known] + np.diag(noise), covariance[:, :known, known:].mean(axis=2)
    solved = np.linalg.solve(past, np.stack([np.broadcast_to(values, between.shape), between], axis=2))
    residual = solved[:, :, 0] @ values
    fit = np.log(np.tile(priors, len(_WEEKDAYS))) - np.linalg.slogdet(past)[1] / 2 - (known - 1) / 2 * np.log(residual)
    variance = covariance[:, known:, known:].mean(axis=(1, 2)) + 1 / ahead - (between * solved[:, :, 1]).sum(axis=1)
    weights = np.exp(fit - fit.max())
    return weights / weights.sum(), (between * solved[:, :, 0]).sum(axis=1), np.sqrt(variance * residual / (known - 1))


def prediction(history: pd.DataFrame, metric: Metric, ahead: Period) -> Interval | None:
    """The prediction interval of the metric over these days, or None with too little history."""
    from scipy.optimize import brentq
    from scipy.special import stdtr

    parts = daily_parts(history, metric)
    parts = parts[parts["bottom"] > 0]
    level = parts["top"].sum() / parts["bottom"].sum() if len(parts) >= FORECAST_DAYS else 0
    if level <= 0 or np.ptp(values := (parts["top"] / parts["bottom"]).to_numpy() / level - 1) < 1e-9:
        return None
    # A day with little traffic is noisier, though not in proportion: some of the noise is the day's own.
    noise = (1 + parts["bottom"].mean() / parts["bottom"].to_numpy()) / 2
    days = np.concatenate(
        [day_number(parts.index.to_series()), np.datetime64(ahead.start).astype(int) + np.arange(ahead.days)]
    )
    weights, centres, scales = _mixture(values, noise, days)

    def quantile(share: float) -> float:
        ends = (centres - 9 * scales).min(), (centres + 9 * scales).max()
        found = brentq(lambda x: weights @ stdtr(len(values) - 1, (x - centres) / scales) - share, *ends, xtol=1e-7)
        return float(max(0, 1 + found) * level * (1 if metric in RATIOS else ahead.days))

    return Interval(quantile((1 - FORECAST_LEVEL) / 2), quantile((1 + FORECAST_LEVEL) / 2))
