"""What a linker or a typer is, and what it is given."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

from fgner.document import Document
from fgner.encoders.lexicon import Lexicon
from fgner.kb import KnowledgeBase
from fgner.taxonomy import Taxonomy


@dataclass
class Resources:
    folder: Path
    """The model folder; a stage's options name its files relative to it."""
    taxonomy: Taxonomy
    kb: KnowledgeBase | None

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.shipped()


class Stage(Protocol):
    """Built as `Stage(resources, **options)` from an entry of a model's `stages`."""

    def annotate(self, document: Document) -> None:
        """Add to the document's entities, in place."""
