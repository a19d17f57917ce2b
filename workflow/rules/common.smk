# The checked config, the plan that follows from it, and what rules share.

import os
import re
import sys
from pathlib import Path

import fgner
from fgner.experiment.layout import TRAINED
from fgner.experiment.plan import END_TO_END, HELD_OUT, ONTONOTES, ONTONOTES_V12
from fgner.experiment.plan import USUAL_SETTINGS, WIKI_FAIR, Plan
from fgner.experiment.preflight import check_paths
from fgner.experiment.presets import load_config
from fgner.formats.ontonotes_tree import split_files
from fgner.report.run import SETTINGS, Key
from fgner.training.features import fingerprint
from snakemake.utils import available_cpu_count


def nearby(path):
    """Relative where it can be, so that moving the checkout does not change every input."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


WORKFLOW = nearby(Path(workflow.basedir, "workflow"))
PACKAGE = nearby(Path(fgner.__file__).parent)
ENVIRONMENT = f"{workflow.basedir}/envs/fgner.yaml"

try:
    settings = load_config(config, WORKFLOW)
    plan = Plan(settings)
    check_paths(plan)
except fgner.FgnerError as error:
    sys.exit(f"fgner: {error}")

# Scripts rebuild the plan from this. A rule's params say which of its parts cause a rerun.
config.update(settings.model_dump(mode="json"))
os.environ.setdefault("TFHUB_CACHE_DIR", str(plan.workdir / "tfhub"))

# The query service bans clients that ask in parallel.
workflow.register_resource("sparql", 1)
# A local run takes no more cores than the machine has, whatever --cores says.
if workflow.nodes is None and workflow.resource_settings.cores:
    workflow.register_resource("_cores", min(workflow.cores, available_cpu_count()))

if workflow.is_main_process:
    for key, name in settings.stand_ins.items():
        if config[key] == name:
            logger.info(f"{key}: using the stand-in {name}; set `{key}` for another source.")
    for name in plan.without_data:
        logger.warning(f"{name} is left out: this run has none of the datasets that it predicts.")


def one_of(names):
    """A wildcard constraint. With no names, it matches nothing."""
    return "|".join(map(re.escape, names)) or "(?!)"


def log_of(name):
    return plan.work / "logs" / f"{name}.log"


def files_in(*places):
    found = (path for place in places for path in [place, *sorted(place.rglob("*"))])
    return [path for path in found if path.is_file() and "__pycache__" not in path.parts]


def code(*patterns):
    """Files of the package, as inputs: Snakemake does not notice edits to imported code."""
    return files_in(*(path for pattern in patterns for path in sorted(PACKAGE.glob(pattern))))


RECOGNITION_CODE = code(
    "encoders", "tagging", "networks.py", "pipeline.py", "evaluation/predict.py"
) + code("experiment/predictions.py", "experiment/shared_vectors.py", "formats/predictions.py")
TYPING_CODE = RECOGNITION_CODE + code("typers", "linking", "kb", "taxonom*", "models/lexicon*")
TAXONOMY = settings.taxonomy or []


def ontonotes_state():
    """Changes when any file of OntoNotes does. They are too many to be inputs."""
    splits = [dataset.split for dataset in plan.corpora.values() if dataset.split]
    paths = [path for split in splits for path in split_files(settings.ontonotes, split)]
    return fingerprint([(path.name, path.stat().st_size, path.stat().st_mtime) for path in paths])


ONTONOTES_STATE = ontonotes_state()


def gold_files(*names):
    """The files of datasets, less OntoNotes' tree."""
    datasets = [plan.corpora[name] for name in names if name in plan.corpora]
    return [path for d in datasets if not d.split for path in (d.path, d.patch) if path]


def model_files(folder):
    """A folder that a rule makes is one input. Any other is watched file by file."""
    if folder.is_relative_to(plan.work) or folder.parent == plan.model("any").parent:
        return [folder]
    return files_in(folder) or [folder / "model.json"]


def source_of(wildcards):
    return model_files(plan.source(plan.recipes[wildcards.system]))


def model_of(wildcards):
    return model_files(plan.folder(wildcards.system))


def kb_of(wildcards):
    return plan.kb_ready if plan.recipes[wildcards.system].kb else []


def vectors_of(wildcards):
    return [] if plan.recipes[wildcards.system].similarity is None else plan.vectors


def changes_of(wildcards):
    return plan.recipes[wildcards.system].changes


def connections(wildcards):
    return int(bool(plan.endpoint and plan.recipes[wildcards.system].kb))


def mentions_of(wildcards):
    return list(map(plan.mentions, USUAL_SETTINGS)) if plan.replays(wildcards.system) else []


def encoder_of(wildcards):
    return plan.encoder(plan.taggers[wildcards.tagger])


def encoder_files(wildcards):
    return list(encoder_of(wildcards).get("files", {}).values())


def training_of(wildcards):
    return plan.taggers[wildcards.tagger].training.model_dump()


def needed_later(wildcards):
    """All that could still fail after training and does not depend on it."""
    recipes = [plan.recipes[name] for name in plan.chosen if name in plan.recipes]
    outside = [name for name in plan.chosen if plan.systems[name].predictions]
    return [
        *map(plan.statistics, plan.corpora),
        *(path for name in outside for path in plan.outputs(name)),
        *([plan.kb_ready] if any(recipe.kb for recipe in recipes) else []),
        *([plan.vectors] if any(recipe.similarity for recipe in recipes) else []),
        *([plan.file(WIKI_FAIR)] if any(map(plan.is_tested_further, plan.chosen)) else []),
    ]


def spacy_python(wildcards):
    return str(settings.spacy_python or "python")


def say_farewell():
    if (plan.results / "README.md").exists():
        logger.info(f"The tables are in {plan.results / 'README.md'}. {settings.notice}".strip())
