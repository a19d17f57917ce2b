"""The document and the entity that every stage takes and returns."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

# fmt: off
COARSE_TYPES = (
    "PERSON", "NORP", "FAC", "ORG", "GPE", "LOC", "PRODUCT", "DATE", "TIME", "PERCENT", "MONEY",
    "QUANTITY", "ORDINAL", "CARDINAL", "EVENT", "WORK_OF_ART", "LAW", "LANGUAGE",
)
# fmt: on


@dataclass(slots=True)
class Tokens:
    """A text's words. Each is the slice of the text that begins at its `starts` entry."""

    words: list[str]
    starts: list[int]
    sentence_ends: list[int]
    given: bool = False
    """Whether the user split the text, in which case the output shows token offsets."""

    def sentence_spans(self) -> Iterator[tuple[int, int]]:
        return zip([0, *self.sentence_ends], self.sentence_ends, strict=False)

    def sentences(self) -> list[list[str]]:
        return [self.words[start:end] for start, end in self.sentence_spans()]


@dataclass(slots=True)
class Evidence:
    """What one stage leaves for the next about a mention. It is never written out."""

    belief: Floats | None = None
    """The chance of each of the taxonomy's types being the deepest right one, then of none."""
    meaning: Floats | None = None
    """The mention in its sentence, as a unit vector in the lexicon's space."""
    candidates: list[Any] = field(default_factory=list)


@dataclass(slots=True)
class Entity:
    """A mention: `document.text[start:end]`, its types and its knowledge-base id."""

    start: int
    end: int
    text: str
    coarse: str | None = None
    types: list[str] = field(default_factory=list)
    score: float | None = None
    kb_id: str | None = None
    token_start: int | None = None
    token_end: int | None = None
    reason: dict[str, Any] = field(default_factory=dict, repr=False, compare=False)
    _evidence: Evidence = field(default_factory=Evidence, repr=False, compare=False)

    @property
    def _span(self) -> tuple[int, int]:
        assert self.token_start is not None and self.token_end is not None
        return self.token_start, self.token_end


@dataclass(slots=True)
class Document:
    """A text and the entities in it."""

    text: str
    entities: list[Entity] = field(default_factory=list)
    id: str | int | None = None
    meta: dict[str, Any] = field(default_factory=dict)
    _tokens: Tokens | None = field(default=None, repr=False, compare=False)

    def _repr_html_(self) -> str:
        """How a notebook shows it."""
        from fgner.formats.html import fragment  # not above: the formats build on this module

        return fragment(self)


def from_sentences(sentences: Iterable[Sequence[str]], id: str | int | None = None) -> Document:
    """A document of split sentences: spaces join the words, and line ends the sentences."""
    tokens = Tokens([], [], [], given=True)
    lines = []
    offset = 0
    for sentence in filter(None, sentences):
        for word in sentence:
            tokens.starts.append(offset)
            offset += len(word) + 1
        tokens.words.extend(sentence)
        tokens.sentence_ends.append(len(tokens.words))
        lines.append(" ".join(sentence))
    return Document("\n".join(lines), id=id, _tokens=tokens)


def tokens_of(document: Document) -> Tokens:
    assert document._tokens is not None, "the document has not been split into tokens"
    return document._tokens


def entity_at(document: Document, token_start: int, token_end: int, **fields: Any) -> Entity:
    """The entity over a range of tokens, which count through the whole document."""
    tokens = tokens_of(document)
    start = tokens.starts[token_start]
    end = tokens.starts[token_end - 1] + len(tokens.words[token_end - 1])
    text = document.text[start:end]
    return Entity(start, end, text, token_start=token_start, token_end=token_end, **fields)


def moved(entity: Entity, document: Document, token_start: int, token_end: int) -> Entity:
    """A copy of the entity, with its labels, over other tokens."""
    copy = entity_at(document, token_start, token_end, coarse=entity.coarse, kb_id=entity.kb_id)
    copy.types, copy.score, copy.reason = list(entity.types), entity.score, dict(entity.reason)
    return copy


def split_sentences(document: Document) -> list[Document]:
    """Each sentence as a document of its own, with its entities."""
    tokens = tokens_of(document)
    parts = [from_sentences([words], document.id) for words in tokens.sentences()]
    starts = [0, *tokens.sentence_ends]
    for entity in document.entities:
        start, end = entity._span
        number = bisect_right(tokens.sentence_ends, start)
        part, offset = parts[number], starts[number]
        part.entities.append(moved(entity, part, start - offset, end - offset))
    return parts
