"""Training the paper's tagger on OntoNotes."""

import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from fgner.document import COARSE_TYPES, Document, Floats, split_sentences, tokens_of
from fgner.errors import FgnerError
from fgner.files import atomic
from fgner.manifest import Manifest, TaggerSpec
from fgner.tagging import scheme
from fgner.tagging.tagger import NETWORK
from fgner.training import corpus
from fgner.training.features import Halves, encoder_fingerprint, fingerprint, sentence_features
from fgner.training.loop import Course, History, fit, same_length_batches, save_history
from fgner.training.network import TaggerNetwork, start, tf
from fgner.training.settings import TaggerSettings


@dataclass
class Sentences:
    """Sentences, each a document of its own, with the vectors that they had in context."""

    documents: list[Document]
    features: list[Halves]

    def __getitem__(self, part: slice) -> "Sentences":
        return Sentences(self.documents[part], self.features[part])

    def __add__(self, other: "Sentences") -> "Sentences":
        return Sentences(self.documents + other.documents, self.features + other.features)

    def stacked(self, batch: Iterable[int]) -> Halves:
        return np.stack([self.features[number] for number in batch])


def encoded(
    documents: Sequence[Document], encoder_spec: Mapping[str, Any], workdir: Path, threads: int
) -> Sentences:
    return Sentences(
        [sentence for document in documents for sentence in split_sentences(document)],
        sentence_features(documents, encoder_spec, workdir, threads),
    )


def coarse_spans(sentence: Document) -> list[scheme.Span]:
    return [(*e._span, COARSE_TYPES.index(e.coarse)) for e in sentence.entities if e.coarse]


def span_f1(gold: Sequence[Iterable[Any]], found: Sequence[Iterable[Any]]) -> float:
    """Exact-match F1 in percent, from each sentence's spans."""
    pairs = [(set(one), set(other)) for one, other in zip(gold, found, strict=True)]
    total = sum(len(one) + len(other) for one, other in pairs)
    return 200 * sum(len(one & other) for one, other in pairs) / max(total, 1)


def predict(run: Callable[[list[int]], Any], lengths: Iterable[int]) -> list[Any]:
    """Each sentence's row of `run`, which takes the numbers of sentences of one length."""
    rows: dict[int, Any] = {}
    for batch in same_length_batches(enumerate(lengths), 256, np.random.default_rng(0)):
        rows.update(zip(batch, np.asarray(run(batch)), strict=True))
    return [rows[number] for number in range(len(rows))]


def tag_scores(network: TaggerNetwork, sentences: Sentences) -> list[Floats]:
    return predict(
        lambda batch: network.infer(sentences.stacked(batch)), map(len, sentences.features)
    )


def sample_of(sentences: Sentences) -> Floats:
    step = len(sentences.features) // 1000 + 1
    return np.concatenate(sentences.features[::step]).astype(np.float32)


def encoded_corpus(
    train: Sequence[Document],
    development: Sequence[Document],
    encoder_spec: Mapping[str, Any],
    settings: TaggerSettings,
    workdir: Path,
    threads: int,
) -> tuple[Sentences, Sentences]:
    """The sentences to learn from, and those to choose an epoch by."""
    if not all(any(d.entities for d in split) for split in (train, development)):
        raise FgnerError("the training or the development split has no mention; check `ontonotes`")
    documents = corpus.tagger_corpus(train, development, settings)
    everything = encoded(documents, encoder_spec, workdir, threads)
    cut = sum(len(tokens_of(d).sentence_ends) for d in corpus.development_part(development))
    return everything[cut:], everything[:cut]


def fit_tagger(
    taught: Sentences,
    held: Sentences,
    encoder_spec: Mapping[str, Any],
    settings: TaggerSettings,
    workdir: Path,
    threads: int,
) -> tuple[TaggerNetwork, History]:
    start(settings.seed, threads)
    sample = sample_of(taught)
    network = TaggerNetwork(sample, scheme.tag_count(len(COARSE_TYPES)), settings)
    network.export_onnx(sample[:30])  # a faulty export should fail now, not after the training
    lengths = [len(rows) for rows in taught.features]
    tags = [
        scheme.to_tags(coarse_spans(d), n) for d, n in zip(taught.documents, lengths, strict=True)
    ]
    # Every word weighs the same, in a batch of short sentences as in one of long ones.
    words_a_batch = settings.batch_size * float(np.mean(lengths))

    def loss(features: Any, gold: Any) -> Any:
        scores = network(tf.cast(features, tf.float32), training=True)
        return -tf.reduce_sum(tf.gather(scores, gold, batch_dims=2)) / words_a_batch

    course = Course(
        "tagger",
        lambda random: same_length_batches(enumerate(lengths), settings.batch_size, random),
        lambda batch, _: (taught.stacked(batch), np.stack([tags[number] for number in batch])),
        loss,
        lambda: span_f1(
            [coarse_spans(sentence) for sentence in held.documents],
            [scheme.decode(scores) for scores in tag_scores(network, held)],
        ),
        settings.epochs,
        settings.learning_rate,
        settings.decay,
        settings.seed,
    )
    content = [(d.text, coarse_spans(d)) for d in held.documents + taught.documents]
    key = fingerprint(encoder_fingerprint(encoder_spec), settings.model_dump(), content)
    return network, fit(network, course, workdir / "checkpoints" / f"tagger-{key}.npz")


def train_tagger(
    train: Sequence[Document],
    development: Sequence[Document],
    encoder_spec: Mapping[str, Any],
    settings: TaggerSettings,
    workdir: Path,
    output: Path,
    threads: int = 1,
) -> None:
    """Write a model folder that finds OntoNotes' 18 types and has no further stages."""
    taught, held = encoded_corpus(train, development, encoder_spec, settings, workdir, threads)
    network, history = fit_tagger(taught, held, encoder_spec, settings, workdir, threads)
    with atomic(output) as folder:
        folder.mkdir()
        (folder / NETWORK).write_bytes(network.export_onnx(sample_of(taught)[:30]))
        save_history(history, folder / "training.json")
        encoder = dict(encoder_spec)
        if files := encoder.get("files"):
            encoder["files"] = {role: f"encoder-{role}{Path(files[role]).suffix}" for role in files}
            for role, name in encoder["files"].items():
                shutil.copyfile(files[role], folder / name)
        tagger = TaggerSpec(classes=list(COARSE_TYPES))
        Manifest(name="tagger", encoder=encoder, tagger=tagger).save(folder)
