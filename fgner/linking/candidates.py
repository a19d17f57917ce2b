"""The items that a name may stand for, with all that is known of them before any context."""

import math
import re
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from fgner.document import Entity, Floats
from fgner.kb import Item, Match
from fgner.kb.item import id_number
from fgner.linking.item_types import ItemTyper, ItemTypes
from fgner.linking.learnt import shipped_class_types
from fgner.linking.links import name_of
from fgner.linking.variants import PLACES, inflections, places, rewordings, without_article
from fgner.stage import Resources
from fgner.taxonomy import load_taxonomy

MAX_CANDIDATES = 10
_MOST_PARTIAL = 5
_ALIASES_READ = 6
_EXACT, _LOOSE = ("label", "alias"), ("partial", "shortened")
_FORMS = (*_EXACT, "place", "singular", *_LOOSE)
NAME_FEATURES = (
    *_FORMS, "other_case", "one_word", "lone_personal_name", "early_id", "sitelinks", "title",
    "own", "looser", "person_or_not",
)  # fmt: skip
_KEYWORD = re.compile(r"[^\W\d_]{4,}|\d{4}")
# fmt: off
_NO_KEYWORDS = frozenset({
    "also", "american", "based", "been", "between", "born", "first", "former", "from", "known",
    "located", "part", "states", "that", "their", "under", "united", "used", "which", "with",
})
# fmt: on


class Candidate(NamedTuple):
    match: Match
    form: str
    types: ItemTypes | None
    """None if unknown, or if they are not the mention's: "French" is no country."""
    coarse: frozenset[str] | None
    keywords: frozenset[str]
    """The words of its description that the mention lacks."""
    name_words: frozenset[str]
    """The same of its own names: Pennsylvania, for a Johnstown."""

    def is_other_than(self, coarse: str | None) -> bool:
        """Whether the item and the mention are known to be of different OntoNotes types."""
        return coarse is not None and self.coarse is not None and coarse not in self.coarse


@dataclass
class Candidates:
    each: list[Candidate]
    features: Floats
    """A row for each, and a column for each of `NAME_FEATURES`."""
    _finder: "CandidateFinder"

    @cached_property
    def descriptions(self) -> Floats:
        """Their descriptions in the lexicon's space, less the mean of those that have one."""
        vectors = np.stack([self._finder.describe(one.match.item) for one in self.each])
        known = vectors.any(axis=1)
        if known.any():
            vectors[known] -= vectors[known].mean(axis=0)
        return vectors


