"""Other names of the same type, put in a mention's place.

A student that sees each sentence with the same names learns the pairs by heart. With other names
it has to learn what the sentence shows, and it meets many names that no corpus holds.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from fgner.kb import Item
from fgner.tagging import scheme
from fgner.taxonomy import Taxonomy
from fgner.training.finder_targets import CLASSES, NOT_NAMES
from fgner.training.name_words import name_kinds
from fgner.training.teaching import Taught

Name = Sequence[str]
_MOST_OF_A_KIND, _FEWEST_OF_A_KIND = 6000, 20
_SURE = 0.7


class Namesakes:
    def __init__(self, typed: Iterable[tuple[Item, Sequence[str]]], taxonomy: Taxonomy) -> None:
        """`typed` has items with their kinds, the best known first."""
        person, kind_of = taxonomy.refined_from("PERSON")[0], name_kinds(taxonomy)
        self._kinds = sorted(set(kind_of.values()))
        self._to_kinds = np.zeros((len(kind_of) + 1, len(self._kinds)), np.float32)
        self._to_kinds[range(len(kind_of)), list(map(self._kinds.index, kind_of.values()))] = 1
        self._names: dict[tuple[str, int, bool, bool], list[Name]] = defaultdict(list)
        for item, kinds in typed:
            kind, *others = set(kinds)
            for name in () if others else _names_of(item, kind == person):
                alike = self._names[kind, *_form(name)]
                if len(alike) < _MOST_OF_A_KIND:
                    alike.append(name)

    def __iter__(self) -> Iterator[Name]:
        return (name for alike in self._names.values() for name in alike)

    def swapped(self, sentence: Taught, chance: float, random: np.random.Generator) -> list[str]:
        """The sentence's words with some names changed. As many words remain, so its tags hold."""
        words = list(sentence.words)
        for (start, end), belief in zip(sentence.spans, sentence.beliefs, strict=True):
            number = scheme.class_of(int(sentence.tags[start].argmax()))
            if random.random() >= chance or number is None or CLASSES[number] in NOT_NAMES:
                continue
            kinds = belief @ self._to_kinds
            alike = self._names.get((self._kinds[kinds.argmax()], *_form(words[start:end])), [])
            if kinds.max() >= _SURE and len(alike) >= _FEWEST_OF_A_KIND:
                words[start:end] = alike[random.integers(len(alike))]
        return words


def _names_of(item: Item, is_person: bool) -> Iterator[Name]:
    words = (item.label or "").split()
    if words and words[0] != "The" and all(word.isalnum() for word in words):
        yield words
        if is_person and len(words) == 2:
            yield words[1:]
    yield from ([alias] for alias in item.aliases if alias.isalpha() and alias.isupper())


def _form(name: Name) -> tuple[int, bool, bool]:
    return len(name), name[0].islower(), name[0].isupper()
