"""Choosing the labels that are scored, which are always an entity's `types`."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from fgner.document import Document, Entity
from fgner.formats.labelled import Corpus

_CONLL_TYPES = {"PER", "LOC", "ORG", "MISC"}
_BALASURIYA_TOKENS = 39_007


def relabelled(
    documents: Iterable[Document], labels_of: Callable[[Entity], list[str]]
) -> list[Document]:
    """Copies with new `types`, less the entities that are left with none."""
    return [
        replace(d, entities=[replace(e, types=t) for e in d.entities if (t := labels_of(e))])
        for d in documents
    ]


def coarse_as_types(documents: Iterable[Document]) -> list[Document]:
    return relabelled(documents, lambda entity: [entity.coarse] if entity.coarse else [])


def labels_in(documents: Iterable[Document]) -> set[str]:
    return {label for d in documents for entity in d.entities for label in entity.types}


def other_wikigold(corpus: Corpus) -> str | None:
    """A warning, if this is the four-type corpus that shares Wiki(gold)'s name."""
    size = sum(len(d._tokens.words) for d in corpus.documents if d._tokens)
    suspect = size == _BALASURIYA_TOKENS or "wikigold" in corpus.path.name.lower()
    if suspect and set() < labels_in(corpus.documents) <= _CONLL_TYPES:
        return (
            f"{corpus.path}: this looks like WikiGold (Balasuriya et al. 2009, 4 types), not"
            " FIGER's Wiki(gold) (113 types), which is exp.label in github.com/xiaoling/figer"
        )
    return None
