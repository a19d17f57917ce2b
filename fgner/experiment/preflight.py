"""Faults that are found before the long steps: some at once, the rest before any encoding."""

import shutil
from pathlib import Path

from fgner.document import tokens_of
from fgner.encoders import load_encoder
from fgner.errors import FgnerError
from fgner.evaluation.labels import labels_in
from fgner.experiment.layout import TRAINED
from fgner.experiment.plan import Plan
from fgner.experiment.recipes import Tagger
from fgner.formats import ontonotes
from fgner.kb.endpoint import Endpoint
from fgner.manifest import _merged, read_manifest
from fgner.taxonomy import load_taxonomy
from fgner.training.corpus import tagger_corpus
from fgner.training.features import encoder_fingerprint

_BYTES_A_FEATURE = 2
_SPARE_BYTES = 200_000_000
"""For checkpoints, models and tables."""


def check_paths(plan: Plan) -> None:
    """What a dry run can afford: no corpus is opened, and no server is asked."""
    config = plan.config
    if config.ontonotes:
        ontonotes.check_tree(config.ontonotes)
    elif any(plan.source(plan.recipes[name]).is_relative_to(plan.work) for name in _ours(plan)):
        raise FgnerError(
            "config: training needs your copy of OntoNotes 5; set `ontonotes` to its folder,"
            " or use the package's tagger with tagger=shipped"
        )
    if config.mirror and not config.mirror.is_dir():
        raise FgnerError(f"{config.mirror}: no such folder; correct or remove `mirror`")
    if config.spacy_python and not shutil.which(config.spacy_python):
        raise FgnerError(f"{config.spacy_python}: no such program; correct `spacy_python`")
    if plan.endpoint:
        Endpoint(plan.endpoint)
    if config.taxonomy:
        load_taxonomy(config.taxonomy)
    for key, name in _named_files(plan).items():
        if name not in config.downloads and not plan.file(name).is_file():
            raise FgnerError(f"{name}: no such file or download; correct `{key}`")
    for name in _ours(plan):
        if plan.systems[name].model not in (None, "fast", "accurate"):
            read_manifest(plan.source(plan.recipes[name]))
    if not plan.chosen:
        raise FgnerError("config: no system is left to score; shorten `skip`")


def _named_files(plan: Plan) -> dict[str, str]:
    """The files that the run reads, by the config key that names them."""
    config = plan.config
    files = {"corpus": config.corpus} if config.corpus else {"wikigold": config.wikigold}
    files |= {} if plan.endpoint else {"wikidata": config.wikidata}
    files |= {} if config.vectors == TRAINED else {"vectors": config.vectors}
    for role, name in config.encoder.get("files", {}).items():
        files[f"encoder.files.{role}"] = name
    for system in plan.chosen:
        for key, name in plan.systems[system].predictions.items():
            files[f"systems.{system}.predictions.{key}"] = name
    return files


def check_before_training(plan: Plan, tagger: Tagger) -> None:
    """The test set suits the taxonomy, every model and stage loads, and the features will fit."""
    taxonomy = load_taxonomy(plan.config.taxonomy)
    if labels_in(plan.test.read().documents).isdisjoint(taxonomy.types):
        raise FgnerError(
            f"{plan.test.path}: none of its labels is a type of the taxonomy {taxonomy.name};"
            " set `corpus` and `taxonomy` to files that agree"
        )
    _check_systems(plan)
    spec = plan.encoder(tagger)
    try:
        dimension = load_encoder(spec, Path(), threads=1).dimension
    except TypeError as error:
        raise FgnerError(f"config: wrong options for the encoder {spec['name']}: {error}") from None
    documents = tagger_corpus(*plan.training_splits(), tagger.training)
    words = sum(len(tokens_of(document).words) for document in documents)
    cached = (plan.workdir / "features" / encoder_fingerprint(spec)).glob("*.npy")
    check_disk(
        plan.workdir, words * dimension * _BYTES_A_FEATURE - sum(f.stat().st_size for f in cached)
    )


def check_disk(folder: Path, needed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    needed, free = max(needed, 0) + _SPARE_BYTES, shutil.disk_usage(folder).free
    if needed > free:
        raise FgnerError(
            f"{folder}: the features need {needed / 1e9:.1f} GB, but {free / 1e9:.1f} GB are free;"
            " set `workdir` to a folder on a larger disk"
        )


def _check_systems(plan: Plan) -> None:
    from fgner.pipeline import _stage, load
    from fgner.stage import Resources

    taxonomy = load_taxonomy(plan.config.taxonomy)
    for name in _ours(plan):
        recipe = plan.recipes[name]
        if recipe.model and name in plan.on_ontonotes:
            load(recipe.model, threads=1)
        before = read_manifest(recipe.model).stages if recipe.model else {}
        folder = recipe.model if recipe.model and not recipe.similarity else plan.vectors.parent
        try:
            for stage in _merged(before, recipe.changes.get("stages", {})).items():
                _stage(Resources(folder, taxonomy, None), *stage)
        except FgnerError as error:
            cause = str(error).removeprefix(f"{folder / 'model.json'}: ")
            raise FgnerError(f"config: systems.{name}.changes: {cause}") from None


def _ours(plan: Plan) -> list[str]:
    return [name for name in plan.chosen if name in plan.recipes]
