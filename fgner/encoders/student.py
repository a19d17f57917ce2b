"""The encoder of `fast`: a vector for each distinct word, then a small BiLSTM over a sentence."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from fgner.document import Floats, Tokens
from fgner.encoders.spelling import readable
from fgner.encoders.word_clues import WordClues
from fgner.networks import open_network

_REMEMBERED_WORDS = 60_000
_SENTENCES_A_RUN, _LEAST_FILLED = 12, 0.72

Span = tuple[int, int]


class StudentEncoder:
    def __init__(
        self, threads: int, tokenizer: Path, names: Path, words: Path, sentences: Path
    ) -> None:
        self._clues = WordClues(tokenizer, names)
        # A few sentences are too little work to share among threads.
        self._words, self._sentences = open_network(words, 1), open_network(sentences, 1)
        self.dimension: int = self._sentences.get_inputs()[0].shape[-1]
        self._vectors: dict[str, bytes] = {}

    def encode(self, documents: Sequence[Tokens]) -> Floats:
        # A run shares its 8-bit rounding, so it never holds sentences of two documents.
        states = [self._encode(tokens) for tokens in documents if tokens.words]
        return np.concatenate(states) if states else np.zeros((0, self.dimension), np.float32)

    def _encode(self, tokens: Tokens) -> Floats:
        vectors = self._word_vectors([w for words in tokens.sentences() for w in readable(words)])
        states = np.empty_like(vectors)
        for group in _of_like_length(tokens.sentence_spans()):
            lengths = [end - start for start, end in group]
            padded = np.zeros((lengths[0], len(group), self.dimension), np.float32)
            for column, (start, end) in enumerate(group):
                padded[: end - start, column] = vectors[start:end]
            inputs = {"vectors": padded, "lengths": np.array(lengths, np.int32)}
            (read,) = self._sentences.run(["states"], inputs)
            for column, (start, end) in enumerate(group):
                states[start:end] = read[: end - start, column]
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


def _of_like_length(spans: Iterable[Span]) -> Iterator[list[Span]]:
    """Groups of sentences, the longest first. An LSTM reads several faster than one by one."""
    group: list[Span] = []
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        longest = group[0][1] - group[0][0] if group else 0
        if len(group) == _SENTENCES_A_RUN or end - start < _LEAST_FILLED * longest:
            yield group
            group = []
        group.append((start, end))
    yield group
