"""Distilling a sentence encoder into the lexicon's static word vectors."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from fgner.document import from_sentences, tokens_of
from fgner.encoders import load_encoder
from fgner.encoders.lexicon import unit, words_of
from fgner.files import atomic

ENCODER = {
    "name": "transformer",
    "model": "sentence-transformers/all-MiniLM-L6-v2",
    "revision": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "layers": 6,
}
_WORDS = 40_000
_DIMENSION = 128
_COMMON = 2e-3
"""A word with this share of all text has half the weight of a rare one."""


def build_lexicon(texts: Iterable[str], output: Path, threads: int = 1) -> None:
    """Keep the words that `texts` use most, favouring those that are not only parts of names."""
    counts: Counter[str] = Counter()
    plain: Counter[str] = Counter()
    for text in texts:
        counts.update(word for word in words_of(text) if word.isascii())
        plain.update(word for word in text.split() if word.islower())
    words = sorted(counts, key=lambda word: (-counts[word] - 8 * plain[word], word))[:_WORDS]
    encoder = load_encoder(ENCODER, Path(), threads)
    vectors = unit(encoder.encode([tokens_of(from_sentences([[word]])) for word in words]))
    vectors -= vectors.mean(axis=0)
    _, axes = np.linalg.eigh(vectors.T @ vectors)
    vectors = unit(vectors @ axes[:, -_DIMENSION:])
    peaks = np.abs(vectors).max(axis=1) / 127
    shares = np.array([counts[word] for word in words]) / counts.total()
    with atomic(output) as draft:
        np.savez_compressed(
            draft,
            words=np.frombuffer(" ".join(words).encode(), np.uint8),
            vectors=np.rint(vectors / peaks[:, None]).astype(np.int8),
            weights=(peaks * _COMMON / (_COMMON + shares)).astype(np.float32),
        )
