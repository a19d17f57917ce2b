"""What the two ELMo encoders share: TF-Hub's `tokens` signature, fed in batches."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import tensorflow as tf

from fgner.document import Floats, Tokens
from fgner.encoders.spelling import respell

_BATCH_WORDS = 2048  # padding included; a word takes 200 kB in the full-size convolutions


def set_up_tensorflow(threads: int) -> None:
    """TensorFlow takes a GPU unasked. Both settings are fixed once it has run anything."""
    with suppress(RuntimeError):
        tf.config.threading.set_intra_op_parallelism_threads(threads)
        for gpu in tf.config.list_physical_devices("GPU"):
            tf.config.experimental.set_memory_growth(gpu, True)


class ElmoEncoder:
    def __init__(self, signature: Callable[..., Mapping[str, Any]]) -> None:
        self._signature = signature
        self.dimension: int = self._run([["."]]).shape[-1]

    def encode(self, documents: Sequence[Tokens]) -> Floats:
        rows = [np.zeros((0, self.dimension), np.float32)]
        # TF-Hub's vectors are reported to vary with batch mates, so no batch spans documents.
        for tokens in documents:
            sentences = [[respell(word) for word in words] for words in tokens.sentences()]
            encoded: dict[int, Floats] = {}
            for batch in _batches([len(words) for words in sentences]):
                vectors = self._run([sentences[number] for number in batch])
                encoded |= dict(zip(batch, vectors, strict=True))
            rows += [encoded[number][: len(words)] for number, words in enumerate(sentences)]
        return np.concatenate(rows)

    def _run(self, sentences: list[list[str]]) -> Floats:
        lengths = [len(words) for words in sentences]
        padded = [words + [""] * (max(lengths) - len(words)) for words in sentences]
        outputs = self._signature(tokens=tf.constant(padded), sequence_len=tf.constant(lengths))
        return np.asarray(outputs["elmo"], np.float32)


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    """Sentence numbers, grouped so that each batch holds sentences of like length."""
    order = sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True)
    start = 0
    while start < len(order):
        size = max(1, _BATCH_WORDS // lengths[order[start]])
        yield order[start : start + size]
        start += size
