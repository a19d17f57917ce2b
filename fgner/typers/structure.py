"""Folding the linked item's types into what the context typer believes."""

import math

import numpy as np

from fgner.document import Document, Floats
from fgner.kb.names import HUMAN
from fgner.linking.learnt import shipped_weights
from fgner.linking.ranking import Link
from fgner.stage import Resources

FOLDING = ("same_root", "broad_type", "narrow_type", "occupation", "overlooked", "other_use")


class StructureTyper:
    def __init__(self, resources: Resources) -> None:
        taxonomy = resources.taxonomy
        people = [path for path, spec in taxonomy.types.items() if HUMAN in spec.wikidata]
        people += [path for path in taxonomy.refined_from("PERSON") if taxonomy.subtypes(path)]
        occupations = {path for person in people for path in taxonomy.subtypes(person)}
        # Only the text can show that a person is meant as an athlete, so these get a weight apart.
        self._is_occupation = np.array([*(path in occupations for path in taxonomy.types), False])
        is_broad = np.array([*(bool(taxonomy.subtypes(path)) for path in taxonomy.types), True])
        self._is_broad = is_broad & ~self._is_occupation
        self._is_narrow = ~is_broad & ~self._is_occupation
        self.set_weights([shipped_weights().folding[name] for name in FOLDING])

    def set_weights(self, weights: list[float]) -> None:
        self._same_root, broad, narrow, occupation, overlooked, other_use = weights
        self._trust_in_other_use = 1 / (1 + math.exp(-other_use))
        by_kind = broad * self._is_broad + narrow * self._is_narrow
        self._lift = (by_kind + occupation * self._is_occupation).astype(np.float32)
        self._floor = (np.exp(overlooked) * self._is_narrow).astype(np.float32)

    def annotate(self, document: Document) -> None:
        for entity in document.entities:
            evidence = entity._evidence
            if not evidence.candidates or evidence.belief is None:
                continue
            link: Link = evidence.candidates[0]
            if types := link.candidate.types:
                evidence.belief = self.fold(evidence.belief, link, entity.coarse)
                entity.reason.setdefault("type_evidence", []).append(
                    f"{entity.kb_id} is {', '.join(types.paths) or 'of none of the types'}"
                    f" in the knowledge base (link {link.probability:.2f})"
                )

    def fold(self, belief: Floats, link: Link, coarse: str | None) -> Floats:
        """The belief if the item's types are the mention's, mixed with the belief as it was."""
        types, trust = link.candidate.types, link.probability
        assert types is not None
        # A town's name may stand for its team.
        if link.candidate.is_other_than(coarse):
            trust *= self._trust_in_other_use
        same_root = types.agreement[0]
        # The item can supply a subtype that the text never suggested, but not another root.
        if_right = belief + self._floor * types.own * (same_root @ belief)
        if_right *= np.exp(self._same_root * same_root + self._lift * types.own)
        folded: Floats = if_right * (trust / if_right.sum()) + belief * (1 - trust)
        return folded
