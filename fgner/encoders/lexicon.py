"""Static word vectors in which type names, descriptions and mentions can be compared."""

import math
import re
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from fgner.document import Floats
from fgner.manifest import SHIPPED

_WORD = re.compile(r"[^\W\d_]+")
_ENDINGS = (("ies", "y"), ("es", ""), ("s", ""))
_REMEMBERED_WORDS = 30_000
_TINY = 1e-9


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def unit(vectors: Floats) -> Floats:
    """The vectors at length one; zeros stay zeros."""
    scaled: Floats = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(_TINY))
    return scaled


class Lexicon:
    """Common words count for less in a text's vector."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as saved:
            words = saved["words"].tobytes().decode().split()
            self._vectors, self._weights = saved["vectors"], saved["weights"]
        self._rows = {word: row for row, word in enumerate(words)}
        self._row = lru_cache(_REMEMBERED_WORDS)(self._find_row)
        self.dimension: int = self._vectors.shape[1]

    @staticmethod
    @cache
    def shipped() -> "Lexicon":
        return Lexicon(SHIPPED / "lexicon.npz")

    def embed(self, text: str) -> Floats:
        """A unit vector, or zeros if no word is known."""
        rows = [row for row in map(self._row, words_of(text)) if row is not None]
        total: Floats = self._weights.take(rows) @ self._vectors.take(rows, 0).astype(np.float32)
        return total / np.float32(math.sqrt(total @ total) + _TINY)

    def _find_row(self, word: str) -> int | None:
        if word in self._rows:
            return self._rows[word]
        singulars = (word[: -len(end)] + new for end, new in _ENDINGS if word.endswith(end))
        return next((self._rows[form] for form in singulars if form in self._rows), None)
