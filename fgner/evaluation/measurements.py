"""Figures that do not come from a predictions file, each set kept in a small JSON file."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel

from fgner.document import Document, entity_at, from_sentences, tokens_of
from fgner.errors import FgnerError
from fgner.evaluation.datasets import Dataset
from fgner.evaluation.labels import relabelled
from fgner.evaluation.metrics import score
from fgner.evaluation.predict import Predictor, predict, predict_coarse
from fgner.files import write_text

Figures = Mapping[str, int | float]
"""By name: a float is a percentage or a difference in points, and an int is a count."""


class Measurement(BaseModel):
    title: str
    system: str
    method: str
    figures: dict[str, int | float]


def write_measurement(output: Path, title: str, system: str, method: str, figures: Figures) -> None:
    measurement = Measurement(title=title, system=system, method=method, figures=dict(figures))
    write_text(output, measurement.model_dump_json(indent=1) + "\n")


def measure_case_loss(pipeline: Predictor, system: str, dataset: Dataset, output: Path) -> None:
    """End-to-end micro F1 on the text as written, in capitals and in lower case."""

    def f1(gold: list[Document]) -> float:
        if dataset.labels == "coarse":
            return score(gold, predict_coarse(pipeline, gold))["micro"].f1
        return score(gold, dataset.comparable(predict(pipeline, gold, "end_to_end")))["micro"].f1

    gold = dataset.read().documents
    figures = {"as written": f1(gold)}
    for name, recase in (("upper case", str.upper), ("lower case", str.lower)):
        figures[name] = f1([_recased(document, recase) for document in gold])
        figures[f"loss in {name}"] = figures["as written"] - figures[name]
    title = f"Letter case, {dataset.title or dataset.name}"
    write_measurement(output, title, system, "End-to-end micro F1, every token recased.", figures)


def measure_new_taxonomy(
    pipeline: Predictor, system: str, dataset: Dataset, output: Path, method: str = ""
) -> None:
    """Accuracy on the given mentions that have one of the types of the pipeline's taxonomy."""
    types = pipeline.taxonomy.types
    gold = relabelled(dataset.read().documents, lambda e: [t for t in e.types if t in types])
    mentions = sum(len(document.entities) for document in gold)
    if not mentions:
        raise FgnerError(f"{dataset.path}: no mention has a type of {pipeline.taxonomy.name}")
    accuracy = score(gold, predict(pipeline, gold, "given"))["strict"].recall
    figures = {"accuracy": accuracy, "types": len(types), "mentions": mentions}
    method = method or f"Given mentions of {dataset.title or dataset.name}; no training."
    write_measurement(output, f"A new taxonomy, {pipeline.taxonomy.name}", system, method, figures)


def _recased(document: Document, recase: Callable[[str], str]) -> Document:
    sentences = ([recase(word) for word in words] for words in tokens_of(document).sentences())
    copy = from_sentences(sentences, document.id)
    entities = [entity_at(copy, *entity._span, types=entity.types) for entity in document.entities]
    return replace(copy, entities=entities)
