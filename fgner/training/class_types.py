"""Learning which types Wikidata's classes, and the heads of its descriptions, stand for."""

import lzma
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from fgner.errors import FgnerError
from fgner.files import decode, write_text
from fgner.kb import KnowledgeBase
from fgner.kb.names import HUMAN
from fgner.linking.item_types import TypeGraph, heads_of
from fgner.linking.learnt import CLASS_TYPES, ClassTypes
from fgner.taxonomy import Taxonomy, load_taxonomy
from fgner.training.sources import read_items

_LEAST_ITEMS = 8
_LEAST_SHARE = 0.75


def learn_class_types(
    items_file: Path, kb: KnowledgeBase, entity_files: Iterable[Path], output: Path = CLASS_TYPES
) -> ClassTypes:
    """`kb` is the cache of `items_file`; `entity_files` hold Wikipedia titles with FIGER types."""
    taxonomy = load_taxonomy()
    graph = TypeGraph(taxonomy, kb)
    nearest = cache(graph.nearest)
    typed_titles = dict(row for path in entity_files for row in _read_titles(path, taxonomy))
    by_class: dict[str, _Tally] = defaultdict(_Tally)
    by_head: dict[str, _Tally] = defaultdict(_Tally)
    for item in read_items(items_file):
        if types := typed_titles.get(item.enwiki or ""):
            for class_id in item.instance_of:
                by_class[class_id].add(taxonomy, dict.fromkeys(types, ""))
        listed = {
            path: class_id
            for own in item.instance_of + item.occupation
            for path, (class_id, distance) in nearest(own).items()
            if distance <= 2
        }
        # A person with no known occupation says nothing of which occupation a word stands for.
        if item.instance_of and (item.occupation or HUMAN not in item.instance_of):
            for head in {head for both in heads_of(item.description) for head in both}:
                by_head[head].add(taxonomy, listed)

    learnt = ClassTypes(taxonomy=taxonomy.name)
    for class_id, tally in sorted(by_class.items()):
        path, by_graph = tally.verdict(taxonomy), nearest(class_id)
        # Freebase calls a band a person, so it may refine what the graph says but not overrule it.
        if path and not taxonomy.subtypes(path) and set(by_graph) <= {*taxonomy.lineage(path)[:-1]}:
            learnt.classes[class_id] = path
    class_of = {head: tally.as_class(taxonomy) for head, tally in by_head.items()}
    for spec in taxonomy.types.values():
        named = (item for item in map(kb.item, spec.wikidata) if item and item.label)
        class_of |= {label: item.id for item in named if (label := str(item.label)) in by_head}
    for head, found in sorted(class_of.items()):
        last_word = head.rpartition(" ")[2]
        if found and (head == last_word or found != class_of[last_word]):
            roots = (taxonomy.types[taxonomy.root_of(path)] for path in nearest(found))
            is_occupation = found != HUMAN and any(HUMAN in root.wikidata for root in roots)
            learnt.heads[head] = (HUMAN, found) if is_occupation else (found,)
    write_text(output, learnt.model_dump_json() + "\n")
    return learnt


class _Tally:
    """The types of the items that share a class or a head, and the classes that gave them."""

    def __init__(self) -> None:
        self.items = 0
        self.types: Counter[str] = Counter()
        self.givers: Counter[tuple[str, str]] = Counter()

    def add(self, taxonomy: Taxonomy, class_by_type: dict[str, str]) -> None:
        self.items += 1
        self.types.update({above for path in class_by_type for above in taxonomy.lineage(path)})
        self.givers.update(class_by_type.items())

    def verdict(self, taxonomy: Taxonomy) -> str | None:
        """The deepest type that most of the items have."""
        if self.items < _LEAST_ITEMS:
            return None
        usual = sorted(p for p, count in self.types.items() if count >= _LEAST_SHARE * self.items)
        return max(usual, key=lambda p: (len(taxonomy.lineage(p)), self.types[p]), default=None)

    def as_class(self, taxonomy: Taxonomy) -> str | None:
        """The verdict as a class, so that other taxonomies can use it too."""
        path = self.verdict(taxonomy)
        if path is None:
            return None
        listed = taxonomy.types[path].wikidata
        commonest = max(listed, key=lambda class_id: self.givers[path, class_id])
        return commonest if self.givers[path, commonest] > self.items / 2 else listed[0]


def _read_titles(path: Path, taxonomy: Taxonomy) -> Iterator[tuple[str, list[str]]]:
    try:
        raw = path.read_bytes()
        text = decode(lzma.decompress(raw) if path.suffix == ".xz" else raw, path)
    except (OSError, lzma.LZMAError) as error:
        raise FgnerError(f"{path}: cannot be read ({error}); fetch it again") from None
    for number, line in enumerate(text.split("\n"), start=1):
        fields = line.strip().split("\t")
        if len(fields) == 3:
            types = ("/" + name.replace("-", "/") for name in fields[2].split(","))
            yield fields[1], [known for known in types if known in taxonomy.types]
        elif line.strip():
            raise FgnerError(f"{path}, line {number}: expected an id, a title and types, with tabs")
