"""Distilling `accurate` into `fast`."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np

from fgner.document import Floats, tokens_of
from fgner.encoders.spelling import readable
from fgner.encoders.transformer import Checkpoint
from fgner.encoders.word_clues import WordClues
from fgner.files import atomic
from fgner.manifest import read_manifest
from fgner.tagging import tagger as tagging
from fgner.training.curriculum import Curriculum
from fgner.training.features import fingerprint
from fgner.training.finder import draw, finding_f1
from fgner.training.finder_targets import TAGS
from fgner.training.loop import Course, fit, same_length_batches, save_history
from fgner.training.name_words import build_name_words
from fgner.training.network import start, tf
from fgner.training.progress import track
from fgner.training.student_network import HINT_DIMENSION, StudentNetwork, principal_axes
from fgner.training.tagger import Sentences, predict, sample_of
from fgner.training.teaching import Taught, teach
from fgner.training.typer import MEANING_WEIGHT
from fgner.typers import context
from fgner.typers.pooling import REGIONS, plan, pool

_TIMES = {"ontonotes": 1.0, "few_nerd": 0.6, "multiconer": 0.4, "written": 1.3}
_WITHOUT_MENTIONS = 0.4
"""Scales `_TIMES` for a sentence with no mention, which teaches little."""
_EPOCHS, _BATCH, _LEARNING_RATE = 10, 64, 0.0025
_TEACHER_FILES = tagging.NETWORK, context.NETWORK
_LOWER_CASED = 0.07
_HINT_WEIGHT, _TYPE_WEIGHT = 0.2, 0.5


class Vocabulary:
    """The clues of every training word, worked out once."""

    def __init__(self, clues: WordClues, sentences: Iterable[Sequence[str]]) -> None:
        written = {word for sentence in sentences for word in readable(sentence)}
        words = sorted(written | {word.lower() for word in written})
        self._numbers = {word: number for number, word in enumerate(words)}
        self._pieces, self._traits = clues.of(words)

    def batch(self, sentences: Sequence[Sequence[str]]) -> list[Any]:
        """The network's input for sentences of one length, as `readable` gives them."""
        numbers = np.array([[self._numbers[word] for word in words] for words in sentences])
        distinct, rows = np.unique(numbers, return_inverse=True)
        return [self._pieces[distinct], self._traits[distinct], rows.reshape(numbers.shape)]


def train_fast(curriculum: Curriculum, teacher: Path, output: Path) -> None:
    """`teacher` is the folder of `accurate`."""
    start(0, curriculum.threads)
    taught, times = _taught(curriculum, teacher)
    train, development = curriculum.ontonotes
    checkpoint = Checkpoint(curriculum.encoder["model"], curriculum.encoder["revision"])
    embeddings = checkpoint.weight("embeddings.word_embeddings.weight")
    widths = taught[0].beliefs.shape[1], taught[0].meanings.shape[1]
    network = StudentNetwork(embeddings, TAGS, *widths)
    with atomic(output) as folder:
        folder.mkdir()
        files = {"tokenizer": "tokenizer.json", "names": "names.npz"}
        checkpoint.tokenizer.save(str(folder / files["tokenizer"]), pretty=False)
        build_name_words(
            curriculum.data.read_items(), curriculum.resources, folder / files["names"]
        )
        clues = WordClues(folder / files["tokenizer"], folder / files["names"])
        example = clues.of(max((sentence.words for sentence in taught[:50]), key=len))
        network.export_onnx(folder, *example)  # a faulty export should fail before the training

        held = [development, *curriculum.tuning]
        held_words = [tokens_of(sentence).words for part in held for sentence in part.documents]
        vocabulary = Vocabulary(clues, [sentence.words for sentence in taught] + held_words)
        signature = [tf.TensorSpec([None] * rank, tf.int64) for rank in (3, 2, 2)]
        infer = tf.function(lambda *batch: network(*batch), signature)

        def states_of(part: Sentences) -> list[Floats]:
            words = [readable(tokens_of(sentence).words) for sentence in part.documents]
            return predict(
                lambda b: infer(*vocabulary.batch([words[n] for n in b])), map(len, words)
            )

        def scores_of(part: Sentences) -> list[Floats]:
            states = states_of(part)
            scores = np.asarray(network.softmax(np.concatenate(states)))
            return np.split(scores, np.cumsum([len(rows) for rows in states])[:-1])

        course = Course(
            "fast",
            lambda random: same_length_batches(
                ((number, len(taught[number].words)) for number in draw(times, random)),
                _BATCH,
                random,
            ),
            lambda batch, random: _arrays([taught[n] for n in batch], vocabulary, random),
            _loss(network, sample_of(train), np.mean([len(t.words) for t in taught])),
            lambda: finding_f1(scores_of, held[0], held[1:]),
            _EPOCHS,
            _LEARNING_RATE,
        )
        settings = _EPOCHS, _BATCH, _LEARNING_RATE, _LOWER_CASED, _HINT_WEIGHT, _TYPE_WEIGHT
        teaching = [crc32((teacher / name).read_bytes()) for name in _TEACHER_FILES]
        key = fingerprint(teaching, times, settings, network.count_params())
        history = fit(network, course, curriculum.workdir / "checkpoints" / f"fast-{key}.npz")

        pooled = np.concatenate(
            [
                pool(states, [len(states)], [entity._span for entity in sentence.entities])
                for part in curriculum.tuning
                for sentence, states in zip(part.documents, states_of(part), strict=True)
                if sentence.entities
            ]
        )
        network.typer.calibrate(pooled, np.stack([e.allowed for e in curriculum.tuning_examples]))
        (folder / context.NETWORK).write_bytes(network.typer.export_onnx(pooled[:20]))
        files |= network.export_onnx(folder, *example)
        save_history(history, folder / "training.json")
        changes = {"name": "fast", "encoder": {"name": "student", "files": files}}
        read_manifest(teacher).model_copy(update=changes).save(folder)


