"""Labels kept apart from their sentences, for text that the project may not hold.

A line is a sentence's key and then its mentions, with tabs between: `3 5 city` marks words 3 and 4.
"""

import re
from collections.abc import Iterable
from hashlib import blake2b
from pathlib import Path

from fgner.document import Document, from_sentences, tokens_of
from fgner.errors import FgnerError
from fgner.files import read_text
from fgner.training.progress import console
from fgner.training.sources import labelled

_MENTION = re.compile(r"\s+(\d+) (\d+) (\w+)")
_LINE = re.compile(rf"([0-9a-f]{{12}})(?:{_MENTION.pattern})*")
_LEAST_FOUND = 0.5
"""Copies of a corpus differ in their sections. One with fewer of the sentences is another."""


def sentence_key(words: Iterable[str]) -> str:
    return blake2b(" ".join(words).encode(), digest_size=6).hexdigest()


def read_standoff(path: Path, documents: Iterable[Document]) -> list[Document]:
    """The sentences of `documents` that the file labels, in its order and with its labels alone."""
    known = {sentence_key(words): words for d in documents for words in tokens_of(d).sentences()}
    lines = {
        f"{path}, line {number}": line.strip().lower()
        for number, line in enumerate(read_text(path).splitlines(), 1)
        if line.strip()
    }
    sentences = []
    for place, line in lines.items():
        if not (parts := _LINE.fullmatch(line)):
            raise FgnerError(f"{place}: expected a key, then mentions as `3 5 city`, between tabs")
        if words := known.get(parts[1]):
            spans = [(int(start), int(end), name) for start, end, name in _MENTION.findall(line)]
            if not all(start < end <= len(words) for start, end, _ in spans):
                raise FgnerError(f"{place}: a mention is not within the {len(words)} words")
            sentences.append(labelled(from_sentences([words]), spans, place))
    if len(sentences) < len(lines):
        found = f"{path}: the corpora hold {len(sentences):,} of its {len(lines):,} sentences"
        if len(sentences) < _LEAST_FOUND * len(lines):
            raise FgnerError(f"{found}; check `ontonotes`")
        console.print(found)
    return sentences
