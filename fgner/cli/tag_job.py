"""What `fgner tag` does to each document, in a form that a worker process can be sent."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from fgner.document import Document
from fgner.encoders import is_light
from fgner.errors import FgnerError
from fgner.files import read_text
from fgner.formats.outputs import OutputFormat
from fgner.kb import KnowledgeBase
from fgner.manifest import Manifest, model_folder, read_manifest
from fgner.pipeline import Pipeline, load

Placed = list[tuple[str, Document]]


@dataclass(frozen=True)
class Job:
    model: str
    kb: Path | None
    sparql: str | None
    taxonomy: Path | None
    given_mentions: bool
    explain: bool
    format: OutputFormat

    def suits_processes(self) -> bool:
        """A query service asks for one query at a time, so it gets one process."""
        return is_light(self._manifest().encoder) and not self.sparql

    def settings(self) -> dict[str, Any]:
        """Everything but the input that decides the output."""
        return asdict(self) | {
            "model": self._manifest().model_dump(),
            "kb": self.kb and str(self.kb.resolve()),
            "taxonomy": self.taxonomy and read_text(self.taxonomy),
        }

    def start(self, threads: int = 1) -> Callable[[Placed], bytes]:
        """Load the model, and return what turns documents into output."""
        kb = KnowledgeBase.open(self.kb, self.sparql) if self.kb or self.sparql else None
        return partial(self._tag, load(self.model, kb=kb, taxonomy=self.taxonomy, threads=threads))

    def _manifest(self) -> Manifest:
        return read_manifest(model_folder(self.model))

    def _tag(self, pipeline: Pipeline, documents: Placed) -> bytes:
        parts = []
        for place, document in documents:
            try:
                tagged = pipeline(document, given_mentions=self.given_mentions)
                parts.append(self.format.render(tagged, self.explain))
            except FgnerError as error:
                raise FgnerError(f"{place}: {error}") from None
        return "".join(parts).encode("utf-8", "replace")