class CandidateFinder:
    def __init__(self, resources: Resources, partial_names: bool) -> None:
        assert resources.kb is not None
        self._resources = resources
        self._kb = resources.kb
        self._partial_names = partial_names
        learnt = shipped_class_types()
        self._typer = ItemTyper(resources, resources.taxonomy, learnt)
        # A user's taxonomy may not tell a town from a ship, but the tagger and FIGER's types do.
        figer = load_taxonomy()
        is_figer = resources.taxonomy == figer
        self._coarse_typer = self._typer if is_figer else ItemTyper(resources, figer, learnt)
        self.describe = lru_cache(10_000)(self._describe)
        self.find = lru_cache(10_000)(self._find)

    def looking_up(self, entities: list[Entity]) -> AbstractContextManager[None]:
        """Fetches at once all that `find` may look up for these."""
        return self._kb.looking_up(n for e in entities for n in self._names(name_of(e), e.coarse))

    def _names(self, name: str, coarse: str | None) -> list[str]:
        bare = without_article(name)
        others = inflections(bare, coarse) + rewordings(bare, coarse) if self._partial_names else []
        return [name, bare, *(variant for variant, _ in others)]

    def _describe(self, item: Item) -> Floats:
        classes = self._typer.labels(item.occupation or item.instance_of)
        return self._resources.lexicon.embed(" ".join([item.description or "", *classes]))

    def _find(self, name: str, coarse: str | None) -> Candidates | None:
        best_of_each: dict[str, tuple[Match, str]] = {}
        for match, form in sorted(self._matches(name, coarse), key=_promise):
            best_of_each.setdefault(match.item.id, (match, form))
        kept = list(best_of_each.values())[:MAX_CANDIDATES]
        if not kept:
            return None
        name = without_article(name)
        each = [self._candidate(name, match, form) for match, form in kept]
        has_exact = any(one.form in _EXACT and not one.is_other_than(coarse) for one in each)
        features = [
            [
                *_name_features(name, coarse, match, form),
                has_exact and form in _LOOSE,
                _differ_as_to_person(one.coarse, coarse),
            ]
            for one, (match, form) in zip(each, kept, strict=True)
        ]
        return Candidates(each, np.array(features, dtype=np.float32), self)

    def _matches(self, name: str, coarse: str | None) -> list[tuple[Match, str]]:
        bare = without_article(name)
        exact = self._kb.lookup(name) + (self._kb.lookup(bare) if bare != name else [])
        found: list[tuple[Match, str]] = [(match, match.kind) for match in exact]
        if not self._partial_names:
            return found
        # A firm is named after its founder, whose item must not end the search for it.
        fitting = [m for m in exact if not _differ_as_to_person(self._coarse_of(m.item), coarse)]
        if not fitting or (" " not in bare and coarse not in PLACES):
            found += [(match, "partial") for match in self._kb.lookup_partial(bare)[:_MOST_PARTIAL]]
        others = inflections(bare, coarse)
        if not any(match.kind == "label" or match.item.enwiki == bare for match in fitting):
            others += rewordings(bare, coarse)
        return found + [(match, form) for other, form in others for match in self._kb.lookup(other)]

    def _coarse_of(self, item: Item) -> frozenset[str] | None:
        types = self._coarse_typer.types_of(item)
        return types.coarse if types else None

    def _candidate(self, name: str, match: Match, form: str) -> Candidate:
        item = match.item
        types, coarse = self._typer.types_of(item), self._coarse_of(item)
        if coarse and "GPE" in coarse and (form == "place" or _is_demonym(name, match)):
            form, types, coarse = "place", None, coarse | {"NORP"}
        known = _keywords(name)
        names = " ".join([item.label or "", item.enwiki or "", *item.aliases[:_ALIASES_READ]])
        keywords = _keywords(item.description or "") - known
        return Candidate(match, form, types, coarse, keywords, _keywords(names) - known)


def _keywords(text: str) -> frozenset[str]:
    return frozenset(_KEYWORD.findall(text.lower())) - _NO_KEYWORDS


def _differ_as_to_person(of_item: frozenset[str] | None, of_mention: str | None) -> bool:
    """A town's name may stand for its team, but seldom is a person mistaken for anything else."""
    if of_item is None or of_mention is None:
        return False
    return ("PERSON" in of_item) != (of_mention == "PERSON")


def _is_demonym(name: str, match: Match) -> bool:
    """Wikidata lists many among a country's aliases."""
    return match.kind == "alias" and match.item.label in places(name)


def _promise(found: tuple[Match, str]) -> tuple[bool, float, int]:
    """Which to keep of a common name's many items, and of an item's several matches."""
    match, form = found
    return form in _LOOSE, -_fame(match.item), _FORMS.index(form)


def _fame(item: Item) -> float:
    """The logarithm of its sitelinks, or of as many as are usual for a Q-id as early as its own."""
    if id_number(item.id) < 0:
        return math.inf
    return _usual_fame(item) if item.sitelinks is None else math.log10(1 + item.sitelinks)


def _usual_fame(item: Item) -> float:
    return 1 + _earliness(item) / 3


def _earliness(item: Item) -> float:
    number = id_number(item.id)
    return min(5.5 - math.log10(number), 3) if number > 0 else 0


def _name_features(name: str, coarse: str | None, match: Match, form: str) -> list[float]:
    """A field that the item lacks gives 0: sources are patchy, so a gap is no evidence."""
    item = match.item
    is_own = id_number(item.id) < 0
    is_one_word = " " not in name
    is_title = item.enwiki is not None and item.enwiki.lower() == name.lower()
    title = 1 if is_title else -1 if item.enwiki and form == "label" else 0
    # A common noun, such as a title or a disease, is capitalised or not as the writer likes.
    minds_case = form != "partial" and not (coarse is None and name.istitle())
    return [
        *(form == known for known in _FORMS),
        minds_case and _case_of(name) != _case_of(without_article(match.name)),
        is_one_word,
        is_one_word and coarse == "PERSON",
        _earliness(item),
        0 if is_own else _fame(item) - _usual_fame(item),
        title,
        is_own,
    ]


def _case_of(name: str) -> tuple[bool, bool]:
    return name.isupper(), name.islower()
