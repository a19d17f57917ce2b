"""Training `accurate`: a mention finder and a context typer over the laptop tagger's encoder."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from fgner.document import Document, Floats
from fgner.kb import KnowledgeBase
from fgner.manifest import Manifest, TaggerSpec, TyperSpec
from fgner.stage import Resources
from fgner.tagging import tagger as tagging
from fgner.taxonomy import load_taxonomy
from fgner.training import corpus, finder_targets, withheld
from fgner.training.finder import Lesson, fit_finder
from fgner.training.loop import History, save_history
from fgner.training.network import TaggerNetwork
from fgner.training.settings import TaggerSettings
from fgner.training.ship_data import ShipData
from fgner.training.sources import Source, lower_cased
from fgner.training.tagger import (
    Sentences,
    TrainedTagger,
    encoded,
    fit_tagger,
    sample_of,
    tag_scores,
)
from fgner.training.typer import TyperNetwork, fit_typer, stacked
from fgner.training.typer_examples import Example, ExampleMaker
from fgner.typers import context

_TIMES = {"ontonotes": 0.4, "lower_cased": 1.0, "few_nerd": 0.4, "multiconer": 0.4, "written": 1.5}
_LOWER_CASED_SHARE = 0.06
_ONTONOTES_TYPING_STEP = 4


@dataclass
class Accurate:
    """Each part is trained, or restored from its checkpoint, when it is first needed."""

    data: ShipData
    encoder: Mapping[str, Any]
    settings: TaggerSettings
    workdir: Path
    threads: int = 1

    def encoded(self, documents: Sequence[Document]) -> Sentences:
        return encoded(documents, self.encoder, self.workdir, self.threads)

    @cached_property
    def tagger(self) -> TrainedTagger:
        splits = self.data.annotated("train"), self.data.annotated("development")
        return fit_tagger(*splits, self.encoder, self.settings, self.workdir, self.threads)

    @cached_property
    def sources(self) -> list[tuple[Source, Sentences, list[Floats]]]:
        """Each fine-typed corpus, its vectors, and the OntoNotes tagger's view of it."""
        parts = [(source, self.encoded(source.sentences)) for source in self.data.sources()]
        return [(source, part, tag_scores(self.tagger.network, part)) for source, part in parts]

    @cached_property
    def tuning(self) -> list[Sentences]:
        return [self.encoded(sentences) for sentences in self.data.tuning_sets()]

    @cached_property
    def lessons(self) -> dict[str, list[Lesson]]:
        documents = corpus.training_part(self.data.annotated("train"), _LOWER_CASED_SHARE)
        parts = {
            "ontonotes": self.tagger.train,
            "lower_cased": self.encoded(lower_cased(documents)),
        }
        lessons = {
            name: [
                Lesson(part, list(map(finder_targets.of_ontonotes, part.documents)), _TIMES[name])
            ]
            for name, part in parts.items()
        }
        for source, part, scores in self.sources:
            lesson = Lesson(part, finder_targets.of_source(source, scores), _TIMES[source.name])
            lessons.setdefault(source.name, []).append(lesson)
        return lessons

    @cached_property
    def finder(self) -> tuple[TaggerNetwork, History]:
        lessons = [lesson for group in self.lessons.values() for lesson in group]
        return fit_finder(self.tagger, lessons, self.tuning, self.settings, self.workdir)

    @cached_property
    def resources(self) -> Resources:
        return Resources(Path(), load_taxonomy(), KnowledgeBase.open(self.data.kb))

    @cached_property
    def examples(self) -> list[Example]:
        maker = ExampleMaker(self.resources)
        examples = list(maker.of_ontonotes(self.tagger.train[::_ONTONOTES_TYPING_STEP]))
        for source, part, scores in self.sources:
            complete = source.marks == "everything"
            examples += maker.of_source(source.name, part, scores if complete else None)
        return examples

    @cached_property
    def tuning_examples(self) -> list[Example]:
        maker = ExampleMaker(self.resources, narrow=False)
        return [example for part in self.tuning for example in maker.of_source("written", part)]

    @cached_property
    def typer(self) -> TyperNetwork:
        return fit_typer(self.examples, self.tuning_examples, self.workdir)

    @cached_property
    def by_name(self) -> dict[str, float]:
        return withheld.fit_weights(self.examples, self.tuning_examples, self.workdir)

    def manifest(self, name: str, encoder: Mapping[str, Any]) -> Manifest:
        return Manifest(
            name=name,
            encoder=dict(encoder),
            tagger=TaggerSpec(classes=finder_targets.CLASSES),
            context_typer=TyperSpec(types=list(load_taxonomy().types), by_name=self.by_name),
            stages={"context_linker": {}, "structure": {}, "decide": {"threshold": 0.5}},
        )

    def save(self, folder: Path) -> None:
        finder, history = self.finder
        networks = {
            tagging.NETWORK: finder.export_onnx(sample_of(self.tuning[0])[:30]),
            context.NETWORK: self.typer.export_onnx(stacked(self.tuning_examples[:20])[0]),
        }
        folder.mkdir()
        for name, network in networks.items():
            (folder / name).write_bytes(network)
        save_history(history, folder / "training.json")
        self.manifest("accurate", self.encoder).save(folder)
