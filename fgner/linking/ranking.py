"""Weighing a mention's candidates against its type and the text around it."""

import math
from bisect import bisect_right
from functools import cached_property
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
_DECISIVE = 5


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
        parts = self._quick(entity, candidates), self._fits(entity, candidates)
        return np.hstack((candidates.features, *parts), dtype=np.float32)

    def scores(self, entity: Entity, candidates: Candidates, weights: Floats) -> list[float]:
        """The weighted features, less the costly ones where those could not change the winner."""
        named = len(NAME_FEATURES)
        scores = candidates.features @ weights[:named]
        scores += self._quick(entity, candidates) @ weights[named:-2]
        ranked = sorted(scores.tolist())
        if len(ranked) > 1 and ranked[-1] - ranked[-2] < _DECISIVE:
            scores += self._fits(entity, candidates) @ weights[-2:]
        return list(scores.tolist())

    def _quick(self, entity: Entity, candidates: Candidates) -> Floats:
        self._move_to(entity)
        belief = entity._evidence.belief
        # An item of unknown type counts as agreeing half as well as the likeliest type would.
        neutral = 0 if belief is None else float(belief.max()) / 2 + _AGREEMENT_FLOOR
        rows = []
        for candidate in candidates.each:
            same_root = same_type = 0.0
            if candidate.types is not None and belief is not None:
                of_root, of_type = (candidate.types.agreement @ belief).tolist()
                same_root = math.log((of_root + _AGREEMENT_FLOOR) / neutral)
                same_type = math.log((of_type + _AGREEMENT_FLOOR) / neutral)
            rows.append(
                (
                    same_root,
                    same_type,
                    candidate.is_other_than(entity.coarse),
                    math.sqrt(len(candidate.keywords & self._words)),
                    math.sqrt(len(candidate.keywords & self._nearby)),
                    math.sqrt(len(candidate.name_words & self._nearby)),
                )
            )
        return np.array(rows, dtype=np.float32)

    def _fits(self, entity: Entity, candidates: Candidates) -> Floats:
        sentence, meaning = self._sentence_vector(), entity._evidence.meaning
        both = np.array([sentence, 0 * sentence if meaning is None else meaning])
        return candidates.descriptions @ both.T

    def _move_to(self, entity: Entity) -> None:
        ends = self._tokens.sentence_ends
        first = entity._span[0]
        number = bisect_right(ends, first)
        # Text with no full stops is cut into blocks, so that time stays linear.
        start = ends[number - 1] if number else 0
        start += (first - start) // (2 * _NEARBY_TOKENS) * 2 * _NEARBY_TOKENS
        end = min(ends[number], start + 2 * _NEARBY_TOKENS)
        if (start, end) != self._sentence:
            words = self._lowered
            self._sentence, self._vector = (start, end), None
            self._words = set(words[start:end])
            self._nearby = set(words[max(start - _NEARBY_TOKENS, 0) : end + _NEARBY_TOKENS])

    @cached_property
    def _lowered(self) -> list[str]:
        return list(map(str.lower, self._tokens.words))

    def _sentence_vector(self) -> Floats:
        if self._vector is None:
            words = self._tokens.words[slice(*self._sentence)]
            self._vector = self._resources.lexicon.embed(" ".join(words))
        return self._vector
