"""Mentions for the context typer: what it sees, the types allowed, and what the mention means."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from fgner.document import Document, Entity, Floats, entity_at
from fgner.encoders.lexicon import unit
from fgner.kb import Item
from fgner.linking.item_types import ItemTyper
from fgner.linking.learnt import shipped_class_types
from fgner.stage import Resources
from fgner.tagging.trim import trim_document
from fgner.taxonomy import plain_name
from fgner.training.features import Halves
from fgner.training.finder_targets import NOT_NAMES, tagger_spans
from fgner.training.sources import Source
from fgner.training.tagger import Sentences
from fgner.typers.pooling import pool

NO_TYPE = ""
_GLOSSES = {"NORP": "nationality", "CARDINAL": "number", "QUANTITY": "quantity measurement"}
CORPORA = ("relabelled", "written", "few_nerd", "multiconer", "ontonotes")


@dataclass
class Example:
    pooled: Halves
    allowed: NDArray[np.bool_]
    meaning: Floats
    """Zeros where too little is known."""
    corpus: int
    sentence: Document
    entity: Entity


class ExampleMaker:
    def __init__(self, resources: Resources, narrow: bool = True) -> None:
        assert resources.kb
        self._narrow = narrow
        self._kb, self._taxonomy = resources.kb, resources.taxonomy
        self._embed = cache(resources.lexicon.embed)
        self._item_typer = ItemTyper(resources, resources.taxonomy, shipped_class_types())
        self._people = set(self._taxonomy.refined_from("PERSON"))

    def of_source(
        self, source: Source, sentences: Sentences, tagger_scores: Sequence[Floats]
    ) -> Iterator[Example]:
        for sentence, features, scores in zip(
            sentences.documents, sentences.features, tagger_scores, strict=True
        ):
            found = {span: coarse for span, (coarse, _) in tagger_spans(sentence, scores).items()}
            entities = [entity for entity in sentence.entities if entity.types]
            if source.marks == "everything":
                entities += _unmarked(sentence, found)
            else:  # these corpora take "American" for a place
                entities = [e for e in entities if found.get(e._span) != "NORP" or self._is_norp(e)]
            yield from self._examples(source.name, sentence, entities, features)

    def of_tuning(self, sentences: Sentences) -> Iterator[Example]:
        for sentence, features in zip(sentences.documents, sentences.features, strict=True):
            yield from self._examples(CORPORA[0], sentence, sentence.entities, features)

    def of_ontonotes(self, sentences: Sentences) -> Iterator[Example]:
        for sentence, features in zip(sentences.documents, sentences.features, strict=True):
            entities = trim_document(sentence).entities
            for entity in entities:
                entity.types = self._taxonomy.refined_from(entity.coarse)
                if entity.coarse in NOT_NAMES:
                    entity.types.append(NO_TYPE)
                    entity.reason["gloss"] = _GLOSSES.get(entity.coarse, entity.coarse)
            yield from self._examples("ontonotes", sentence, entities, features)

    def _is_norp(self, entity: Entity) -> bool:
        return any("NORP" in self._taxonomy.refines(path) for path in entity.types)

    def _examples(
        self, corpus: str, sentence: Document, entities: list[Entity], features: Halves
    ) -> Iterator[Example]:
        if not entities:
            return
        pooled = pool(features, [len(features)], [entity._span for entity in entities])
        for entity, row in zip(entities, pooled.astype(np.float16), strict=True):
            types, item = self._narrowed(entity)
            allowed = np.zeros(len(self._taxonomy.types) + 1, bool)
            allowed[[self._taxonomy.index.get(path, -1) for path in types]] = True
            meaning = self._meaning(entity.reason.get("gloss", ""), types, item)
            yield Example(row, allowed, meaning, CORPORA.index(corpus), sentence, entity)

    def _narrowed(self, entity: Entity) -> tuple[list[str], Item | None]:
        """The best-known item of that name and such a type says which of the types is meant."""
        is_person = not self._people.isdisjoint(entity.types)
        if not self._narrow or NO_TYPE in entity.types or (is_person and " " not in entity.text):
            return entity.types, None
        for match in sorted(self._kb.lookup(entity.text), key=lambda match: match.kind != "label"):
            known = self._item_typer.types_of(match.item)
            paths = set(known.paths if known else ())
            if is_person and paths & self._people:  # only the text can show a person's subtype
                return entity.types, match.item
            if shared := sorted(paths.intersection(entity.types)):
                is_vague = any(self._taxonomy.subtypes(path) for path in shared)
                return entity.types if is_vague else shared, match.item
        return entity.types, None

    def _meaning(self, gloss: str, types: list[str], item: Item | None) -> Floats:
        meaning = self._embed(gloss)
        if len(types) == 1:
            meaning = unit(meaning + self._embed(plain_name(types[0])))
        if item:
            classes = " ".join(self._item_typer.labels(item.occupation or item.classes))
            meaning = meaning + self._embed(classes) + self._embed(item.description or "")
        return unit(meaning)


def _unmarked(sentence: Document, found: dict[tuple[int, int], str]) -> Iterable[Entity]:
    """Numbers and nationalities that a fully marked sentence leaves out have no type."""
    marked = {word for entity in sentence.entities for word in range(*entity._span)}
    return [
        entity_at(sentence, start, end, types=[NO_TYPE])
        for (start, end), coarse in found.items()
        if coarse in NOT_NAMES and marked.isdisjoint(range(start, end))
    ]
