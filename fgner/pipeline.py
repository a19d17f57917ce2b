"""Loading a model folder, and running its stages over texts."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from importlib import import_module
from inspect import signature
from itertools import chain
from pathlib import Path

from fgner.document import Document, Evidence
from fgner.encoders import is_light, load_encoder
from fgner.errors import FgnerError
from fgner.kb import KnowledgeBase
from fgner.manifest import Options, model_folder, read_manifest
from fgner.parallel import cores, map_in_order
from fgner.stage import Resources, Stage
from fgner.tagging.recognizer import Reader, Recognizer
from fgner.tagging.tagger import Tagger
from fgner.tagging.tokenizer import tokenize
from fgner.taxonomy import Taxonomy, load_taxonomy
from fgner.typers.coarse import CoarseBelief
from fgner.typers.context import ContextTyper

MAX_CHARACTERS = 10_000_000
STAGES = {
    "lowest_qid": "fgner.linking.lowest_qid:LowestQidLinker",
    "context_linker": "fgner.linking.in_context:ContextLinker",
    "root": "fgner.typers.root:RootTyper",
    "similarity": "fgner.typers.similarity:SimilarityTyper",
    "structure": "fgner.typers.structure:StructureTyper",
    "decide": "fgner.typers.decide:Decider",
}
_BATCH_CHARACTERS, _DOCUMENT_OVERHEAD = 30_000, 100
Texts = list[str | Document]
Tagged = list[Document]
StrPath = str | os.PathLike[str]


class Pipeline:
    """A loaded model. Call it on a text, or give `pipe` many. Get one from `fgner.load`."""

    def __init__(self, resources: Resources, threads: int) -> None:
        folder = resources.folder
        self.manifest = manifest = read_manifest(folder)
        self._processes = 1
        self._reload: Callable[[], Pipeline] = load
        self.taxonomy, self.kb = resources.taxonomy, resources.kb
        self._stages = [_stage(resources, *entry) for entry in manifest.stages.items()]
        reader: Reader | None = None
        if manifest.context_typer:
            reader = ContextTyper(resources, manifest.context_typer).read
        elif "decide" in manifest.stages:
            reader = CoarseBelief(resources.taxonomy).read
        self._recognizer = Recognizer(
            load_encoder(manifest.encoder, folder, threads),
            Tagger(folder, manifest.tagger, threads=1),
            reader,
        )

    def __call__(self, text: str | Document, *, given_mentions: bool = False) -> Document:
        """Tag a text. With `given_mentions`, type and link a `Document`'s own entities."""
        (document,) = self._recognize([text], given_mentions)
        self._refine(document)
        if not given_mentions:
            # A kind of mention that neither OntoNotes nor the taxonomy knows is no entity here.
            document.entities = [e for e in document.entities if e.coarse or e.types]
        for entity in document.entities:
            entity._evidence = Evidence()  # its vectors would outweigh the result
        return document

    def pipe(
        self, texts: Iterable[str | Document], given_mentions: bool = False
    ) -> Iterator[Document]:
        """Tag texts lazily and in order. No text affects another's result."""
        if isinstance(texts, str):
            raise FgnerError("pipe takes many texts; call the pipeline itself on a single one")
        if self._processes == 1:
            return (self(text, given_mentions=given_mentions) for text in texts)
        work = partial(_tag_batch, self, given_mentions)
        set_up = partial(_start_worker, self._reload, given_mentions)
        return chain.from_iterable(map_in_order(work, set_up, _batches(texts), self._processes))

    def _recognize(
        self, texts: Iterable[str | Document], given_mentions: bool = False, trim: bool = True
    ) -> list[Document]:
        documents = map(_tokenized, texts)
        if given_mentions:
            return [self._recognizer.classify(document) for document in documents]
        return [self._recognizer.find(document, trim) for document in documents]

    def _refine(self, document: Document) -> None:
        for stage in self._stages:
            stage.annotate(document)


def load(
    model: StrPath = "fast",
    *,
    kb: StrPath | KnowledgeBase | None = None,
    taxonomy: StrPath | Taxonomy | None = None,
    threads: int | None = None,
) -> Pipeline:
    """Load `fast`, `accurate` or a model folder.

    `kb` is a file from `fgner kb build`; without one, nothing is linked. `taxonomy` is a YAML
    file that replaces FIGER's types. `threads` is the number of cores to use. Without it,
    `accurate` takes all and `fast` one, since for more its `pipe` has to start processes.
    """
    if threads is not None and threads < 1:
        raise FgnerError(f"threads is {threads}; give 1 or more")
    folder = model_folder(model)
    if not isinstance(taxonomy, Taxonomy):
        taxonomy = load_taxonomy(None if taxonomy is None else Path(taxonomy))
    opened = kb if kb is None or isinstance(kb, KnowledgeBase) else KnowledgeBase.open(Path(kb))
    pipeline = Pipeline(Resources(folder, taxonomy, opened), threads or cores())
    if threads and is_light(pipeline.manifest.encoder) and not isinstance(kb, KnowledgeBase):
        pipeline._processes = threads
        pipeline._reload = partial(load, folder, kb=kb, taxonomy=taxonomy, threads=1)
    return pipeline


def _start_worker(
    reload: Callable[[], Pipeline], given_mentions: bool
) -> Callable[[Texts], Tagged]:
    return partial(_tag_batch, reload(), given_mentions)


def _tag_batch(pipeline: Pipeline, given_mentions: bool, texts: Texts) -> Tagged:
    return [pipeline(text, given_mentions=given_mentions) for text in texts]


def _batches(texts: Iterable[str | Document]) -> Iterator[Texts]:
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        size += _DOCUMENT_OVERHEAD + len(_as_document(text).text)
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    yield batch


def _stage(resources: Resources, name: str, options: Options) -> Stage:
    place = resources.folder / "model.json"
    if name not in STAGES:
        raise FgnerError(f"{place}: unknown stage {name!r}; choose from {', '.join(STAGES)}")
    module, class_name = STAGES[name].split(":")
    build = getattr(import_module(module), class_name)
    try:
        signature(build).bind(resources, **options)
    except TypeError as error:
        raise FgnerError(f"{place}: stage {name} {error}") from None
    stage: Stage = build(resources, **options)
    return stage


def _tokenized(text: str | Document) -> Document:
    document = _as_document(text)
    return document if document._tokens else replace(document, _tokens=tokenize(document.text))


def _as_document(text: str | Document) -> Document:
    document = Document(text) if isinstance(text, str) else text
    if not isinstance(document, Document):
        raise FgnerError(f"cannot tag a {type(text).__name__}; give a string or a Document")
    if len(document.text) > MAX_CHARACTERS:
        raise FgnerError(
            f"the text has {len(document.text):,} characters, over the limit of"
            f" {MAX_CHARACTERS:,} for one document; split it"
        )
    return document
