"""Typing under a taxonomy that no network has seen, from its names and descriptions."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from fgner.document import Floats
from fgner.encoders.lexicon import Lexicon, unit
from fgner.taxonomy import Taxonomy, plain_name

CLUES = ("meaning", "name", "last_word", "nearby_word", "known_type", "vagueness", "next_word")
"""Each is a cosine between a type's words and something about the mention."""
_NEARBY = 6
_UNRELATED = 0.3
_REFINES, _DOES_NOT_REFINE, _GIVEN = 3.0, -5.0, 4.0
"""Log odds: for and against a type by its `refines`, and against no type for a given mention."""
_SAME_NAME = 4.0
"""Log odds for a type that the network knows under the same name, at full belief. The fitted
weights cannot hold this, as they come from types that it has never seen."""


def type_vectors(taxonomy: Taxonomy, lexicon: Lexicon) -> Floats:
    """A row a type: its name and description, and a little of the names above it."""
    rows = [
        lexicon.embed(plain_name(path))
        + lexicon.embed(spec.description)
        + 0.3 * lexicon.embed(path.rpartition("/")[0])
        for path, spec in taxonomy.types.items()
    ]
    return unit(np.stack(rows))


class ByName:
    """`known` is the taxonomy of the network's beliefs, and `wanted` the user's."""

    def __init__(self, known: Taxonomy, wanted: Taxonomy, lexicon: Lexicon) -> None:
        self._wanted = wanted
        self._types = type_vectors(wanted, lexicon).T
        self._cosines = lru_cache(20_000)(lambda text: lexicon.embed(text) @ self._types)
        names = np.stack([self._cosines(plain_name(path)) for path in known.types])
        alike = np.maximum(names, type_vectors(known, lexicon) @ self._types)
        # An athlete is a person, though the two words are not much alike.
        above = [alike[[known.index[p] for p in known.lineage(path)]] for path in known.types]
        self._known = np.stack([rows.max(axis=0) for rows in above]).clip(0) ** 2
        wanted_names = np.array([plain_name(path).lower() for path in wanted.types])
        lineages = ([plain_name(p) for p in known.lineage(path)] for path in known.types)
        self._same_name = np.stack([np.isin(wanted_names, lineage) for lineage in lineages])
        self._vagueness = alike.mean(axis=0)
        self._fit_to_coarse = lru_cache(None)(self._fit_to)

    def clues(
        self, words: Sequence[str], span: tuple[int, int], belief: Floats, meaning: Floats
    ) -> Floats:
        """[type, clue] for a mention among its sentence's words."""
        start, end = span
        columns = [
            meaning @ self._types,
            self._cosines(" ".join(words[start:end])),
            self._cosines(words[end - 1]).clip(_UNRELATED),
            self._closest_around(words, span, _NEARBY),
            belief[:-1] @ self._known,
            self._vagueness,
            self._closest_around(words, span, 1),
        ]
        return np.stack(columns, axis=1)

    def belief(
        self,
        clues: Floats,
        weights: Floats,
        coarse: str | None,
        given: bool,
        known: Floats,
    ) -> Floats:
        """`weights`: each clue's, then the log odds of no type. `known`: the network's belief."""
        scores = clues @ weights[:-1] + self._fit_to_coarse(coarse)
        scores += _SAME_NAME * (known[:-1] @ self._same_name)
        logits = np.append(scores, weights[-1] - _GIVEN * given)
        odds = np.exp(logits - logits.max())
        return np.asarray(odds / odds.sum(), np.float32)

    def _closest_around(self, words: Sequence[str], span: tuple[int, int], reach: int) -> Floats:
        start, end = span
        around = [*words[max(start - reach, 0) : start], *words[end : end + reach], ""]
        cosines: Floats = np.max([self._cosines(word) for word in around], axis=0)
        return cosines.clip(_UNRELATED)

    def _fit_to(self, coarse: str | None) -> Floats:
        refines = map(self._wanted.refines, self._wanted.types)
        odds = [(_REFINES if coarse in r else _DOES_NOT_REFINE) if r else 0 for r in refines]
        return np.array(odds, np.float32)
