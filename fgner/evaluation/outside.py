"""Other people's systems: the sentences that they are given, and the output that they return."""

import logging
from pathlib import Path

from fgner.document import split_sentences
from fgner.evaluation.alignment import read_aligned
from fgner.evaluation.datasets import Dataset
from fgner.evaluation.labels import relabelled
from fgner.evaluation.predict import unlabelled
from fgner.files import write_text
from fgner.formats.jsonl import to_line
from fgner.formats.predictions import write_predictions
from fgner.stage import Resources
from fgner.tagging.trim import trim_document
from fgner.taxonomy import load_taxonomy
from fgner.typers.root import RootTyper


def export_sentences(dataset: Dataset, output: Path, given_mentions: bool = False) -> None:
    """JSON Lines with no labels: a sentence a line, with `tokens` and the id `document:number`."""
    lines = []
    for document in dataset.read().documents:
        for number, sentence in enumerate(split_sentences(document)):
            sentence.id = f"{document.id}:{number}"
            lines.append(to_line(unlabelled(sentence, given_mentions)))
    write_text(output, "".join(lines))


def import_predictions(
    source: Path,
    dataset: Dataset,
    output: Path,
    coarse_only: bool = False,
    taxonomy: Path | None = None,
) -> None:
    """Turn anything that `fgner score` reads into a predictions file.

    A `coarse_only` system gives OntoNotes' labels and spans. For a fine-typed dataset they are
    trimmed and typed with the taxonomy's roots, exactly as our own tagger's are.
    """
    found = read_aligned(source, dataset.read())
    for note in found.notes:
        logging.getLogger(__name__).warning(note)
    documents = found.documents
    if coarse_only or dataset.labels == "coarse":
        documents = relabelled(documents, lambda e: [e.coarse] if e.coarse else e.types)
    if coarse_only and dataset.labels == "fine":
        typer = RootTyper(Resources(source.parent, load_taxonomy(taxonomy), None))
        documents = list(map(trim_document, documents))
        for document in documents:
            for entity in document.entities:
                entity.coarse = entity.types[0]
            typer.annotate(document)
    write_predictions(output, documents)
