"""What `fast` knows of a word before it reads the sentence: pieces, shape and known names."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

PIECES = 6
TRAITS = 4096
"""Shapes and affixes are hashed into this many rows; two blocks of 256 name types follow."""
TRAIT_ROWS = TRAITS + 512
_SHAPES = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", "X" * 26 + "x" * 26 + "d" * 10
)
_LONG_RUN = re.compile(r"([Xx])\1{2,}|(d)\2{4,}")

Ids = NDArray[np.int64]


def word_hash(word: str) -> int:
    return crc32(word.lower().encode())


class WordClues:
    """`names` holds sorted word `hashes` and `types`: a word's own, then that of names with it."""

    def __init__(self, tokenizer: Path, names: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.encode_special_tokens = True
        with np.load(names) as saved:
            self._hashes, self._types = saved["hashes"], saved["types"]

    def of(self, words: Sequence[str]) -> tuple[Ids, Ids]:
        """Pieces as [word, as written or in the other case, piece], padded with 0; and traits."""
        forms = [f" {form}" for word in words for form in (word, _other_case(word))]
        encoding = self._tokenizer.encode(forms, is_pretokenized=True, add_special_tokens=False)
        owners = np.array(encoding.word_ids)
        places = np.arange(len(owners)) - np.searchsorted(owners, owners)
        pieces = np.zeros((len(forms), PIECES), np.int64)
        kept = places < PIECES
        pieces[owners[kept], places[kept]] = np.array(encoding.ids)[kept]

        hashes = np.array([word_hash(word) for word in words], np.uint32)
        rows = np.searchsorted(self._hashes, hashes).clip(max=len(self._hashes) - 1)
        types = self._types[rows] * (self._hashes[rows] == hashes)[:, None]
        spelling = np.array([_spelling(word) for word in words]) % TRAITS
        traits = np.hstack([spelling, types + np.array([TRAITS, TRAITS + 256])])
        return pieces.reshape(len(words), 2, PIECES), traits


def _other_case(word: str) -> str:
    # "paris" borrows from "Paris", and "Falling" at the start of a sentence from "falling".
    return word.lower() if word.istitle() else word.capitalize()


def _spelling(word: str) -> list[int]:
    return [_shape(word.translate(_SHAPES)), word_hash(word[-3:]), crc32(word[-2:].encode(), 2)]


@lru_cache(4096)
def _shape(classes: str) -> int:
    return crc32(_LONG_RUN.sub(r"\1\1\1\2\2\2\2\2", classes)[:10].encode(), 1)
