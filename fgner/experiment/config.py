"""The benchmark's settings. Run as a module, it prints their JSON schema."""

import json
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
)

from fgner.encoders import ENCODERS
from fgner.experiment.downloads import Download
from fgner.manifest import Manifest
from fgner.training.settings import TaggerSettings

_LITERAL = re.compile(r"-?\d{1,9}(\.\d+)?|true|false|null")


def _typed(value: Any) -> Any:
    """Nested values arrive from a command line as strings, and a free-form map has no types."""
    if isinstance(value, dict):
        return {key: _typed(item) for key, item in value.items()}
    if isinstance(value, str) and _LITERAL.fullmatch(value.lower()):
        return json.loads(value.lower())
    return value


def _names_an_encoder(spec: dict[str, Any]) -> dict[str, Any]:
    if spec.get("name") not in list(ENCODERS):
        raise ValueError(f"its `name` must be one of {', '.join(ENCODERS)}")
    return spec


def _fits_a_model(changes: dict[str, Any]) -> dict[str, Any]:
    if not changes.keys() <= Manifest.model_fields.keys():
        raise ValueError(f"its keys must be among {', '.join(Manifest.model_fields)}")
    stages = changes.get("stages", {})
    if not (isinstance(stages, dict) and all(isinstance(o, dict | None) for o in stages.values())):
        raise ValueError("`stages` must map each stage to its options, or to null")
    return changes


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str | int | float) else value or []


Options = Annotated[dict[str, Any], BeforeValidator(_typed)]
Encoder = Annotated[Options, AfterValidator(_names_an_encoder)]
Place = Annotated[Path, AfterValidator(Path.expanduser)]
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_.-]*$")]
Names = Annotated[list[str], BeforeValidator(_listed)]
Cosine = Annotated[float, Field(ge=-1, le=1)]
Output = Annotated[str, StringConstraints(pattern=r"^\w+\.(end_to_end|given)$")]


class _Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class System(_Settings):
    """A row of the tables. Unless it names another source, it starts from the run's tagger."""

    description: str = ""
    optional: bool = False
    """Left out of `all`, unless `also` names it."""
    model: str | None = None
    """Start from `fast`, `accurate` or a model folder."""
    base: str | None = None
    """Start from this system, as an ablation of it."""
    changes: Annotated[Options, AfterValidator(_fits_a_model)] = {}
    """Merged into the model's model.json. A null removes a key."""
    kb: bool | None = None
    """Whether it has the knowledge base. By default as its base does, or else yes."""
    encoder: Encoder | None = None
    """Train a tagger of its own, on this encoder."""
    training: Options = {}
    """Train a tagger of its own, with these changes to `training`."""
    predictions: dict[Output, str] = {}
    """Another tool's output: files, by `<dataset>.<setting>`."""
    coarse: bool = False
    """Those files hold OntoNotes' labels and spans, to be trimmed and typed as ours are."""
    spacy: str | None = None
    """The name of a spaCy model."""
    classifier: str | None = None
    """Cross-validate a scikit-learn typer on the test set, on the spans of this system."""

    @property
    def is_ours(self) -> bool:
        """Whether it is a model that `fgner.load` runs."""
        return not (self.predictions or self.spacy or self.classifier)

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        sources = ["model", "base", "predictions", "spacy", "classifier"]
        given = [key for key in sources if getattr(self, key)]
        if len(given) > 1 or not (given or self.changes):
            raise ValueError(f"give one of {', '.join(sources)}, or only `changes`")
        if not self.is_ours and (self.changes or self.encoder or self.training):
            raise ValueError(f"`{given[0]}` takes no changes, encoder or training")
        return self


class Config(_Settings):
    """Where a file is asked for, a name from `downloads` will do."""

    preset: Literal["sample", "laptop", "full"]
    ontonotes: Place | None = None
    """Your licensed copy of OntoNotes 5: a tree of *_gold_conll files, or BIO files."""
    mirror: Place | None = None
    """A folder that is searched before any download."""
    workdir: Place | None = None
    """For downloads, caches, features and checkpoints. By default, work/ within `results`."""
    results: Place | None = None
    """By default, results/<preset>."""

    tagger: Literal["train", "shipped"] = "train"
    """`shipped` takes the package's `laptop` tagger, and needs no OntoNotes."""
    encoder: Encoder
    training: TaggerSettings = TaggerSettings()
    shards: int = Field(1, ge=1)
    """The number of jobs that share the encoding."""
    gpus: int = Field(0, ge=0)
    """Asked of a cluster for each encoding or training job."""

    wikidata: str
    """The URL of a SPARQL endpoint, or a file: a JSON dump or JSON Lines items."""
    min_sitelinks: int = Field(0, ge=0)
    """From a file, keep only items with this many sitelinks."""
    vectors: str
    """A word2vec file, or `trained` for the sample's Word2Vec."""
    stand_ins: dict[Literal["wikidata", "vectors"], str] = {}
    """Downloads that replace a preset's `wikidata` or `vectors`, if the mirror holds them."""
    threshold: Cosine = 0.1
    """The cosine that a subtype must exceed."""
    sweep: Annotated[list[Cosine], BeforeValidator(_listed)] = []
    """Thresholds to try. Each is an ablation of `paper`, and an option in cross-validation."""

    wikigold: str
    """The file of Wiki(gold)."""
    corpus: str | None = None
    """Your own test set, in place of Wiki(gold)."""
    taxonomy: Place | None = None
    """Your own types, in place of FIGER's."""
    further_tests: bool = False
    """Score finished models on 1k-WFB-g, Wiki-Fair and recased text. Not with your own types."""
    folds: int = Field(5, ge=2)
    seed: int = Field(0, ge=0)
    """Of the bootstrap. The tagger's is in `training`."""
    notice: str = ""
    """A caveat that is printed with every table."""

    systems: dict[Name, System]
    also: Names = []
    """Optional systems that `all` builds and the tables show."""
    skip: Names = []
    """Systems to leave out, with those that build on them."""
    spacy_python: Place | None = None
    """A Python that has spaCy and its models. With it, spaCy's systems are no longer optional."""
    downloads: dict[str, Download] = {}


if __name__ == "__main__":
    print(json.dumps(Config.model_json_schema(), indent=1))
