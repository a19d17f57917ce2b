"""Precision, recall and F1. Every metric is a ratio of counts, and counts add up."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fgner.document import Document, tokens_of
from fgner.errors import FgnerError

METRICS = ("span", "strict", "micro", "type_macro", "loose_macro", "token_micro")
MAX_BLOCKS = 1000
MAX_LABELS = 5000

Array = NDArray[np.float64]
_Integers = NDArray[np.int64]
_Mentions = dict[tuple[int, int, int], tuple[int, int, frozenset[str]]]
"""By document, start and end: the first and last token, counted through all, and the labels."""


class Score(NamedTuple):
    """In percent."""

    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Counts:
    """Counts by block: a sentence or, beyond `MAX_BLOCKS` of them, a run of sentences."""

    labels: list[str]
    mentions: Array
    """[block, 6]: predicted, gold, same span, same labels, summed precisions, summed recalls."""
    pairs: Array
    """[block, label, 3]: the (mention, label) pairs that are right, predicted and gold."""
    tokens: Array
    """As `pairs`, for (token, label) pairs."""

    def only(self, labels: Iterable[str]) -> Self:
        """For `micro`, `type_macro` and `token_micro` over some of the labels."""
        wanted = set(labels)
        kept = [i for i, label in enumerate(self.labels) if label in wanted]
        names = [self.labels[i] for i in kept]
        return type(self)(names, self.mentions, self.pairs[:, kept], self.tokens[:, kept])

    def weighted(self, weights: Array) -> dict[str, Array]:
        """Each metric as [row of weights, 3], when each block counts as often as its weight."""
        predicted, gold, spans, strict, precisions, recalls = (weights @ self.mentions).T
        pairs = np.tensordot(weights, self.pairs, 1)
        present = (pairs[..., 1:].sum(-1) > 0).sum(-1, keepdims=True)
        return {
            "span": _ratios(spans, spans, predicted, gold),
            "strict": _ratios(strict, strict, predicted, gold),
            "micro": pair_ratios(pairs.sum(1)),
            "type_macro": pair_ratios(pairs).sum(1) / np.maximum(present, 1),
            "loose_macro": _ratios(precisions, recalls, predicted, gold),
            "token_micro": pair_ratios(weights @ self.tokens.sum(1)),
        }

    def scores(self) -> dict[str, Score]:
        rows = self.weighted(np.ones((1, len(self.mentions))))
        return {metric: Score(*row[0].tolist()) for metric, row in rows.items()}


def score(gold: list[Document], predicted: list[Document]) -> dict[str, Score]:
    """Each of `METRICS`. The lists hold the same texts; entities without `types` are skipped."""
    return count(gold, predicted).scores()


def count(gold: list[Document], predicted: list[Document]) -> Counts:
    firsts = np.cumsum([0, *(len(tokens_of(document).words) for document in gold)]).tolist()
    ends = [
        f + end for d, f in zip(gold, firsts, strict=False) for end in tokens_of(d).sentence_ends
    ]
    blocks = max(min(len(ends), MAX_BLOCKS), 1)
    block_of_sentence = np.arange(len(ends)) * blocks // max(len(ends), 1)
    block_of = np.repeat(block_of_sentence, np.diff([0, *ends]).astype(int))
    truth, guess = _mentions(gold, firsts), _mentions(predicted, firsts)
    label_sets = {mention[2] for side in (truth, guess) for mention in side.values()}
    labels = sorted({label for own in label_sets for label in own})
    if len(labels) > MAX_LABELS:
        raise FgnerError(f"{len(labels):,} different labels, but at most {MAX_LABELS:,} are scored")
    right = {
        key: (first, last, own if own is truth[key][2] else own & truth[key][2])
        for key, (first, last, own) in guess.items()
        if key in truth
    }
    sides = [_pairs(side, labels) for side in (right, guess, truth)]
    size = max(len(labels), 1)
    covered = [_token_codes(side, size) for side in sides[1:]]
    covered.insert(0, np.intersect1d(covered[0], covered[1], assume_unique=True))

    def by_block(codes: list[_Integers]) -> Array:
        cells = [block_of[code // size] * size + code % size for code in codes]
        totals = np.stack([np.bincount(cell, minlength=blocks * size) for cell in cells], -1)
        return totals.reshape(blocks, size, 3)[:, : len(labels)].astype(np.float64)

    pairs = by_block([side[:, 0] * size + side[:, 2] for side in sides])
    mentions = _mention_counts(truth, guess, right, block_of, blocks)
    return Counts(labels, mentions, pairs, by_block(covered))


def pair_ratios(counts: Array) -> Array:
    """Precision, recall and F1 from the last axis: right, predicted and gold."""
    return _ratios(counts[..., 0], counts[..., 0], counts[..., 1], counts[..., 2])


def _ratios(for_precision: Array, for_recall: Array, predicted: Array, gold: Array) -> Array:
    precision = 100 * for_precision / np.maximum(predicted, 1)
    recall = 100 * for_recall / np.maximum(gold, 1)
    f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-12)
    return np.stack([precision, recall, f1], -1)


@lru_cache(maxsize=MAX_LABELS)
def _label_set(*labels: str) -> frozenset[str]:
    return frozenset(labels)


def _mentions(documents: list[Document], firsts: list[int]) -> _Mentions:
    found: _Mentions = {}
    for number, (document, first) in enumerate(zip(documents, firsts[:-1], strict=True)):
        for entity in document.entities:
            if entity.types:
                key, labels = (number, entity.start, entity.end), _label_set(*entity.types)
                if key in found:
                    labels |= found[key][2]
                start, end = entity._span
                found[key] = first + start, first + end, labels
    return found


def _pairs(mentions: _Mentions, labels: list[str]) -> _Integers:
    index = {label: i for i, label in enumerate(labels)}
    flat = [x for a, b, own in mentions.values() for label in own for x in (a, b, index[label])]
    return np.array(flat, dtype=np.int64).reshape(-1, 3)


def _token_codes(pairs: _Integers, size: int) -> _Integers:
    """Each (token, label) pair as one number, once even where mentions overlap."""
    lengths = pairs[:, 1] - pairs[:, 0]
    tokens = np.arange(lengths.sum()) + np.repeat(pairs[:, 1] - np.cumsum(lengths), lengths)
    # Nearly in order already, so this is many times faster than np.unique.
    codes = np.sort(tokens * size + np.repeat(pairs[:, 2], lengths), kind="stable")
    return np.asarray(codes[np.diff(codes, prepend=-1) > 0])


def _mention_counts(
    truth: _Mentions, guess: _Mentions, right: _Mentions, block_of: _Integers, blocks: int
) -> Array:
    def total(mentions: _Mentions, weights: Array | None = None) -> Array:
        where = block_of[[mention[0] for mention in mentions.values()]]
        return np.bincount(where, weights, blocks).astype(np.float64)

    shared, guessed, true = (
        np.array([len(side[key][2]) for key in right], dtype=np.float64)
        for side in (right, guess, truth)
    )
    same = ((shared == guessed) & (shared == true)).astype(np.float64)
    matched = [total(right, w) for w in (None, same, shared / guessed, shared / true)]
    return np.stack([total(guess), total(truth), *matched], -1)
