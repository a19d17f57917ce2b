"""Linking by name, prior, type and the text around a mention; to nothing where nothing fits."""

import math
from contextlib import nullcontext

import numpy as np

from fgner.document import Document, Entity
from fgner.linking.candidates import CandidateFinder, Candidates
from fgner.linking.coreference import Antecedents
from fgner.linking.learnt import shipped_weights
from fgner.linking.links import by_lowest_qid, check_choice, linkable, name_of, record_link
from fgner.linking.ranking import FEATURES, Context, Link
from fgner.stage import Resources

_SURE = 0.8
_LEAST_ODDS = 0.25
"""Against no link. Below even odds, as `structure` trusts a link no more than it deserves."""


class ContextLinker:
    def __init__(
        self,
        resources: Resources,
        rank: str = "context",
        partial_names: bool = True,
        coreference: bool = True,
    ) -> None:
        check_choice("rank", rank, ("context", "lowest_qid"))
        self._resources = resources
        self._by_context = rank == "context"
        self._coreference = coreference
        self.finder = CandidateFinder(resources, partial_names) if resources.kb else None
        self.weights = np.array([shipped_weights().ranking[name] for name in FEATURES], np.float32)

    def annotate(self, document: Document) -> None:
        entities = sorted(linkable(document), key=lambda entity: entity.start)
        with self.finder.looking_up(entities) if self.finder else nullcontext():
            self._link_all(entities, Context(document, self._resources))

    def _link_all(self, entities: list[Entity], context: Context) -> None:
        finder, antecedents = self.finder, Antecedents()
        for entity in entities:
            antecedent = antecedents.find(entity)
            # A person's earlier name settles it. "Senate" need not be "Senate Finance Committee".
            if finder and not (antecedent and entity.coarse == "PERSON"):
                self._link(entity, finder.find(name_of(entity), entity.coarse), context)
            if antecedent and not _stands_alone(entity, antecedent):
                self._resolve(entity, antecedent)
            elif self._coreference:
                antecedents.add(entity)

    def _link(self, entity: Entity, candidates: Candidates | None, context: Context) -> None:
        entity._evidence.candidates = []
        if candidates is None:
            record_link(entity, None, ())
            return
        odds = list(map(math.exp, context.scores(entity, candidates, self.weights)))
        total = 1 + sum(odds)  # no link has odds of 1
        links = [Link(one, o / total) for one, o in zip(candidates.each, odds, strict=True)]
        if self._by_context:
            links.sort(key=lambda link: -link.probability)
        else:
            links.sort(key=lambda link: by_lowest_qid(link.candidate.match))
        if not self._by_context or max(odds) > _LEAST_ODDS:
            entity._evidence.candidates = links[:1]
        chosen = links[0].candidate.match if entity._evidence.candidates else None
        record_link(entity, chosen, ((one.match, round(chance, 3)) for one, chance in links))

    def _resolve(self, entity: Entity, antecedent: Entity) -> None:
        entity.kb_id = antecedent.kb_id
        entity._evidence.candidates = antecedent._evidence.candidates
        entity.reason["short_for"] = name_of(antecedent)
        if self.finder:
            entity.reason["candidates"] = list(antecedent.reason["candidates"])
            entity.reason["matched_name"] = antecedent.reason["matched_name"]
        own, earlier = entity._evidence.belief, antecedent._evidence.belief
        # What a person is depends on the sentence; a firm stays a firm.
        if entity.coarse != "PERSON" and own is not None and earlier is not None:
            entity._evidence.belief = (own + earlier) / 2


def _stands_alone(entity: Entity, antecedent: Entity) -> bool:
    """Whether a short name has a sure link of its own, which its antecedent does not better."""
    if entity.kb_id is None or entity.kb_id == antecedent.kb_id:
        return False
    link: Link = entity._evidence.candidates[0]
    return link.probability > _SURE and not entity.text.isupper()
