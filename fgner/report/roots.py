"""The groups of types that Table 2 and the confusions are broken down by."""

from collections.abc import Iterable

from fgner.taxonomy import Taxonomy
from fgner.typers.root import ROOTED, root_for

OTHER = "other"
_MOST_ROOTS = 20


class Roots:
    """A small taxonomy's top-level types; of a large one's, those that stand for OntoNotes'."""

    def __init__(self, taxonomy: Taxonomy) -> None:
        self._taxonomy = taxonomy
        self._of_coarse = {coarse: root_for(taxonomy, coarse) for coarse in ROOTED}
        self.names = [path for path in taxonomy.types if not taxonomy.filed_under(path)]
        if len(self.names) > _MOST_ROOTS:
            coarse = list(dict.fromkeys(filter(None, self._of_coarse.values())))
            self.names = coarse or list(filter(taxonomy.subtypes, self.names)) or self.names

    def of(self, label: str) -> str:
        root = self._of_coarse.get(label) or self._taxonomy.root_of(label)
        return root if root in self.names else OTHER

    def group(self, labels: Iterable[str]) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {name: [] for name in [*self.names, OTHER]}
        for label in labels:
            groups[self.of(label)].append(label)
        return {name: own for name, own in groups.items() if own or name != OTHER}
