"""Linking given names on Wiki-Fair, against the paper's rule of the lowest Q-id."""

from dataclasses import replace
from pathlib import Path
from typing import Literal

from fgner.document import Document, Entity
from fgner.errors import FgnerError
from fgner.evaluation.measurements import Figures, write_measurement
from fgner.evaluation.predict import Predictor
from fgner.formats.wiki_fair import read_wiki_fair
from fgner.kb import KnowledgeBase
from fgner.linking.links import by_lowest_qid, name_of

Half = Literal["tuning", "held_out"]


def read_half(path: Path, half: Half) -> list[Document]:
    """The first, third and so on of the articles are for tuning; the rest are held out."""
    return read_wiki_fair(path)[half == "held_out" :: 2]


def recognize_names(pipeline: Predictor, gold: list[Document]) -> list[Document]:
    """The articles' names as the pipeline sees them before any stage has run."""
    bare = [replace(d, entities=[Entity(e.start, e.end, e.text) for e in d.entities]) for d in gold]
    return pipeline._recognize(bare, given_mentions=True)


def measure_linking(pipeline: Predictor, system: str, wiki_fair: Path, output: Path) -> None:
    method = (
        "Accuracy on the given names of Wiki-Fair's held-out half whose item is in the knowledge"
        " base; no link is a wrong one. The baseline is the lowest Q-id of that exact label, else"
        " alias."
    )
    figures = evaluate_linking(pipeline, read_half(wiki_fair, "held_out"))
    write_measurement(output, "Linking, Wiki-Fair", system, method, figures)


def evaluate_linking(pipeline: Predictor, gold: list[Document]) -> Figures:
    if pipeline.kb is None:
        raise FgnerError("linking cannot be scored without a knowledge base; give one")
    predicted = recognize_names(pipeline, gold)
    for document in predicted:
        pipeline._refine(document)
    return score_links(gold, predicted, pipeline.kb)


def score_links(gold: list[Document], predicted: list[Document], kb: KnowledgeBase) -> Figures:
    """Both lists hold the same mentions in the same order."""
    pairs = [
        pair
        for truth, guess in zip(gold, predicted, strict=True)
        for pair in zip(truth.entities, guess.entities, strict=True)
    ]
    kb.prefetch(name_of(truth) for truth, _ in pairs)
    known: list[tuple[str | None, ...]] = []
    unknown: list[tuple[str | None, ...]] = []
    for truth, guess in pairs:
        links = (truth.kb_id, guess.kb_id, _lowest_qid(kb, name_of(truth)))
        (known if truth.kb_id and kb.item(truth.kb_id) else unknown).append(links)
    accuracy = _percent([ours == right for right, ours, _ in known])
    baseline = _percent([lowest == right for right, _, lowest in known])
    return {
        "accuracy": accuracy,
        "lowest Q-id": baseline,
        "gain": accuracy - baseline,
        "names": len(known),
        "other names": len(unknown),
        "other names left unlinked": _percent([ours is None for _, ours, _ in unknown]),
        "other names left unlinked by lowest Q-id": _percent([low is None for *_, low in unknown]),
    }


def _lowest_qid(kb: KnowledgeBase, name: str) -> str | None:
    exact = [match for match in kb.lookup(name) if match.name == name]
    return min(exact, key=by_lowest_qid).item.id if exact else None


def _percent(outcomes: list[bool]) -> float:
    return 100 * sum(outcomes) / max(len(outcomes), 1)
