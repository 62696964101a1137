"""Where a term is in its life, from its series alone."""

import numpy as np
import pandas as pd
from pydantic import Field

from pallye_agent.workspace.files import DataFile
from pallye_agent.workspace.knowledge import Stage

_WEEK = 7


class StagePolicy(DataFile):
    least_weeks: int = Field(ge=3)
    window_weeks: int = Field(ge=4)
    spike: float = Field(gt=1)
    lift: float = Field(gt=1)
    noise_multiple: float = Field(ge=0)
    fallen: float = Field(gt=0, lt=1)
    still_climbing: float = Field(gt=0)
    emerging_weeks: float = Field(gt=0)
    settled_weeks: float = Field(gt=0)
    forgotten_weeks: float = Field(gt=0)
    expires_days: int = Field(gt=0)


def _without_rhythm(daily: "pd.Series[float]") -> "pd.Series[float]":
    level = daily.rolling(_WEEK, center=True).mean()
    usual = (daily / level.where(level > 0)).groupby(pd.DatetimeIndex(daily.index).day_of_week).transform("median")
    return daily / usual.where(usual > 0.1, 1)


def _without_spikes(values: "pd.Series[float]", spike: float) -> "pd.Series[float]":
    """A point far above the ones beside it. At the end of the series it has yet to show that it will last."""
    beside = pd.concat([values.shift(1), values.shift(-1)], axis="columns", sort=False).max(axis="columns")
    return values.mask(values > spike * beside, beside)


def cleaned(series: "pd.Series[float]", policy: StagePolicy) -> "pd.Series[float]":
    """With its gaps bridged, and its weekly rhythm and one-day spikes taken out. Empty if too little is known."""
    known = series.dropna()
    if len(known) < policy.least_weeks:
        return known[:0]
    step = max(1, int(pd.Series(known.index).diff().dt.days.median()))
    recent = known[known.index > series.index[-1] - pd.Timedelta(days=max(_WEEK, step) * policy.window_weeks)]
    daily = step < _WEEK
    if len(recent) < policy.least_weeks * (0.7 * _WEEK / step if daily else 1) or (
        series.index[-1] - known.index[-1]
    ).days > max(3, step):
        return known[:0]
    return _without_spikes(_without_rhythm(recent.asfreq("D").interpolate()) if daily else recent, policy.spike)


def stage_of(series: "pd.Series[float]", policy: StagePolicy) -> Stage:
    if (values := cleaned(series, policy)).empty:
        return "unknown"
    # Time is counted in weeks, or in points where those are longer.
    per_week = _WEEK if (values.index[1] - values.index[0]).days == 1 else 1
    if len(values) < policy.least_weeks * per_week:
        return "unknown"
    level = values.rolling(5 if per_week > 1 else 1, center=True, min_periods=1).median().to_numpy()
    top, floor = int(level.argmax()), float(np.quantile(level, 0.2))
    height, since_top = level[top] - floor, (len(level) - 1 - top) / per_week
    quiet = np.abs(np.diff(values.to_numpy()))[level[1:] <= np.median(level)]
    if level[top] <= policy.lift * floor or height <= policy.noise_multiple * (quiet.mean() if len(quiet) else 0):
        return "steady"

    share = (level - floor) / height
    left_floor = max(np.flatnonzero(share[: top + 1] <= 0.1), default=0)
    climb_weeks = max(1.0, (top - left_floor) / per_week)
    last = values.to_numpy()[-max(4, min(3 * per_week, round(climb_weeks * per_week))) :]
    curve = np.polynomial.Polynomial.fit(np.arange(1 - len(last), 1) / per_week, last, 2)
    climbing = curve.deriv()(0) / height >= policy.still_climbing / climb_weeks and share[-1] > share[-1 - per_week]
    if share[-1] < 1 - policy.fallen:
        if climbing and share[-1] - share[top:].min() > policy.fallen:
            return "rising"
        return "steady" if since_top > policy.forgotten_weeks else "fatigue"
    if climbing:
        return "emerging" if (len(level) - 1 - left_floor) / per_week <= policy.emerging_weeks else "rising"
    high_weeks = (len(level) - 1 - max(np.flatnonzero(share < 1 - policy.fallen), default=0)) / per_week
    return "steady" if high_weeks > max(policy.settled_weeks, climb_weeks) else "peak"
