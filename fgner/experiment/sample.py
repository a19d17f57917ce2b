"""The two sets of word vectors that the sample trains on the spot, as it downloads nothing."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from fgner.document import Document, tokens_of
from fgner.encoders.word_vectors import convert
from fgner.files import atomic, read_text
from fgner.taxonomy import Taxonomy, plain_name

_WORDS_SEEN = 400_000
"""Small texts are read again and again, until this many words have gone by."""


def train_tiny_encoder(documents: Iterable[Document], output: Path) -> None:
    vectors = _word2vec([words for d in documents for words in tokens_of(d).sentences()], window=2)
    with atomic(output) as draft:
        np.savez(draft, words=vectors.index_to_key, vectors=vectors.vectors)


def train_word_vectors(items: Path, taxonomy: Taxonomy, output: Path) -> None:
    """From the names and descriptions of the items and of the types."""
    records = map(json.loads, read_text(items).splitlines())
    texts = [f"{record['label']} {record['description']}" for record in records]
    texts += [f"{plain_name(path)} {spec.description}" for path, spec in taxonomy.types.items()]
    vectors = _word2vec([re.findall(r"\w+", text) for text in texts], window=8)
    with TemporaryDirectory() as scratch:
        file = Path(scratch, "sample.bin")
        vectors.save_word2vec_format(str(file), binary=True)
        convert(file, output)


def _word2vec(sentences: list[list[str]], window: int) -> Any:
    from gensim.models import Word2Vec

    lowered = [[word.lower() for word in words] for words in sentences]
    epochs = max(1, _WORDS_SEEN // sum(map(len, lowered)))
    # With one worker, the seed decides the result.
    return Word2Vec(
        lowered, vector_size=32, window=window, min_count=1, sg=1, epochs=epochs, workers=1, seed=0
    ).wv
