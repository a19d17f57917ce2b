"""How sure a score is: 95% percentile intervals from resampling sentences."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fgner.evaluation.metrics import METRICS, Array, Counts, pair_ratios

RESAMPLES = 2000


class Difference(NamedTuple):
    """In points of F1, with the two-sided chance of so large a gap between equal systems."""

    difference: float
    low: float
    high: float
    p_value: float


def intervals(counts: Counts, seed: int = 0) -> dict[str, tuple[float, float]]:
    """Of each metric's F1."""
    drawn = counts.weighted(_weights(len(counts.mentions), seed))
    return {metric: _interval(rows[:, 2]) for metric, rows in drawn.items()}


def type_intervals(counts: Counts, seed: int = 0) -> dict[str, tuple[float, float]]:
    """Of each label's F1, over the resamples in which either side has the label."""
    pairs = np.tensordot(_weights(len(counts.mentions), seed), counts.pairs, 1)
    f1, present = pair_ratios(pairs)[..., 2], pairs.sum(-1) > 0
    return {label: _interval(f1[present[:, i], i]) for i, label in enumerate(counts.labels)}


def differences(system: Counts, base: Counts, seed: int = 0) -> dict[str, Difference]:
    """`system` less `base`, both scored on the same resamples: each F1, and `micro_recall`."""
    blocks = len(base.mentions)
    weights = np.vstack([np.ones(blocks), _weights(blocks, seed)])
    ours, theirs = system.weighted(weights), base.weighted(weights)
    gaps = {metric: (ours[metric] - theirs[metric])[:, 2] for metric in METRICS}
    gaps["micro_recall"] = (ours["micro"] - theirs["micro"])[:, 1]
    return {name: _difference(float(gap[0]), gap[1:]) for name, gap in gaps.items()}


@lru_cache(maxsize=2)
def _weights(blocks: int, seed: int) -> Array:
    # The legacy generator's stream is the one that NumPy promises never to change.
    draws = np.random.RandomState(seed).randint(blocks, size=(RESAMPLES, blocks), dtype=np.int32)
    return np.array([np.bincount(row, minlength=blocks) for row in draws], dtype=np.float64)


def _interval(values: Array) -> tuple[float, float]:
    low, high = np.percentile(values, [2.5, 97.5])
    return float(low), float(high)


def _difference(observed: float, drawn: Array) -> Difference:
    rarer_side = min((drawn <= 1e-9).sum(), (drawn >= -1e-9).sum())
    p_value = min(1.0, 2 * float(rarer_side + 1) / (len(drawn) + 1))
    return Difference(observed, *_interval(drawn), p_value)
