"""The types that an item has by its place in Wikidata's subclass graph, in any taxonomy."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from fgner.document import Floats
from fgner.kb import Item, KnowledgeBase
from fgner.kb.names import HUMAN
from fgner.linking.learnt import ClassTypes
from fgner.stage import Resources
from fgner.taxonomy import Taxonomy
from fgner.typers.by_name import type_vectors

_DECAY = 0.75
"""Each step up the graph costs this much: far up, a physicist is a writer."""
_SLIGHT = 0.4
"""A type with less than this share of the strongest one's strength is dropped."""
_COSINE_UNRELATED, _COSINE_SURE, _COSINE_SCALE = 0.35, 0.65, 0.05
_AFTER_HEAD = re.compile(
    r" (?:in|of|by|from|for|at|on|near|to|with|who|that|which|and is|[a-z]{3,}ed)\b|[(;:]"
)
_CONJUNCTION = re.compile(r",? and |, | & |/")


def heads_of(description: str | None) -> list[tuple[str, str]]:
    """The last two words and the last word of each thing that a description says its item is."""
    phrase = _AFTER_HEAD.split(description or "", 1)[0].lower()
    conjuncts = (part.rstrip(".,").split() for part in _CONJUNCTION.split(phrase))
    return [(" ".join(words[-2:]), words[-1]) for words in conjuncts if words]


class TypeGraph:
    """From a class to the nearest types whose `wikidata` classes it lies under."""

    def __init__(self, taxonomy: Taxonomy, kb: KnowledgeBase) -> None:
        self._taxonomy = taxonomy
        self._kb = kb
        self._types_of: dict[str, list[str]] = {}
        for path, spec in taxonomy.types.items():
            for class_id in spec.wikidata:
                self._types_of.setdefault(class_id, []).append(path)

    def nearest(self, class_id: str) -> dict[str, tuple[str, int]]:
        """Each type with the listed class that gives it, and the distance to that class."""
        found: dict[str, tuple[str, int]] = {}
        level, seen, distance = [class_id], {class_id}, 0
        # Most classes are a step or two below a listed one, so the walk stops there.
        while level:
            for listed in level:
                found |= dict.fromkeys(self._types_of.get(listed, ()), (listed, distance))
            if found:
                break
            parents = (p for item in map(self._kb.item, level) if item for p in item.subclass_of)
            level = [parent for parent in dict.fromkeys(parents) if parent not in seen]
            seen.update(level)
            distance += 1
        return found

    def deepest(self, strengths: dict[str, float]) -> dict[str, float]:
        """Without the slight types, nor those that another one is filed under."""
        floor = _SLIGHT * max(strengths.values(), default=0)
        kept = {path: strength for path, strength in strengths.items() if strength >= floor}
        above = {top for path in kept for top in self._taxonomy.lineage(path)[:-1]}
        return {path: strength for path, strength in kept.items() if path not in above}


@dataclass(frozen=True, eq=False)
class ItemTypes:
    """Vectors are laid out as beliefs are, and hold degrees from 0 to 1."""

    own: Floats
    """The item's deepest types, or the last place if it is of none."""
    agreement: Floats
    """Two rows: the types that share a root with the item's, and those in line with them."""
    coarse: frozenset[str]
    """The OntoNotes types that its types refine."""
    paths: tuple[str, ...]


class ItemTyper:
    def __init__(self, resources: Resources, taxonomy: Taxonomy, learnt: ClassTypes) -> None:
        assert resources.kb is not None
        self._resources = resources
        self._kb = resources.kb
        self._taxonomy = taxonomy
        self._graph = TypeGraph(taxonomy, resources.kb)
        self._heads = learnt.heads
        self._learnt = learnt.classes if learnt.taxonomy == taxonomy.name else {}
        self._classless = [path for path, spec in taxonomy.types.items() if not spec.wikidata]
        self.types_of = lru_cache(10_000)(self._types_of)
        self._class_types = lru_cache(10_000)(self._find_class_types)
        self._of_classes = lru_cache(10_000)(self._find_types)
        self._vectors = lru_cache(5_000)(self._make_vectors)

    def _types_of(self, item: Item) -> ItemTypes | None:
        """None where too little is known of the item, which is no sign against it."""
        classes = [*item.instance_of, *item.occupation]
        if item.occupation:
            classes.append(HUMAN)
        if item.subclass_of:
            classes.append(item.id)
        heads = heads_of(item.description)
        for pair, word in heads:
            classes += self._heads.get(pair) or self._heads.get(word, ())
        wording = ", ".join(pair for pair, _ in heads) if self._classless else ""
        return self._of_classes(tuple(dict.fromkeys(classes)), wording)

    def labels(self, classes: tuple[str, ...]) -> list[str]:
        return [item.label for item in map(self._kb.item, classes) if item and item.label]

    def _find_types(self, classes: tuple[str, ...], wording: str) -> ItemTypes | None:
        strengths: dict[str, float] = {}
        for class_id in classes:
            for path, strength in self._class_types(class_id).items():
                strengths[path] = max(strength, strengths.get(path, 0))
        if self._classless:
            strengths |= self._by_wording([*self.labels(classes), wording])
        if not strengths and (self._classless or not classes):
            return None
        deepest = self._graph.deepest(strengths)
        return self._vectors(tuple(sorted((path, round(s, 1)) for path, s in deepest.items())))

    def _find_class_types(self, class_id: str) -> dict[str, float]:
        if (learnt := self._learnt.get(class_id, "")) in self._taxonomy.types:
            return {learnt: _DECAY}
        nearest = self._graph.nearest(class_id)
        return {path: _DECAY ** max(distance - 1, 0) for path, (_, distance) in nearest.items()}

    def _by_wording(self, texts: list[str]) -> dict[str, float]:
        """Types that list no class are compared, by name and description, with an item's words."""
        lexicon = self._resources.lexicon
        cosines = (np.stack([lexicon.embed(text) for text in texts]) @ self._type_vectors).max(0)
        best = cosines.max()
        sureness = min((best - _COSINE_UNRELATED) / (_COSINE_SURE - _COSINE_UNRELATED), 1)
        strengths = sureness * np.exp((cosines - best) / _COSINE_SCALE)
        index = self._taxonomy.index
        return {p: s for p in self._classless if (s := float(strengths[index[p]])) > 0.2}

    @cached_property
    def _type_vectors(self) -> Floats:
        return type_vectors(self._taxonomy, self._resources.lexicon).T

    def _make_vectors(self, strengths: tuple[tuple[str, float], ...]) -> ItemTypes:
        taxonomy = self._taxonomy
        own, same_root, in_line = vectors = np.zeros((3, len(taxonomy.types) + 1), np.float32)
        if not strengths:
            vectors[:, -1] = 1
        for path, strength in strengths:
            own[taxonomy.index[path]] = strength
            lineage = taxonomy.lineage(path)
            same_root[[taxonomy.index[p] for p in (lineage[0], *taxonomy.subtypes(lineage[0]))]] = 1
            for relative in (*lineage[:-1], *taxonomy.subtypes(path)):
                in_line[taxonomy.index[relative]] = 0.5
        in_line[own > 0] = 1
        paths = tuple(path for path, _ in strengths)
        lineages = (above for path in paths for above in taxonomy.lineage(path))
        coarse = frozenset(name for path in lineages for name in taxonomy.refines(path))
        return ItemTypes(own, vectors[1:], coarse, paths)
