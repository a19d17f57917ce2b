"""Tokens for gold documents that came as raw text."""

from bisect import bisect_left
from itertools import pairwise

from fgner.document import Document, Tokens
from fgner.formats.labelled import set_tokens
from fgner.tagging.tokenizer import tokenize


def add_tokens(documents: list[Document]) -> None:
    """Give raw text fgner's tokens and sentences, cut and joined so that every mention fits."""
    for document in (document for document in documents if document._tokens is None):
        edges = {edge for entity in document.entities for edge in (entity.start, entity.end)}
        tokens = _cut(tokenize(document.text), edges)
        set_tokens(document, tokens)
        if len(tokens.sentence_ends) > 1:
            inside = {i for e in document.entities for i in range(e._span[0] + 1, e._span[1])}
            tokens.sentence_ends = [end for end in tokens.sentence_ends if end not in inside]


def _cut(tokens: Tokens, edges: set[int]) -> Tokens:
    cuts: dict[int, list[int]] = {}
    for edge in sorted(edges):
        index = bisect_left(tokens.starts, edge) - 1
        if index >= 0 and (offset := edge - tokens.starts[index]) < len(tokens.words[index]):
            cuts.setdefault(index, []).append(offset)
    if not cuts:
        return tokens
    result = Tokens([], [], [])
    for first, last in tokens.sentence_spans():
        for index in range(first, last):
            word = tokens.words[index]
            for left, right in pairwise([0, *cuts.get(index, ()), len(word)]):
                result.words.append(word[left:right])
                result.starts.append(tokens.starts[index] + left)
        result.sentence_ends.append(len(result.words))
    return result
