"""The shipped models' training text, encoded, with the tags that each word may have."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from fgner.document import Document, Floats, tokens_of
from fgner.kb import KnowledgeBase
from fgner.manifest import read_manifest
from fgner.stage import Resources
from fgner.tagging.tagger import Tagger
from fgner.taxonomy import load_taxonomy
from fgner.training import corpus, finder_targets
from fgner.training.finder_targets import Allowed
from fgner.training.settings import TaggerSettings
from fgner.training.ship_data import ShipData
from fgner.training.sources import Source, lower_cased
from fgner.training.tagger import Sentences, encoded, encoded_corpus
from fgner.training.typer_examples import Example, ExampleMaker

_LOWER_CASED_SHARE = 0.06


@dataclass
class Lesson:
    corpus: str
    sentences: Sentences
    allowed: list[Allowed]
    """Empty for unlabelled text."""


@dataclass
class Curriculum:
    """Each part is worked out when first needed. `tagger` is the OntoNotes tagger's folder."""

    data: ShipData
    tagger: Path
    settings: TaggerSettings
    workdir: Path
    threads: int = 1

    @cached_property
    def encoder(self) -> Mapping[str, Any]:
        return read_manifest(self.tagger).encoder

    def encoded(self, documents: Sequence[Document]) -> Sentences:
        return encoded(documents, self.encoder, self.workdir, self.threads)

    @cached_property
    def ontonotes(self) -> tuple[Sentences, Sentences]:
        """The training and the development sentences."""
        splits = self.data.annotated("train"), self.data.annotated("development")
        return encoded_corpus(*splits, self.encoder, self.settings, self.workdir, self.threads)

    @cached_property
    def sources(self) -> list[tuple[Source, Sentences, list[Floats]]]:
        """Each fine-typed corpus, its vectors, and the OntoNotes tagger's view of it."""
        parts = [(source, self.encoded(source.sentences)) for source in self.data.sources()]
        parts += [self._in_documents(source) for source, _ in parts if source.name == "relabelled"]
        return [(source, part, model_scores(self.tagger, part)) for source, part in parts]

    def _in_documents(self, source: Source) -> tuple[Source, Sentences]:
        """Its OntoNotes sentences again, with the vectors that they have among their neighbours.

        Without these, the heads take context for a sign that OntoNotes' conventions hold.
        """
        train = self.ontonotes[0]
        keys = (tuple(tokens_of(sentence).words) for sentence in train.documents)
        known = dict(zip(keys, train.features, strict=True))
        found = [s for s in source.sentences if tuple(tokens_of(s).words) in known]
        features = [known[tuple(tokens_of(sentence).words)] for sentence in found]
        return replace(source, sentences=found), Sentences(found, features)

    @cached_property
    def lower_cased(self) -> Lesson:
        documents = corpus.training_part(self.data.annotated("train"), _LOWER_CASED_SHARE)
        return _of_ontonotes("lower_cased", self.encoded(lower_cased(documents)))

    @cached_property
    def lessons(self) -> list[Lesson]:
        return [_of_ontonotes("ontonotes", self.ontonotes[0])] + [
            Lesson(source.name, part, finder_targets.of_source(source, scores))
            for source, part, scores in self.sources
        ]

    def unlabelled(self) -> Iterator[Lesson]:
        for name, parts in self.data.unlabelled().items():
            yield from (Lesson(name, self.encoded(part), []) for part in parts if part)

    @cached_property
    def resources(self) -> Resources:
        return Resources(Path(), load_taxonomy(), KnowledgeBase.open(self.data.kb))

    @cached_property
    def tuning(self) -> list[Sentences]:
        return [self.encoded(sentences) for sentences in self.data.tuning_sets()]

    @cached_property
    def tuning_examples(self) -> list[Example]:
        maker = ExampleMaker(self.resources, narrow=False)
        return [example for part in self.tuning for example in maker.of_tuning(part)]


def model_scores(folder: Path, sentences: Sentences) -> list[Floats]:
    """A model's log probability of every tag, for each sentence."""
    tagger = Tagger(folder, read_manifest(folder).tagger, threads=1)
    return [
        tagger.scores(tokens_of(sentence), features.astype("float32"))[0]
        for sentence, features in zip(sentences.documents, sentences.features, strict=True)
    ]


def _of_ontonotes(name: str, part: Sentences) -> Lesson:
    return Lesson(name, part, list(map(finder_targets.of_ontonotes, part.documents)))
