"""What a benchmark run consists of: its datasets, its systems and the files that they left."""

from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from fgner.errors import FgnerError
from fgner.evaluation.datasets import Dataset
from fgner.manifest import read_manifest

SETTINGS = {"end_to_end": "end to end", "given": "given mentions", "gold_roots": "gold roots"}


class Key(NamedTuple):
    """What a predictions file's name says: `<system>.<dataset>.<setting>.tsv`."""

    system: str
    dataset: str
    setting: str

    @classmethod
    def of(cls, path: Path) -> Self:
        parts = path.stem.rsplit(".", 2)
        if len(parts) != len(cls._fields):
            raise FgnerError(f"{path}: name it <system>.<dataset>.<setting>{path.suffix}")
        return cls(*parts)


class System(BaseModel):
    """A row of the tables."""

    model_config = ConfigDict(extra="forbid")

    name: str
    description: str = ""
    base: str | None = None
    """For an ablation, the system that it changes. Ablations appear in their own table only."""
    threshold: float | None = None
    """Set on a system and on the ablations of it that make up its threshold sweep."""
    model: Path | None = Field(default=None, exclude=True)
    """Its model folder, which names the encoder and may hold a training curve."""
    encoder: str = ""
    wikidata: str = ""
    vectors: str = ""

    @model_validator(mode="after")
    def _name_the_encoder(self) -> Self:
        if self.model and not self.encoder:
            spec = read_manifest(self.model).encoder
            self.encoder = str(spec.get("model") or spec["name"])
            if isinstance(spec.get("layers"), int):
                self.encoder += f", {spec['layers']} layers"
        return self


class Run(BaseModel):
    """The input of `fgner.report.build.write_results`."""

    model_config = ConfigDict(extra="forbid")

    preset: str
    notice: str = ""
    """A caveat that is printed with every table, such as that the data are a sample."""
    taxonomy: Path | None = None
    datasets: list[Dataset]
    """Those that were predicted. The first that has fine types gives the headline."""
    systems: list[System]
    """In the tables' order. The others are compared with the first."""
    predictions: list[Path]
    """Files named `<system>.<dataset>.<setting>.tsv`. Each becomes rows."""
    reasons: list[Path] = []
    """Files from `predict_to_file`, named like predictions; only the HTML report reads them."""
    statistics: list[Path] = []
    """Files from `fgner.evaluation.statistics.write_statistics`: the rows of Table 1."""
    measurements: list[Path] = []
    """Files from `fgner.evaluation.measurements`: the rows of `other_measurements`."""
    folds: int = Field(default=5, ge=2)
    seed: int = 0
    config: dict[str, Any] = {}
    """Copied into provenance.json, with absolute paths cut down to their last part."""

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        systems = {system.name for system in self.systems}
        datasets = {dataset.name for dataset in self.datasets}
        for path in self.predictions:
            key = Key.of(path)
            if not (key.system in systems and key.dataset in datasets and key.setting in SETTINGS):
                raise FgnerError(f"{path}: the run has no such system, dataset or setting")
        return self

    def system(self, name: str) -> System:
        return next(system for system in self.systems if system.name == name)

    def datasets_with(self, labels: Literal["fine", "coarse"]) -> list[Dataset]:
        return [dataset for dataset in self.datasets if dataset.labels == labels]

    def is_main(self, key: Key) -> bool:
        """Whether it is neither an ablation nor an oracle."""
        return self.system(key.system).base is None and key.setting != "gold_roots"
