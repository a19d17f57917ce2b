"""Weighing a mention's candidates against its type and the text around it."""

import math
from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from fgner.document import Document, Entity, Floats, tokens_of
from fgner.linking.candidates import NAME_FEATURES, Candidate, Candidates
from fgner.stage import Resources

CONTEXT_FEATURES = (
    "same_root", "same_type", "other_coarse", "sentence_words", "nearby_words", "name_words",
    "sentence_fit", "meaning_fit",
)  # fmt: skip
FEATURES = NAME_FEATURES + CONTEXT_FEATURES
_NEARBY_TOKENS = 60
_AGREEMENT_FLOOR = 0.02


class Link(NamedTuple):
    """What `entity._evidence.candidates` holds for a linked entity."""

    candidate: Candidate
    probability: float


class Context:
    """One document's text. It keeps the last sentence's words and vector for the next mention."""

    def __init__(self, document: Document, resources: Resources) -> None:
        self._tokens = tokens_of(document)
        self._resources = resources
        self._sentence = (0, 0)
        self._words: set[str] = set()
        self._nearby: set[str] = set()
        self._vector: Floats | None = None

    def features(self, entity: Entity, candidates: Candidates) -> Floats:
        """A row for each candidate, and a column for each of `FEATURES`."""
        self._move_to(entity)
        rows = np.array([self._row(entity, one) for one in candidates.each], dtype=np.float32)
        if len(rows) > 1:
            rows[:, -2] = candidates.descriptions @ self._sentence_vector()
            if (meaning := entity._evidence.meaning) is not None:
                rows[:, -1] = candidates.descriptions @ meaning
        return np.concatenate((candidates.features, rows), axis=1)

    def _row(self, entity: Entity, candidate: Candidate) -> tuple[float, ...]:
        belief = entity._evidence.belief
        same_root = same_type = 0.0
        if candidate.types is not None and belief is not None:
            same_root, same_type = map(_centred_log, (candidate.types.agreement @ belief).tolist())
        return (
            same_root,
            same_type,
            candidate.is_other_than(entity.coarse),
            math.sqrt(len(candidate.keywords & self._words)),
            math.sqrt(len(candidate.keywords & self._nearby)),
            math.sqrt(len(candidate.name_words & self._nearby)),
            0,
            0,
        )

    def _move_to(self, entity: Entity) -> None:
        ends = self._tokens.sentence_ends
        first = entity._span[0]
        number = bisect_right(ends, first)
        # Text with no full stops is cut into blocks, so that time stays linear.
        start = ends[number - 1] if number else 0
        start += (first - start) // (2 * _NEARBY_TOKENS) * 2 * _NEARBY_TOKENS
        end = min(ends[number], start + 2 * _NEARBY_TOKENS)
        if (start, end) != self._sentence:
            words = self._tokens.words
            self._sentence, self._vector = (start, end), None
            self._words = _lowered(words[start:end])
            self._nearby = _lowered(words[max(start - _NEARBY_TOKENS, 0) : end + _NEARBY_TOKENS])

    def _sentence_vector(self) -> Floats:
        if self._vector is None:
            words = self._tokens.words[slice(*self._sentence)]
            self._vector = self._resources.lexicon.embed(" ".join(words))
        return self._vector


def _lowered(words: list[str]) -> set[str]:
    return set(" ".join(words).lower().split())


def _centred_log(agreement: float) -> float:
    """Zero at even odds, which is also what an item of unknown type gets."""
    return math.log((agreement + _AGREEMENT_FLOOR) / (0.5 + _AGREEMENT_FLOOR))
