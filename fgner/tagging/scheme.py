"""The BIOES tag scheme, and decoding that yields only its valid sequences.

Tag 0 is outside any mention. Class `c` has the four tags from `1 + 4 * c` on.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from fgner.document import Floats

BEGIN, INSIDE, END, SINGLE = range(4)
_HOPELESS = -6
Span = tuple[int, int, int]
"""Start, end (exclusive) and class number."""


def tag_count(classes: int) -> int:
    return 1 + 4 * classes


def class_of(tag: int) -> int | None:
    return (tag - 1) // 4 if tag else None


def positions(length: int) -> list[int]:
    return [SINGLE] if length == 1 else [BEGIN, *[INSIDE] * (length - 2), END]


def to_tags(spans: Iterable[Span], length: int) -> NDArray[np.int32]:
    tags = np.zeros(length, np.int32)
    for start, end, number in spans:
        tags[start:end] = [1 + 4 * number + position for position in positions(end - start)]
    return tags


def decode(log_probabilities: Floats) -> list[Span]:
    """The spans of the likeliest valid tag sequence of one sentence."""
    # Each word's own best tag nearly always makes a valid sequence, which is then the best one.
    spans = to_spans(log_probabilities.argmax(axis=1).tolist())
    if spans is None:
        spans = to_spans(_search(log_probabilities))
        assert spans is not None
    return spans


def to_spans(tags: list[int]) -> list[Span] | None:
    """The spans that the tags mark, or None if they are no valid sequence."""
    spans = []
    start = open_class = -1
    for index, tag in enumerate(tags):
        if not tag and open_class < 0:
            continue
        number, position = divmod(tag - 1, 4)
        if not tag or open_class != (number if position in (INSIDE, END) else -1):
            return None
        if position in (BEGIN, SINGLE):
            start, open_class = index, number
        if position in (END, SINGLE):
            spans.append((start, index + 1, number))
            open_class = -1
    return spans if open_class < 0 else None


def _search(scores: Floats) -> list[int]:
    """The best valid tags, trying only the words and classes for which a mention has some hope."""
    has_hope = scores[:, 1:] - scores.max(axis=1, keepdims=True) > _HOPELESS
    by_class = has_hope.any(axis=0).reshape(-1, 4).any(axis=1)
    tags = np.flatnonzero(np.append(True, by_class.repeat(4)))
    in_doubt = has_hope.any(axis=1)
    # Of a run of words that are surely outside any mention, the first stands for all.
    words = np.flatnonzero(in_doubt | np.append(False, in_doubt[:-1]))
    tried = scores[words][:, tags]
    tried[~in_doubt[words], 1:] = -np.inf
    best = np.zeros(len(scores), np.intp)
    best[words] = tags[_viterbi(tried)]
    return list(best.tolist())


def _viterbi(scores: Floats) -> list[int]:
    penalties = _transitions(scores.shape[1])
    best = penalties[:, 0] + scores[0]
    rows = np.arange(len(best))
    pointers = []
    for row in scores[1:]:
        paths = penalties + best
        pointers.append(paths.argmax(axis=1))
        best = paths[rows, pointers[-1]] + row
    tags = [int((best + penalties[0]).argmax())]
    for previous in reversed(pointers):
        tags.append(int(previous[tags[-1]]))
    return tags[::-1]


@cache
def _transitions(tags: int) -> Floats:
    """Indexed by tag, then previous tag: zero where it may follow, minus infinity elsewhere."""
    number, position = np.divmod(np.arange(tags) - 1, 4)
    continued = np.where(np.isin(position, (INSIDE, END)), number, -1)
    left_open = np.where(np.isin(position, (BEGIN, INSIDE)), number, -1)
    return np.where(continued[:, None] == left_open, 0, -np.inf).astype(np.float32)
