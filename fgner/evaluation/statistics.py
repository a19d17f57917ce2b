"""A corpus's size, as Table 1 gives it."""

from pathlib import Path

from pydantic import BaseModel

from fgner.document import Document, tokens_of
from fgner.evaluation.datasets import Dataset
from fgner.evaluation.labels import coarse_as_types, labels_in
from fgner.files import write_text
from fgner.formats import ontonotes


class Statistics(BaseModel):
    dataset: str
    title: str
    types: int
    sentences: int
    unannotated_sentences: int
    """Those among `sentences` that are left out of training and scoring."""
    tokens: int
    mentions: int
    labels: int
    mention_tokens: int


def write_statistics(dataset: Dataset, output: Path) -> None:
    if dataset.split:
        documents = coarse_as_types(ontonotes.read_split(dataset.path, dataset.split))
        left_out = [document for document in documents if not ontonotes.is_annotated(document)]
    else:
        documents, left_out = dataset.read().documents, []
    entities = [entity for document in documents for entity in document.entities]
    statistics = Statistics(
        dataset=dataset.name,
        title=dataset.title or dataset.name,
        types=len(labels_in(documents)),
        sentences=_sentences(documents),
        unannotated_sentences=_sentences(left_out),
        tokens=sum(len(tokens_of(document).words) for document in documents),
        mentions=len(entities),
        labels=sum(len(entity.types) for entity in entities),
        mention_tokens=sum(entity._span[1] - entity._span[0] for entity in entities),
    )
    write_text(output, statistics.model_dump_json(indent=1) + "\n")


def _sentences(documents: list[Document]) -> int:
    return sum(len(tokens_of(document).sentence_ends) for document in documents)
