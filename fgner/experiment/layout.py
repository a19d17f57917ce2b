"""Where a run's inputs, caches and results lie."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from fgner.encoders import word_vectors
from fgner.experiment.config import Config
from fgner.experiment.recipes import MAIN_TAGGER, Recipe, Tagger
from fgner.kb import schema
from fgner.manifest import SHIPPED, Options
from fgner.training.features import fingerprint

TRAINED = "trained"
"""As `vectors`: train them on the spot."""


@dataclass
class Layout:
    config: Config

    @cached_property
    def results(self) -> Path:
        return self.config.results or Path("results", self.config.preset)

    @cached_property
    def work(self) -> Path:
        """What only this run needs, and what holds corpus text."""
        return self.results / "work"

    @cached_property
    def workdir(self) -> Path:
        """What is costly. Runs can share it, as its files are named by what made them."""
        return self.config.workdir or self.work

    def download(self, name: str) -> Path:
        return self.workdir / "downloads" / name

    def file(self, name: str) -> Path:
        """The file that a config value stands for: a download, or else a path."""
        return self.download(name) if name in self.config.downloads else Path(name).expanduser()

    @property
    def endpoint(self) -> str | None:
        source = self.config.wikidata
        return source if source.lower().startswith(("http://", "https://")) else None

    @property
    def kb(self) -> Path:
        source = self.endpoint or self._identity(self.config.wikidata)
        key = fingerprint(source, self.config.min_sitelinks, schema.FORMAT_VERSION)
        return self.workdir / "wikidata" / f"{key}.sqlite"

    @property
    def kb_ready(self) -> Path:
        """An endpoint's cache grows as it is used, so another file marks it as ready."""
        return self.kb.with_suffix(".reached") if self.endpoint else self.kb

    @property
    def vectors(self) -> Path:
        if self.config.vectors == TRAINED:
            return self.work / "vectors"
        key = fingerprint(self._identity(self.config.vectors), word_vectors.FORMAT_VERSION)
        return self.workdir / "vectors" / key / "vectors"

    @property
    def tiny_encoder(self) -> Path:
        return self.work / "tiny_encoder.npz"

    def encoder(self, tagger: Tagger) -> Options:
        """Its encoder's spec, with a path for each file."""
        spec = tagger.encoder
        if spec["name"] == "tiny":
            spec = {"files": {"vectors": str(self.tiny_encoder)}} | spec
        files = {role: str(self.file(name)) for role, name in spec.get("files", {}).items()}
        return spec | {"files": files} if files else spec

    def trained(self, tagger: str) -> Path:
        return self.work / "taggers" / tagger

    @property
    def main_tagger(self) -> Path:
        is_shipped = self.config.tagger == "shipped"
        return SHIPPED / "laptop_tagger" if is_shipped else self.trained(MAIN_TAGGER)

    def source(self, recipe: Recipe) -> Path:
        """The model folder that a system starts from."""
        if recipe.tagger is None:
            assert recipe.model is not None
            return recipe.model
        name = recipe.tagger.name
        return self.main_tagger if name == MAIN_TAGGER else self.trained(name)

    def model(self, system: str) -> Path:
        return self.results / "models" / system

    def predictions(self, system: str, dataset: str, setting: str) -> Path:
        return self.results / "predictions" / f"{system}.{dataset}.{setting}.tsv"

    def reasons(self, system: str, dataset: str, setting: str) -> Path:
        return self.work / "reasons" / f"{system}.{dataset}.{setting}.jsonl"

    def mentions(self, setting: str) -> Path:
        return self.work / "mentions" / f"{setting}.jsonl"

    def export(self, dataset: str, setting: str) -> Path:
        return self.work / "export" / f"{dataset}.{setting}.jsonl"

    def spacy_output(self, system: str, dataset: str) -> Path:
        return self.work / "spacy" / f"{system}.{dataset}.jsonl"

    def statistics(self, dataset: str) -> Path:
        return self.work / "statistics" / f"{dataset}.json"

    def measurement(self, system: str, kind: str) -> Path:
        return self.work / "measurements" / f"{system}.{kind}.json"

    def _identity(self, name: str) -> object:
        download = self.config.downloads.get(name)
        return (name, download.model_dump()) if download else str(self.file(name).resolve())
