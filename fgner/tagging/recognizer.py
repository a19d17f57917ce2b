"""The part of a model that reads the encoder's vectors. Each passage is encoded once."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass, replace

from fgner.document import Document, Entity, Floats, Tokens, entity_at, tokens_of
from fgner.encoders.base import Encoder
from fgner.errors import FgnerError
from fgner.tagging.passages import passages
from fgner.tagging.tagger import Tagger
from fgner.tagging.trim import trim_span, without_outer_quotes

Spans = list[tuple[int, int]]
Reader = Callable[[Tokens, Floats, Spans, list[Entity], bool], None]
"""Adds evidence to a passage's entities, given their spans in it and whether they were given."""


@dataclass
class Recognizer:
    encoder: Encoder
    tagger: Tagger
    reader: Reader | None

    def find(self, document: Document, trim: bool) -> Document:
        """A copy of the document with the mentions that the tagger finds."""
        entities = []
        for offset, passage in passages(tokens_of(document)):
            features = self.encoder.encode([passage])
            spans, found = [], []
            for start, end, coarse in self.tagger.find(passage, features):
                if trim:
                    start, end = without_outer_quotes(passage.words, start, end)
                    start, end = trim_span(passage.words, start, end)
                spans.append((start, end))
                found.append(entity_at(document, offset + start, offset + end, coarse=coarse))
            if self.reader and found:
                self.reader(passage, features, spans, found, False)
            entities += found
        return replace(document, entities=entities)

    def classify(self, document: Document) -> Document:
        """A copy of the document with its own mentions, of which only the offsets are read."""
        entities = [_on_tokens(document, entity) for entity in document.entities]
        in_order = sorted(entities, key=lambda entity: entity._span)
        firsts = [entity._span[0] for entity in in_order]
        for offset, passage in passages(tokens_of(document)):
            length = len(passage.words)
            here = in_order[bisect_left(firsts, offset) : bisect_left(firsts, offset + length)]
            if not here:
                continue
            features = self.encoder.encode([passage])
            spans = [(e._span[0] - offset, min(e._span[1] - offset, length)) for e in here]
            classes = self.tagger.classify(passage, features, spans)
            for entity, coarse in zip(here, classes, strict=True):
                entity.coarse = coarse
            if self.reader:
                self.reader(passage, features, spans, here, True)
        return replace(document, entities=entities)


def _on_tokens(document: Document, given: Entity) -> Entity:
    """A bare entity with the given offsets, over all the tokens that they touch."""
    tokens = tokens_of(document)
    start, end = given.start, given.end
    first = bisect_right(tokens.starts, start) - 1
    if first < 0 or tokens.starts[first] + len(tokens.words[first]) <= start:
        first += 1
    last = bisect_left(tokens.starts, end)
    if not 0 <= start < end <= len(document.text) or first >= last:
        raise FgnerError(f"the mention from {start} to {end} holds no word of the text")
    return Entity(start, end, document.text[start:end], token_start=first, token_end=last)
