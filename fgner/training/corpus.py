"""Which OntoNotes documents a tagger learns from, and in what shape."""

import random
from collections.abc import Sequence

from fgner.document import Document, split_sentences, tokens_of
from fgner.training.settings import TaggerSettings

_UNLABELLED_WORDS = 300
"""A document this long with no mention was skipped by the annotators, whatever its section."""
_ALONE = 6
"""One document in this many is split up, so the tagger also knows sentences without context."""
_DEVELOPMENT_WORDS = 120_000


def training_part(documents: Sequence[Document], fraction: float) -> list[Document]:
    chosen = _shuffled(documents)
    chosen = chosen[: max(1, round(fraction * len(chosen)))]
    return [
        part
        for number, document in enumerate(chosen, 1)
        for part in (split_sentences(document) if number % _ALONE == 0 else [document])
    ]


def development_part(documents: Sequence[Document]) -> list[Document]:
    """Enough of the development set to choose an epoch by."""
    chosen, size = [], 0
    for document in _shuffled(documents):
        if size < _DEVELOPMENT_WORDS:
            chosen.append(document)
            size += len(tokens_of(document).words)
    return chosen


def tagger_corpus(
    train: Sequence[Document], development: Sequence[Document], settings: TaggerSettings
) -> list[Document]:
    """Every document whose features `train_tagger` reads, development first."""
    return development_part(development) + training_part(train, settings.fraction)


def _shuffled(documents: Sequence[Document]) -> list[Document]:
    # Not by the run's seed: runs with other seeds and fractions then share their features.
    kept = [d for d in documents if d.entities or len(tokens_of(d).words) < _UNLABELLED_WORDS]
    random.Random(0).shuffle(kept)
    return kept
