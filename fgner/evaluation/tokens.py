"""Tokens for gold documents that came as raw text."""

from dataclasses import replace
from itertools import pairwise

from fgner.document import Document, Tokens
from fgner.formats.labelled import covering


def with_tokens(document: Document) -> Document:
    """fgner's own tokens and sentences, cut and joined so that every mention fits them."""
    if document._tokens is not None:
        return document
    from fgner.tagging.tokenizer import tokenize

    found = tokenize(document.text)
    edges = {edge for entity in document.entities for edge in (entity.start, entity.end)}
    tokens = Tokens([], [], [])
    for first, last in found.sentence_spans():
        for word, start in zip(found.words[first:last], found.starts[first:last], strict=True):
            end = start + len(word)
            for left, right in pairwise(
                [start, *sorted(edges.intersection(range(start + 1, end))), end]
            ):
                tokens.words.append(document.text[left:right])
                tokens.starts.append(left)
        tokens.sentence_ends.append(len(tokens.words))
    entities = [covering(entity, tokens) for entity in document.entities]
    inside = {i for entity in entities for i in range(entity._span[0] + 1, entity._span[1])}
    tokens.sentence_ends = [end for end in tokens.sentence_ends if end not in inside]
    return replace(document, entities=entities, _tokens=tokens)
