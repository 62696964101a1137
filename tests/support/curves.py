"""Made-up daily search interest whose stage is known, with a weekly rhythm, noise and one-day spikes."""

import numpy as np
import pandas as pd

# Where the series ends, in widths of the bell from its top.
ENDINGS = {"emerging": (-2.3, -1.9), "rising": (-1.2, -0.7), "peak": (-0.1, 0.35), "fatigue": (1.3, 2.6)}


def curve(stage, random):
    days = np.arange(-random.integers(90, 200), 1)
    width = random.uniform(9, 14) if stage == "emerging" else random.uniform(14, 28)
    level = np.ones(len(days))
    if stage in ENDINGS:
        height = random.uniform(25, 60) if stage == "emerging" else random.uniform(4, 30)
        level += height * np.exp(-((days / width + random.uniform(*ENDINGS[stage])) ** 2) / 2)
    dates = pd.Timestamp("2026-06-30") + pd.to_timedelta(days + random.integers(7), "D")
    values = (
        level * np.where(dates.day_of_week >= 5, random.uniform(0.6, 1.6), 1) * random.lognormal(0, 0.07, len(days))
    )
    values[[-1 - random.integers(7), *random.integers(len(days), size=2)]] *= random.choice([1, 4])
    return pd.Series(100 * values / values.max(), dates)
