"""How a mention and its sentence become one vector for the context typer."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fgner.document import Floats

REGIONS = 4
"""The mention, its last word, the words before it, and the words after it."""
_SLOTS = 8
_NEARNESS = 0.75 ** np.arange(_SLOTS, dtype=np.float32)


def plan(
    sentence_ends: Sequence[int], spans: Sequence[tuple[int, int]]
) -> tuple[NDArray[np.int64], Floats]:
    """For each span, the words to read, and each region's weights over them."""
    starts, ends = np.array(spans).T[:, :, None]
    bounds = np.array([0, *sentence_ends])
    number = np.searchsorted(bounds, starts, side="right")
    steps = np.arange(_SLOTS)
    words = np.concatenate([ends - 1 - steps, starts - 1 - steps, ends + steps], axis=1)
    inside, before, after = words[:, :_SLOTS], words[:, _SLOTS:-_SLOTS], words[:, -_SLOTS:]
    weights = np.zeros((len(spans), REGIONS, 3 * _SLOTS), np.float32)
    weights[:, 0, :_SLOTS] = (inside >= starts) / np.minimum(ends - starts, _SLOTS)
    weights[:, 1, 0] = 1
    weights[:, 2, _SLOTS:-_SLOTS] = (before >= bounds[number - 1]) * _NEARNESS / 2
    weights[:, 3, -_SLOTS:] = (after < bounds[number]) * _NEARNESS / 2
    return words.clip(0, bounds[-1] - 1), weights


def pool(
    features: NDArray[np.floating], sentence_ends: Sequence[int], spans: Sequence[tuple[int, int]]
) -> Floats:
    words, weights = plan(sentence_ends, spans)
    pooled: Floats = weights @ features[words].astype(np.float32, copy=False)
    return pooled.reshape(len(spans), -1)
