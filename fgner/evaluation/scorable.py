"""A gold file and some systems' files, read and made ready to be scored against each other."""

from dataclasses import dataclass
from pathlib import Path

from fgner.document import COARSE_TYPES, Document
from fgner.errors import FgnerError
from fgner.evaluation.alignment import read_aligned
from fgner.evaluation.labels import coarse_as_types, labels_in, other_wikigold
from fgner.evaluation.tokens import add_tokens
from fgner.formats.corpus import load_corpus
from fgner.formats.labelled import Corpus
from fgner.tagging.trim import trim_document
from fgner.taxonomy import Taxonomy

_MOST_NAMED = 40


@dataclass
class Scorable:
    gold: list[Document]
    systems: list[list[Document]]
    notes: list[str]


def read_scorable(gold: Path, systems: list[Path], taxonomy: Taxonomy, trim: bool) -> Scorable:
    truth = load_corpus(gold)
    add_tokens(truth.documents)
    mistake = other_wikigold(truth)
    try:
        corpora = [truth, *(read_aligned(path, truth) for path in systems)]
    except FgnerError as error:
        raise FgnerError(f"{error}. {mistake}" if mistake else error) from None
    if not labels_in(truth.documents):
        _use_coarse(truth)
    labels = labels_in(truth.documents)
    is_ontonotes = set() < labels <= set(COARSE_TYPES)
    notes = [mistake] if mistake else []
    if not labels:
        notes.append(f"{gold}: no mention has a label, so every score is 0")
    for corpus in corpora:
        if is_ontonotes and not labels_in(corpus.documents) & labels:
            _use_coarse(corpus)
        if trim:
            corpus.documents = list(map(trim_document, corpus.documents))
        notes += corpus.notes + _label_notes(corpus, taxonomy, is_ontonotes)
    return Scorable(truth.documents, [c.documents for c in corpora[1:]], list(dict.fromkeys(notes)))


def _use_coarse(corpus: Corpus) -> None:
    if any(entity.coarse for document in corpus.documents for entity in document.entities):
        corpus.documents = coarse_as_types(corpus.documents)
        corpus.notes.append(f"{corpus.path}: scoring `coarse`, as the gold has OntoNotes' labels")


def _label_notes(corpus: Corpus, taxonomy: Taxonomy, is_ontonotes: bool) -> list[str]:
    notes = []
    known = {*taxonomy.types, *(COARSE_TYPES if is_ontonotes else ())}
    if unknown := sorted(labels_in(corpus.documents) - known):
        named = ", ".join(
            label if label.isprintable() else repr(label) for label in unknown[:_MOST_NAMED]
        )
        more = f" and {len(unknown) - _MOST_NAMED} more" if len(unknown) > _MOST_NAMED else ""
        notes.append(
            f"{corpus.path}: labels outside the taxonomy {taxonomy.name}, scored as written:"
            f" {named}{more}"
        )
    if untyped := sum(not e.types for document in corpus.documents for e in document.entities):
        notes.append(f"{corpus.path}: entities with no type are not scored ({untyped:,} of them)")
    return notes
