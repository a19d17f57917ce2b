"""The encoder of `fast`: a vector for each distinct word, then a small BiLSTM over a sentence."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from fgner.document import Floats, Tokens
from fgner.encoders.spelling import readable
from fgner.encoders.word_clues import WordClues
from fgner.networks import open_network

_REMEMBERED_WORDS = 30_000


class StudentEncoder:
    def __init__(
        self, threads: int, tokenizer: Path, names: Path, words: Path, sentences: Path
    ) -> None:
        self._clues = WordClues(tokenizer, names)
        # One sentence is too little work to share among threads.
        self._words, self._sentences = open_network(words, 1), open_network(sentences, 1)
        self.dimension: int = self._sentences.get_inputs()[0].shape[1]
        self._vectors: dict[str, bytes] = {}

    def encode(self, documents: Sequence[Tokens]) -> Floats:
        sentences = [readable(sentence) for tokens in documents for sentence in tokens.sentences()]
        vectors = self._word_vectors([word for sentence in sentences for word in sentence])
        states = np.empty_like(vectors)
        start = 0
        # A sentence a run: its 8-bit rounding then owes nothing to any other sentence.
        for sentence in sentences:
            end = start + len(sentence)
            (states[start:end],) = self._sentences.run(["states"], {"vectors": vectors[start:end]})
            start = end
        return states

    def _word_vectors(self, words: list[str]) -> Floats:
        if len(self._vectors) > _REMEMBERED_WORDS:
            self._vectors = {}
        known = self._vectors
        if new := list(set(words).difference(known)):
            pieces, traits = self._clues.of(new)
            (vectors,) = self._words.run(["vectors"], {"pieces": pieces, "traits": traits})
            known.update(zip(new, map(np.ndarray.tobytes, vectors), strict=True))
        joined = b"".join(map(known.__getitem__, words))
        return np.frombuffer(joined, np.float32).reshape(-1, self.dimension)
