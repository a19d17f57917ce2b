"""Fitting the weights of the context linker and of the structure typer."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from fgner.document import Document, Entity, Floats
from fgner.evaluation.linking import read_half, recognize_names
from fgner.evaluation.predict import Predictor, unlabelled
from fgner.files import write_text
from fgner.linking.coreference import Antecedents
from fgner.linking.in_context import ContextLinker
from fgner.linking.learnt import WEIGHTS, Weights
from fgner.linking.links import linkable, name_of
from fgner.linking.ranking import FEATURES, Context
from fgner.stage import Resources
from fgner.typers.structure import FOLDING, StructureTyper

Vector = NDArray[np.float64]
Prior = dict[str, tuple[float, float]]

# A few hundred names cannot settle every weight, so each has a prior mean and spread.
# The slice has few obscure namesakes, and left to itself would teach that fame always wins. So the
# priors of fame, of the words around a name and of a name in another use are narrow.
# fmt: off
RANKING_PRIOR: Prior = {
    "label": (2, 1), "alias": (1.5, 1), "place": (2, 1), "singular": (0.5, 1), "partial": (0, 1),
    "shortened": (0.5, 1), "other_case": (-1.5, 0.7), "one_word": (-0.5, 0.7),
    "lone_personal_name": (-2, 0.7), "early_id": (0.7, 0.05), "sitelinks": (1, 0.1),
    "title": (0.7, 0.5), "own": (7, 1), "same_root": (0.6, 0.3), "same_type": (0.4, 0.3),
    "other_coarse": (-1, 0.7), "sentence_words": (1.8, 0.1), "nearby_words": (1, 0.1),
    "name_words": (1, 0.3), "sentence_fit": (10, 0.5), "meaning_fit": (3, 2),
    "looser": (-1, 0.7), "person_or_not": (-1.5, 0.7),
}
FOLDING_PRIOR: Prior = {
    "same_root": (1, 0.3), "broad_type": (0.5, 1), "narrow_type": (3, 1), "occupation": (0.7, 0.5),
    "overlooked": (-4, 1), "other_use": (-1, 0.15),
}
# fmt: on


def fit_link_weights(
    pipeline: Predictor, wiki_fair: Path, typed: list[Document], output: Path = WEIGHTS
) -> Weights:
    """Fit on Wiki-Fair's tuning half, and on `typed` sentences that the pipeline never learnt."""
    resources = Resources(output.parent, pipeline.taxonomy, pipeline.kb)
    linked = read_half(wiki_fair, "tuning")
    ranking = fit_ranking(resources, linked, recognize_names(pipeline, linked))
    seen = pipeline._recognize([unlabelled(d, keep_spans=True) for d in typed], given_mentions=True)
    weights = Weights(ranking=ranking, folding=fit_folding(resources, ranking, typed, seen))
    write_text(output, weights.model_dump_json(indent=1) + "\n")
    return weights


def fit_ranking(
    resources: Resources, gold: list[Document], recognized: list[Document]
) -> dict[str, float]:
    """A conditional logit over each name's candidates and, last, no link."""
    choices = list(_choices(resources, gold, recognized))

    def loss(weights: Vector) -> float:
        scores = [(np.append(features @ weights, 0), right) for features, right in choices]
        return float(sum(np.logaddexp.reduce(row) - row[right] for row, right in scores))

    return _most_probable(loss, FEATURES, RANKING_PRIOR)


def fit_folding(
    resources: Resources,
    ranking: dict[str, float],
    gold: list[Document],
    recognized: list[Document],
) -> dict[str, float]:
    """The weights under which linked mentions' deepest gold types are likeliest."""
    taxonomy = resources.taxonomy
    linker, typer = ContextLinker(resources), StructureTyper(resources)
    linker.weights[:] = [ranking[name] for name in FEATURES]
    examples = []
    for truth, document in zip(gold, deepcopy(recognized), strict=True):
        linker.annotate(document)
        for known, entity in zip(truth.entities, document.entities, strict=True):
            parents = set(map(taxonomy.parent, known.types))
            right = [taxonomy.index[path] for path in known.types if path not in parents]
            examples += [
                (entity._evidence.belief, link, entity.coarse, right)
                for link in entity._evidence.candidates
                if right and link.candidate.types and entity._evidence.belief is not None
            ]

    def loss(weights: Vector) -> float:
        typer.set_weights(weights.tolist())
        chances = [typer.fold(b, link, coarse)[right].sum() for b, link, coarse, right in examples]
        return float(-np.log(np.array(chances, dtype=np.float64) + 1e-3).sum())

    return _most_probable(loss, FOLDING, FOLDING_PRIOR)


def _choices(
    resources: Resources, gold: list[Document], recognized: list[Document]
) -> Iterator[tuple[Floats, int]]:
    """Each article's distinct names that have candidates and are short for no earlier name."""
    finder = ContextLinker(resources).finder
    assert finder is not None, "fitting needs a knowledge base"
    for truth, document in zip(gold, recognized, strict=True):
        context, antecedents = Context(document, resources), Antecedents()
        answers = {(entity.start, entity.end): entity.kb_id for entity in truth.entities}
        first_mentions: dict[str, Entity] = {}
        for entity in linkable(document):
            if not antecedents.find(entity):
                antecedents.add(entity)
                first_mentions.setdefault(name_of(entity), entity)
        for name, entity in first_mentions.items():
            if candidates := finder.find(name, entity.coarse):
                ids = [candidate.match.item.id for candidate in candidates.each]
                answer = answers[entity.start, entity.end]
                yield (
                    context.features(entity, candidates),
                    ids.index(answer) if answer in ids else -1,
                )


def _most_probable(
    loss: Callable[[Vector], float], names: tuple[str, ...], prior: Prior
) -> dict[str, float]:
    means, spreads = np.array([prior[name] for name in names], dtype=np.float64).T
    # The step suits the stages' single precision.
    found = minimize(
        lambda shift: loss(means + spreads * shift) + shift @ shift / 2,
        np.zeros(len(names)),
        method="L-BFGS-B",
        options={"eps": 1e-3, "ftol": 1e-6},
    )
    return dict(zip(names, (means + spreads * found.x).round(2).tolist(), strict=True))
