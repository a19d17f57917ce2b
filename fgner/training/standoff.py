"""Labels kept apart from their sentences, for text that the project may not hold.

A line is a sentence's key and then its mentions, with tabs between: `3 5 city` marks words 3 and 4.
"""

from collections.abc import Iterable
from hashlib import blake2b
from pathlib import Path

from fgner.document import Document, from_sentences, tokens_of
from fgner.errors import FgnerError
from fgner.files import read_text
from fgner.training.progress import console
from fgner.training.sources import labelled

_LEAST_FOUND = 0.5
"""Copies of a corpus differ in their sections. One with fewer of the sentences is another."""


def sentence_key(words: Iterable[str]) -> str:
    return blake2b(" ".join(words).encode(), digest_size=6).hexdigest()


def read_standoff(path: Path, documents: Iterable[Document]) -> list[Document]:
    """The sentences of `documents` that the file labels, in its order and with its labels alone."""
    known = {sentence_key(words): words for d in documents for words in tokens_of(d).sentences()}
    lines = read_text(path).splitlines()
    sentences = []
    for number, line in enumerate(lines, 1):
        key, *mentions = line.split("\t")
        if key in known:
            spans = [(int(start), int(end), name) for start, end, name in map(str.split, mentions)]
            sentences.append(
                labelled(from_sentences([known[key]]), spans, f"{path}, line {number}")
            )
    if len(sentences) < len(lines):
        found = f"{path}: the corpora hold {len(sentences):,} of its {len(lines):,} sentences"
        if len(sentences) < _LEAST_FOUND * len(lines):
            raise FgnerError(f"{found}; check `ontonotes`")
        console.print(found)
    return sentences
