"""Cutting a document into passages, so that memory does not grow with its length."""

from collections.abc import Iterator

from fgner.document import Tokens

_PASSAGE_WORDS = 3000
_SENTENCE_WORDS = 250


def passages(tokens: Tokens) -> Iterator[tuple[int, Tokens]]:
    """Runs of whole sentences, each with its first word's index. No word is left out."""
    first = 0
    ends: list[int] = []
    for end in _sentence_ends(tokens):
        ends.append(end - first)
        if end - first >= _PASSAGE_WORDS or end == len(tokens.words):
            yield first, Tokens(tokens.words[first:end], tokens.starts[first:end], ends)
            first, ends = end, []


def _sentence_ends(tokens: Tokens) -> Iterator[int]:
    for start, end in tokens.sentence_spans():
        while end - start > _SENTENCE_WORDS:
            limit = start + _SENTENCE_WORDS
            # Not inside a name, if that can be helped: cut after a lower-case word.
            safe = (cut for cut in range(limit, limit - 50, -1) if tokens.words[cut - 1].islower())
            start = next(safe, limit)
            yield start
        if end > start:
            yield end
