"""Types from the encoder's view of a mention and its sentence."""

from bisect import bisect_right

import numpy as np

from fgner.document import COARSE_TYPES, Entity, Floats, Tokens
from fgner.manifest import TyperSpec
from fgner.networks import open_network
from fgner.stage import Resources
from fgner.taxonomy import Taxonomy, TypeSpec, load_taxonomy
from fgner.typers.by_name import CLUES, ByName
from fgner.typers.pooling import pool

NETWORK = "typer.onnx"
_GIVEN_UNTYPED = 1e-9
_AGAINST_THE_TAGGER = 0.1
_LEAST_FOR_EXTRA = 0.5
"""A mention of no OntoNotes type, and of no clear fine type either, is nearly always false."""


class ContextTyper:
    """Leaves a belief over the taxonomy's types, and a meaning, with each entity."""

    def __init__(self, resources: Resources, spec: TyperSpec) -> None:
        self._network = open_network(resources.folder / NETWORK, threads=1)
        wanted = resources.taxonomy
        self._names = [*wanted.types, "no type"]
        figer = load_taxonomy().types
        known = Taxonomy("known", {path: figer.get(path, TypeSpec()) for path in spec.types})
        self._by_name = None
        if wanted.types.keys() <= known.types.keys():
            self._to_wanted = _narrowing(known, wanted)
            self._typeable = {None, *(c for path in known.types for c in known.refines(path))}
            self._fits = {coarse: _fit(known, coarse) for coarse in (None, *COARSE_TYPES)}
        else:
            self._by_name = ByName(known, wanted, resources.lexicon)
            weights = {"next_word": 0.0} | spec.by_name  # a model may be older than this clue
            self._weights = np.array([weights[key] for key in (*CLUES, "none")], np.float32)

    def read(
        self,
        tokens: Tokens,
        features: Floats,
        spans: list[tuple[int, int]],
        entities: list[Entity],
        given: bool,
    ) -> None:
        if not (given or self._by_name):  # amounts and the like can have no type, and are many
            kept = []
            for number, entity in enumerate(entities):
                if entity.coarse in self._typeable:
                    kept.append(number)
                else:
                    entity.reason["type_evidence"] = [f"tagged {entity.coarse}"]
            if not kept:
                return
            spans, entities = [spans[n] for n in kept], [entities[n] for n in kept]
        pooled = pool(features, tokens.sentence_ends, spans)
        beliefs, meanings = self._network.run(["belief", "meaning"], {"pooled": pooled})
        if self._by_name:
            bounds, rows = [0, *tokens.sentence_ends], []
            for (start, end), entity, *seen in zip(spans, entities, beliefs, meanings, strict=True):
                first = bounds[bisect_right(bounds, start) - 1]
                words = tokens.words[first : bounds[bisect_right(bounds, end - 1)]]
                clues = self._by_name.clues(words, (start - first, end - first), *seen)
                weighed = clues, self._weights, entity.coarse, given
                rows.append(self._by_name.belief(*weighed, known=seen[0]))
            beliefs = np.stack(rows)
        else:
            beliefs = self._as_wanted(beliefs, entities, given)
        ranks = np.argsort(-beliefs, axis=1)[:, :2].tolist()
        source = "context and type names" if self._by_name else "context"
        for entity, belief, meaning, (best, next_best) in zip(
            entities, beliefs, meanings, ranks, strict=True
        ):
            entity._evidence.belief, entity._evidence.meaning = belief, meaning
            entity.reason["type_evidence"] = [
                f"{source}: {self._names[best]} {belief.item(best):.2f},"
                f" {self._names[next_best]} {belief.item(next_best):.2f}"
            ]

    def _as_wanted(self, beliefs: Floats, entities: list[Entity], given: bool) -> Floats:
        beliefs = beliefs * np.array([self._fits[entity.coarse] for entity in entities])
        if given:  # the user says that these are entities, so only a number may be of no type
            beliefs[[entity.coarse in self._typeable for entity in entities], -1] *= _GIVEN_UNTYPED
        else:
            is_false = np.array([entity.coarse is None for entity in entities])
            is_false &= beliefs.max(axis=1) < _LEAST_FOR_EXTRA * beliefs.sum(axis=1)
            beliefs[is_false] = 0
            beliefs[is_false, -1] = 1
        narrowed: Floats = beliefs / beliefs.sum(axis=1, keepdims=True) @ self._to_wanted
        return narrowed


def _fit(known: Taxonomy, coarse: str | None) -> Floats:
    """How well each type, and last no type, goes with what the tagger said."""
    fitting = [coarse in (known.refines(path) or [None]) for path in known.types]
    return np.where([*fitting, True], np.float32(1), np.float32(_AGAINST_THE_TAGGER))


def _narrowing(known: Taxonomy, wanted: Taxonomy) -> Floats:
    """A matrix that moves each known type's chance to the nearest wanted type at or above it."""
    matrix = np.zeros((len(known.types) + 1, len(wanted.types) + 1), np.float32)
    matrix[-1, -1] = 1
    for row, path in enumerate(known.types):
        places = [wanted.index[above] for above in known.lineage(path) if above in wanted.types]
        matrix[row, places[-1] if places else -1] = 1
    return matrix
