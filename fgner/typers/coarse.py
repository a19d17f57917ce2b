"""A belief from the OntoNotes type alone, for a model that has no context typer."""

import numpy as np

from fgner.document import COARSE_TYPES, Entity, Floats, Tokens
from fgner.taxonomy import Taxonomy

_BROADEST = 0.7


class CoarseBelief:
    def __init__(self, taxonomy: Taxonomy) -> None:
        self._beliefs = {coarse: _belief(taxonomy, coarse) for coarse in (*COARSE_TYPES, None)}

    def read(
        self,
        tokens: Tokens,
        features: Floats,
        spans: list[tuple[int, int]],
        entities: list[Entity],
        given: bool,
    ) -> None:
        for entity in entities:
            entity._evidence.belief = self._beliefs[entity.coarse]
            entity.reason["type_evidence"] = [f"tagged {entity.coarse}"]


def _belief(taxonomy: Taxonomy, coarse: str | None) -> Floats:
    belief = np.zeros(len(taxonomy.types) + 1, np.float32)
    paths = taxonomy.refined_from(coarse)
    roots = [path for path in paths if not taxonomy.filed_under(path)]
    if roots:
        belief[[taxonomy.index[path] for path in paths]] = (1 - _BROADEST) / len(paths)
        belief[taxonomy.index[roots[0]]] += _BROADEST
    else:
        belief[-1] = 1
    return belief