def _taught(curriculum: Curriculum, teacher: Path) -> tuple[list[Taught], list[float]]:
    taught: list[Taught] = []
    times: list[float] = []
    for lesson in track(curriculum.lessons, "teaching"):
        for sentence in teach(teacher, lesson.sentences, lesson.allowed):
            taught.append(sentence)
            times.append(_TIMES[lesson.corpus] * (1 if sentence.spans else _WITHOUT_MENTIONS))
    return taught, times


def _arrays(batch: list[Taught], vocabulary: Vocabulary, random: np.random.Generator) -> list[Any]:
    sentences = [readable(sentence.words) for sentence in batch]
    for number in np.flatnonzero(random.random(len(batch)) < _LOWER_CASED):
        sentences[number] = [word.lower() for word in sentences[number]]
    length = len(sentences[0])
    spans = [(n * length + s, n * length + e) for n, one in enumerate(batch) for s, e in one.spans]
    words, weights = plan(range(length, length * len(batch) + 1, length), spans or [(0, 1)])
    return [
        *vocabulary.batch(sentences),
        np.stack([sentence.tags for sentence in batch]),
        np.stack([sentence.features for sentence in batch]),
        words[: len(spans)],
        weights[: len(spans)],
        np.concatenate([sentence.beliefs for sentence in batch]),
        np.concatenate([sentence.meanings for sentence in batch]),
    ]


def _loss(network: StudentNetwork, sample: Floats, mean_length: Any) -> Any:
    # Guessing the teacher encoder's vectors gives the student something to learn from every word.
    mean, spread = sample.mean(axis=0), sample.std(axis=0)
    axes = principal_axes((sample - mean) / spread, HINT_DIMENSION) / spread[:, None]

    def loss(pieces: Any, traits: Any, rows: Any, *targets: Any) -> Any:
        tags, features, words, weights, beliefs, meanings = (
            target if target.dtype.is_integer else tf.cast(target, tf.float32) for target in targets
        )
        states = network(pieces, traits, rows, training=True)
        finding = -tf.reduce_sum(tags * network.softmax(states))
        hinting = tf.reduce_sum((network.hint(states) - (features - mean) @ axes) ** 2)
        width = states.shape[-1]
        pooled = weights @ tf.gather(tf.reshape(states, [-1, width]), words)
        logits, meaning = network.typer(tf.reshape(pooled, [-1, REGIONS * width]), training=True)
        typing = -tf.reduce_sum(beliefs * tf.nn.log_softmax(logits))
        typing += MEANING_WEIGHT * tf.reduce_sum(1 - tf.reduce_sum(meaning * meanings, axis=-1))
        total = finding + _HINT_WEIGHT / HINT_DIMENSION * hinting + _TYPE_WEIGHT * typing
        return total / float(_BATCH * mean_length)

    return loss
