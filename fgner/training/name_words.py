"""For each word in the knowledge base's names, the types that it hints at. `fast` carries these."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from fgner.encoders.word_clues import word_hash
from fgner.files import atomic
from fgner.kb import Item
from fgner.linking.item_types import ItemTyper
from fgner.linking.learnt import shipped_class_types
from fgner.stage import Resources
from fgner.taxonomy import Taxonomy


def typed_items(items: Iterable[Item], resources: Resources) -> list[tuple[Item, Sequence[str]]]:
    """Those of the items that are of some type, each with the kinds of its deepest types."""
    typer = ItemTyper(resources, resources.taxonomy, shipped_class_types())
    kind_of = name_kinds(resources.taxonomy)
    return [
        (item, [kind_of[path] for path in types.paths])
        for item in items
        if (types := typer.types_of(item)) and types.paths
    ]


def name_kinds(taxonomy: Taxonomy) -> dict[str, str]:
    """For each type, what a name alone can tell of it: only the text shows a person's subtype."""
    people = taxonomy.refined_from("PERSON")
    return {path: people[0] if path in people else path for path in taxonomy.types}


def build_name_words(
    typed: Iterable[tuple[Item, Sequence[str]]], taxonomy: Taxonomy, output: Path
) -> None:
    """Items come best known first, and the first one that a word names gives its own type."""
    own: dict[int, int] = {}
    within: dict[int, Counter[int]] = defaultdict(Counter)
    for item, kinds in typed:
        name = item.label or next(iter(item.aliases), "")
        number = 1 + taxonomy.index[kinds[0]]
        hashes = [word_hash(word) for word in name.replace("-", " ").split() if word.isalpha()]
        if " " not in name and len(hashes) == 1:
            own.setdefault(hashes[0], number)
        elif hashes:
            for value in hashes[:-1]:
                within[value][number] += 1
            # A name's last word, such as a surname, is told apart from its others.
            within[hashes[-1]][number + 128] += 1
    hashes = sorted(own.keys() | within.keys())
    rows = [(own.get(h, 0), within[h].most_common(1)[0][0] if h in within else 0) for h in hashes]
    with atomic(output) as draft:
        np.savez_compressed(
            draft, hashes=np.array(hashes, np.uint32), types=np.array(rows, np.uint8)
        )
