"""Everything that the shipped models learn from."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path

from fgner.document import Document
from fgner.evaluation.wfb import read_wfb
from fgner.formats import ontonotes
from fgner.kb import Item
from fgner.taxonomy import load_taxonomy
from fgner.training.sources import (
    Source,
    balanced,
    lower_cased,
    read_items,
    read_mapped,
    read_written,
)
from fgner.training.standoff import read_standoff

_FEW_NERD_MENTIONS = 600
_MULTICONER_MENTIONS = 300
"""For each label and file. More costs encoding time, and adds mostly people and places."""


@dataclass
class ShipData:
    ontonotes: Path
    few_nerd: list[Path]
    multiconer: list[Path]
    written: list[Path]
    written_tuning: Path
    relabelled: Path
    relabelled_tuning: Path
    wfb: Path
    wfb_patch: Path
    items: Path
    kb: Path
    """The cache that was built from `items`."""

    def read_items(self) -> Iterator[Item]:
        return read_items(self.items)

    def lexicon_text(self) -> Iterator[str]:
        """Wikidata's descriptions and class names, and the public corpora's sentences."""
        for item in self.read_items():
            yield item.description or ""
            if item.subclass_of:
                yield item.label or ""
        for chosen, rest in [*self._few_nerd, self._multiconer]:
            yield from (sentence.text for sentence in chosen + rest)

    def annotated(self, split: str) -> list[Document]:
        return list(filter(ontonotes.is_annotated, ontonotes.read_split(self.ontonotes, split)))

    def tuning_sets(self) -> list[list[Document]]:
        """Written news, real news and 1k-WFB-g's tuning part, with only the deepest types."""
        taxonomy = load_taxonomy()
        wikipedia = read_wfb(self.wfb, self.wfb_patch, "tuning")
        for sentence in wikipedia:
            for entity in sentence.entities:
                parents = set(map(taxonomy.parent, entity.types))
                entity.types = [path for path in entity.types if path not in parents]
            sentence.entities = [entity for entity in sentence.entities if entity.types]
        news = read_standoff(self.relabelled_tuning, self.annotated("development"))
        return [read_written(self.written_tuning), news, wikipedia]

    def sources(self) -> Iterator[Source]:
        for chosen, _ in self._few_nerd:
            yield Source("few_nerd", chosen, "its_types")
        yield Source("multiconer", self._multiconer[0], "some")
        for path in self.written:
            sentences = read_written(path)
            yield Source("written", sentences + lower_cased(sentences[::6]), "everything")
        few_nerd = (sentence for chosen, rest in self._few_nerd for sentence in chosen + rest)
        text = chain(ontonotes.read_split(self.ontonotes, "train"), few_nerd)
        sentences = read_standoff(self.relabelled, text)
        yield Source("relabelled", sentences + lower_cased(sentences[::8]), "everything")

    def unlabelled(self) -> dict[str, list[list[Document]]]:
        """The rest of each corpus, in parts. Only a teacher's labels make it useful."""
        train = ontonotes.read_split(self.ontonotes, "train")
        return {
            "rest_of_few_nerd": [rest for _, rest in self._few_nerd],
            "rest_of_multiconer": [self._multiconer[1]],
            "rest_of_ontonotes": [[d for d in train if not ontonotes.is_annotated(d)]],
        }

    @cached_property
    def _few_nerd(self) -> list[tuple[list[Document], list[Document]]]:
        return [
            balanced(read_mapped(path, "few_nerd"), _FEW_NERD_MENTIONS) for path in self.few_nerd
        ]

    @cached_property
    def _multiconer(self) -> tuple[list[Document], list[Document]]:
        sentences = [s for path in self.multiconer for s in read_mapped(path, "multiconer")]
        return balanced(sentences, _MULTICONER_MENTIONS)
