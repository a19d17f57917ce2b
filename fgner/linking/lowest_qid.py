"""The paper's linker: of the items with the mention's name, the one with the lowest Q-id."""

from functools import lru_cache

from fgner.document import Document
from fgner.kb import Item, KnowledgeBase, Match
from fgner.kb.names import HUMAN
from fgner.linking.links import by_lowest_qid, linkable, name_of, record_link
from fgner.stage import Resources

_LOCATION, _FOOD, _ORGANIZATION = "Q2221906", "Q2095", "Q43229"


def passes_neckar(kb: KnowledgeBase, item: Item, coarse: str | None) -> bool:
    """NECKAr's test for a person, a location or an organization. Other types have none."""

    def is_under(class_id: str, top: str) -> bool:
        return top in kb.ancestors(class_id)

    if coarse == "PERSON":
        return HUMAN in item.instance_of
    if coarse in ("GPE", "LOC"):
        return any(is_under(c, _LOCATION) and not is_under(c, _FOOD) for c in item.instance_of)
    if coarse == "ORG":
        return any(is_under(c, _ORGANIZATION) for c in item.instance_of)
    return True


class LowestQidLinker:
    def __init__(self, resources: Resources, aliases: bool = True, neckar: bool = True) -> None:
        self._kb = resources.kb
        self._aliases = aliases
        self._neckar = neckar
        self._ranked = lru_cache(20_000)(self._rank)

    def annotate(self, document: Document) -> None:
        if self._kb is None:
            return
        entities = linkable(document)
        self._kb.prefetch(map(name_of, entities))
        for entity in entities:
            ranked = self._ranked(name_of(entity), entity.coarse if self._neckar else None)
            record_link(entity, ranked[0] if ranked else None, ((match, None) for match in ranked))

    def _rank(self, name: str, coarse: str | None) -> list[Match]:
        assert self._kb is not None
        matches = [
            match
            for match in self._kb.lookup_literal(name)
            if (self._aliases or match.kind == "label")
            and passes_neckar(self._kb, match.item, coarse)
        ]
        best_of_each: dict[str, Match] = {}
        for match in sorted(matches, key=by_lowest_qid):
            best_of_each.setdefault(match.item.id, match)
        return list(best_of_each.values())
