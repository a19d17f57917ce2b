"""The sample preset's encoder: word vectors trained on the spot, beside each word's shape."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from fgner.document import Floats, Tokens
from fgner.encoders.spelling import respell

_SHAPES = (str.istitle, str.isupper, str.islower, str.isdigit, str.isalnum)


class TinyEncoder:
    """`vectors` is an `.npz` file of lower-case `words` and their `vectors`."""

    def __init__(self, vectors: Path, threads: int = 1) -> None:
        with np.load(vectors) as saved:
            self._rows = {word: row for row, word in enumerate(saved["words"].tolist(), 1)}
            # Row 0, all zeros, stands for every unknown word.
            self._table = np.pad(saved["vectors"], ((1, 0), (0, 0)))
        self.dimension: int = self._table.shape[1] + len(_SHAPES)

    def encode(self, documents: Sequence[Tokens]) -> Floats:
        words = [respell(word) for tokens in documents for word in tokens.words]
        vectors = self._table[[self._rows.get(word.lower(), 0) for word in words]]
        shapes = np.reshape([has(word) for word in words for has in _SHAPES], (-1, len(_SHAPES)))
        return np.hstack([vectors, shapes], dtype=np.float32, casting="unsafe")
