"""The steps that build our systems and run them over the test sets."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from fgner.document import Document, split_sentences
from fgner.evaluation.linking import measure_linking
from fgner.evaluation.measurements import measure_case_loss
from fgner.evaluation.predict import Predictor, Setting, predict_coarse, predict_to_file, unlabelled
from fgner.experiment.plan import (
    END_TO_END,
    HELD_OUT,
    ONTONOTES,
    ONTONOTES_V12,
    USUAL_SETTINGS,
    WIKI_FAIR,
    Plan,
)
from fgner.experiment.shared_vectors import share_vectors
from fgner.files import write_text
from fgner.formats.jsonl import read_documents, to_line
from fgner.formats.predictions import write_predictions
from fgner.kb import KnowledgeBase
from fgner.manifest import derive, read_manifest
from fgner.pipeline import Pipeline, _stage, load
from fgner.stage import Resources
from fgner.taxonomy import load_taxonomy

_SETTINGS: tuple[Setting, ...] = get_args(Setting)
_USUAL = [setting for setting in _SETTINGS if setting in USUAL_SETTINGS]


def build_model(plan: Plan, name: str, folder: Path) -> None:
    recipe = plan.recipes[name]
    files = {} if recipe.similarity is None else {"vectors": plan.vectors}
    derive(plan.source(recipe), folder, recipe.changes | {"name": name}, files)


def tag_ontonotes(plan: Plan, name: str, threads: int) -> None:
    """Both test splits. The documents that they share are tagged once."""
    pipeline = _load_tagger(plan, plan.source(plan.recipes[name]), threads)
    tagged: dict[str, Document] = {}
    for dataset in (ONTONOTES_V12, ONTONOTES):
        gold = plan.corpora[dataset].read().documents
        new = [document for document in gold if document.text not in tagged]
        tagged |= {document.text: document for document in predict_coarse(pipeline, new)}
        found = (replace(tagged[document.text], id=document.id) for document in gold)
        write_predictions(plan.predictions(name, dataset, END_TO_END), found)


def predict_whole(plan: Plan, name: str, threads: int) -> None:
    pipeline = _load(plan, name, plan.folder(name), threads)
    for setting in _SETTINGS:
        key = name, plan.test.name, setting
        predict_to_file(pipeline, plan.test, setting, plan.predictions(*key), plan.reasons(*key))


def predict_held_out(plan: Plan, name: str, threads: int) -> None:
    pipeline = _load(plan, name, plan.folder(name), threads)
    for setting in _USUAL:
        output = plan.predictions(name, HELD_OUT, setting)
        predict_to_file(pipeline, plan.corpora[HELD_OUT], setting, output)


def measure(plan: Plan, name: str, kind: str, threads: int) -> None:
    pipeline, output = _load(plan, name, plan.folder(name), threads), plan.measurement(name, kind)
    if kind == "linking":
        measure_linking(pipeline, name, plan.file(WIKI_FAIR), output)
    else:
        tuning = {"part": "tuning", "title": "1k-WFB-g, tuning part"}
        measure_case_loss(pipeline, name, plan.corpora[HELD_OUT].model_copy(update=tuning), output)


def find_mentions(plan: Plan, threads: int) -> None:
    """What the tagger makes of the test set, kept so that ablations of later stages skip it."""
    pipeline = _load_tagger(plan, plan.main_tagger, threads)
    sentences = [s for document in plan.test.read().documents for s in split_sentences(document)]
    for setting in _USUAL:
        given = setting != END_TO_END
        found = pipeline._recognize([unlabelled(s, given) for s in sentences], given)
        write_text(plan.mentions(setting), "".join(map(to_line, found)))


def predict_ablation(plan: Plan, name: str, threads: int) -> None:
    with TemporaryDirectory(prefix="ablation-", dir=plan.work) as scratch:
        folder = Path(scratch, name)
        build_model(plan, name, folder)
        pipeline: Predictor = (
            _Replay(plan, name, folder)
            if plan.replays(name)
            else _load(plan, name, folder, threads)
        )
        for setting in _USUAL:
            output = plan.predictions(name, plan.test.name, setting)
            predict_to_file(pipeline, plan.test, setting, output)


class _Replay:
    """A model's stages, run on the mentions that `find_mentions` kept."""

    def __init__(self, plan: Plan, name: str, folder: Path) -> None:
        self.taxonomy, self.kb = load_taxonomy(plan.config.taxonomy), _kb(plan, name)
        resources = Resources(folder, self.taxonomy, self.kb)
        self._stages = [_stage(resources, *entry) for entry in read_manifest(folder).stages.items()]
        self._plan = plan

    def _recognize(
        self, documents: list[Document], given_mentions: bool = False, trim: bool = True
    ) -> list[Document]:
        return read_documents(self._plan.mentions(_USUAL[given_mentions]))

    def _refine(self, document: Document) -> None:
        for stage in self._stages:
            stage.annotate(document)


def _load(plan: Plan, name: str, folder: Path, threads: int) -> Pipeline:
    pipeline = load(folder, kb=_kb(plan, name), taxonomy=plan.config.taxonomy, threads=threads)
    return share_vectors(pipeline, folder, plan.workdir)


def _load_tagger(plan: Plan, folder: Path, threads: int) -> Pipeline:
    return share_vectors(load(folder, threads=threads), folder, plan.workdir)


def _kb(plan: Plan, name: str) -> KnowledgeBase | None:
    return KnowledgeBase.open(plan.kb, plan.endpoint) if plan.recipes[name].kb else None
