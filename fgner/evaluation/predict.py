"""Running a pipeline over a test set, in one of the benchmark's settings."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Literal, Protocol

from fgner.document import Document, Entity, entity_at, split_sentences, tokens_of
from fgner.errors import FgnerError
from fgner.evaluation.datasets import Dataset
from fgner.evaluation.labels import coarse_as_types, labels_in
from fgner.evaluation.reasons import write_reasons
from fgner.formats.predictions import write_predictions
from fgner.kb import KnowledgeBase
from fgner.taxonomy import Taxonomy

Setting = Literal["end_to_end", "given", "gold_roots"]
"""`given` is also the gold-span oracle; `gold_roots` adds the right coarse type to it."""


class Predictor(Protocol):
    """What the benchmark needs of a `fgner.Pipeline`."""

    @property
    def taxonomy(self) -> Taxonomy: ...

    @property
    def kb(self) -> KnowledgeBase | None: ...

    def _recognize(
        self, documents: list[Document], given_mentions: bool = False, trim: bool = True
    ) -> list[Document]: ...

    def _refine(self, document: Document) -> None: ...


def predict_to_file(
    pipeline: Predictor,
    dataset: Dataset,
    setting: Setting,
    output: Path,
    reasons: Path | None = None,
) -> None:
    """Write a predictions file and, for the HTML report, the reasons, which quote the corpus."""
    gold = dataset.read().documents
    if dataset.labels == "coarse":
        predicted = predict_coarse(pipeline, gold)
    else:
        if labels_in(gold).isdisjoint(pipeline.taxonomy.types):
            raise FgnerError(
                f"{dataset.path}: none of its labels is a type of the taxonomy"
                f" {pipeline.taxonomy.name}; set `taxonomy` to a file that has them"
            )
        predicted = predict(pipeline, gold, setting)
    write_predictions(output, predicted)
    if reasons:
        write_reasons(reasons, predicted, pipeline.taxonomy, pipeline.kb)


def predict(pipeline: Predictor, gold: list[Document], setting: Setting) -> list[Document]:
    """Fine types. Each sentence is tagged alone, since test sets seldom mark their documents."""
    given = setting != "end_to_end"
    sentences = [sentence for document in gold for sentence in split_sentences(document)]
    found = pipeline._recognize([unlabelled(s, given) for s in sentences], given_mentions=given)
    if pipeline.kb:
        pipeline.kb.prefetch([entity.text for sentence in found for entity in sentence.entities])
    for truth, sentence in zip(sentences, found, strict=True):
        if setting == "gold_roots":
            for known, entity in zip(truth.entities, sentence.entities, strict=True):
                entity.coarse = _right_coarse(known.types, entity.coarse, pipeline.taxonomy)
        pipeline._refine(sentence)
    return rejoined(gold, (sentence.entities for sentence in found))


def predict_coarse(pipeline: Predictor, gold: list[Document]) -> list[Document]:
    """The tagger's own spans, on whole documents, with OntoNotes' labels in `types`."""
    return coarse_as_types(pipeline._recognize([unlabelled(d) for d in gold], trim=False))


def unlabelled(document: Document, keep_spans: bool = False) -> Document:
    spans = [entity_at(document, *entity._span) for entity in document.entities if keep_spans]
    return replace(document, entities=spans)


def rejoined(gold: list[Document], by_sentence: Iterable[list[Entity]]) -> list[Document]:
    """The gold documents with other entities, whose token offsets count within each sentence."""
    remaining = iter(by_sentence)
    documents = [replace(document, entities=[]) for document in gold]
    for document in documents:
        for first, _ in tokens_of(document).sentence_spans():
            for entity in next(remaining):
                start, end = entity._span
                moved = entity_at(document, first + start, first + end, reason=entity.reason)
                moved.coarse, moved.types = entity.coarse, entity.types
                moved.score, moved.kb_id = entity.score, entity.kb_id
                document.entities.append(moved)
    return documents


def _right_coarse(labels: list[str], guess: str | None, taxonomy: Taxonomy) -> str | None:
    """The tagger's type if a gold label refines it, else the first that one does refine."""
    known = [label for label in labels if label in taxonomy.types]
    roots = map(taxonomy.root_of, known)
    fitting = [coarse for label in roots for coarse in taxonomy.refines(label)]
    return guess if guess in fitting else next(iter(fitting), None)
