"""Distilling `accurate` into `fast`."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from itertools import chain
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np

from fgner.document import Floats, tokens_of
from fgner.encoders.spelling import readable, respell
from fgner.encoders.transformer import Checkpoint
from fgner.encoders.word_clues import WordClues
from fgner.files import atomic
from fgner.manifest import read_manifest
from fgner.tagging import tagger as tagging
from fgner.training.curriculum import Curriculum
from fgner.training.features import fingerprint
from fgner.training.finder import draw, finding_f1
from fgner.training.finder_targets import TAGS
from fgner.training.loop import Course, History, fit, same_length_batches, save_history
from fgner.training.name_words import build_name_words, typed_items
from fgner.training.namesakes import Namesakes
from fgner.training.network import start, tf
from fgner.training.progress import console
from fgner.training.student_network import HINT_DIMENSION, StudentNetwork, principal_axes
from fgner.training.tagger import Sentences, predict, sample_of
from fgner.training.teaching import Taught, teach
from fgner.training.typer import accuracy
from fgner.typers import context
from fgner.typers.pooling import REGIONS, plan, pool


@dataclass
class Round:
    name: str
    times: dict[str, float]
    """How often a corpus's sentence is seen in an epoch, on average."""
    epochs: int
    learning_rate: float
    type_weight: float
    swapped: float
    """The share of names that give way to a namesake."""


# fmt: off
_ROUNDS = (
    Round(
        "finding", {"ontonotes": 1.0, "few_nerd": 0.6, "multiconer": 0.4, "written": 1.3},
        epochs=10, learning_rate=0.0025, type_weight=0.5, swapped=0,
    ),
    Round(
        "typing",
        {
            "ontonotes": 0.45, "few_nerd": 0.55, "multiconer": 0.3, "written": 1.7,
            "rest_of_few_nerd": 0.4, "rest_of_multiconer": 0.2, "rest_of_ontonotes": 0.2,
        },
        epochs=6, learning_rate=0.002, type_weight=2.0, swapped=0.25,
    ),
)
# fmt: on
_WITHOUT_MENTIONS = 0.4
"""Scales `times` for a sentence with no mention, which teaches little."""
_BATCH = 64
_TEACHER_FILES = tagging.NETWORK, context.NETWORK
_LOWER_CASED = 0.07
_HINT_WEIGHT, _MEANING_WEIGHT = 0.2, 1.5


class Vocabulary:
    """The clues of every training word, worked out once."""

    def __init__(self, clues: WordClues, sentences: Iterable[Sequence[str]]) -> None:
        written = {respell(word) for sentence in sentences for word in sentence}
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
    taught, corpora = _taught(curriculum, teacher)
    train, development = curriculum.ontonotes
    checkpoint = Checkpoint(curriculum.encoder["model"], curriculum.encoder["revision"])
    embeddings = checkpoint.weight("embeddings.word_embeddings.weight")
    widths = taught[0].beliefs.shape[1], taught[0].meanings.shape[1]
    network = StudentNetwork(embeddings, TAGS, *widths)
    with atomic(output) as folder:
        folder.mkdir()
        files = {"tokenizer": "tokenizer.json", "names": "names.npz"}
        checkpoint.tokenizer.save(str(folder / files["tokenizer"]), pretty=False)
        typed = typed_items(curriculum.data.read_items(), curriculum.resources)
        build_name_words(typed, curriculum.resources.taxonomy, folder / files["names"])
        namesakes = Namesakes(typed, curriculum.resources.taxonomy)
        clues = WordClues(folder / files["tokenizer"], folder / files["names"])
        example = clues.of(max((sentence.words for sentence in taught[:50]), key=len))
        network.export_onnx(folder, *example)  # a faulty export should fail before the training

        held = [development, *curriculum.tuning]
        held_words = [tokens_of(sentence).words for part in held for sentence in part.documents]
        vocabulary = Vocabulary(clues, chain((t.words for t in taught), held_words, namesakes))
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

        def tuning_mentions() -> Floats:
            return np.concatenate(
                [
                    pool(states, [len(states)], [entity._span for entity in sentence.entities])
                    for part in curriculum.tuning
                    for sentence, states in zip(part.documents, states_of(part), strict=True)
                    if sentence.entities
                ]
            )

        allowed = np.stack([example.allowed for example in curriculum.tuning_examples])

        def development_f1() -> float:
            typing = accuracy(network.typer(tuning_mentions())[0], allowed)
            console.print(f"types on the tuning sets {typing:.2f}")
            return (finding_f1(scores_of, held[0], held[1:]) + typing) / 2

        def course(round: Round) -> Course:
            times = [
                round.times.get(corpus, 0) * (1 if sentence.spans else _WITHOUT_MENTIONS)
                for sentence, corpus in zip(taught, corpora, strict=True)
            ]

            def batches(random: np.random.Generator) -> list[list[int]]:
                lengths = ((number, len(taught[number].words)) for number in draw(times, random))
                return same_length_batches(lengths, _BATCH, random)

            def arrays(numbers: list[int], random: np.random.Generator) -> list[Any]:
                batch = [taught[number] for number in numbers]
                words = [namesakes.swapped(sentence, round.swapped, random) for sentence in batch]
                return [*vocabulary.batch(_as_read(words, random)), *_targets(batch)]

            mean_length = np.mean([len(sentence.words) for sentence in taught])
            loss = _loss(network, sample_of(train), mean_length, round.type_weight)
            name, rate = f"fast, {round.name}", round.learning_rate
            return Course(name, batches, arrays, loss, development_f1, round.epochs, rate)

        teaching = [crc32((teacher / name).read_bytes()) for name in _TEACHER_FILES]
        settings = _BATCH, _LOWER_CASED, _HINT_WEIGHT, _MEANING_WEIGHT, network.count_params()
        key = fingerprint(teaching, corpora, settings)
        history: History = []
        for round in _ROUNDS:
            key = fingerprint(key, astuple(round))
            checkpoint_file = curriculum.workdir / "checkpoints" / f"fast-{key}.npz"
            history = fit(network, course(round), checkpoint_file)

        pooled = tuning_mentions()
        network.typer.calibrate(pooled, allowed)
        (folder / context.NETWORK).write_bytes(network.typer.export_onnx(pooled[:20]))
        files |= network.export_onnx(folder, *example)
        save_history(history, folder / "training.json")
        manifest = read_manifest(teacher)
        manifest.name, manifest.encoder = "fast", {"name": "student", "files": files}
        manifest.tagger.word_by_word = True
        manifest.save(folder)


def _taught(curriculum: Curriculum, teacher: Path) -> tuple[list[Taught], list[str]]:
    """Every training sentence as the teacher sees it, and the corpus of each."""
    taught: list[Taught] = []
    corpora: list[str] = []
    for lesson in chain(curriculum.lessons, curriculum.unlabelled()):
        console.print(f"teaching {len(lesson.sentences.documents):,} sentences of {lesson.corpus}")
        taught += teach(teacher, lesson.sentences, lesson.allowed)
        corpora += [lesson.corpus] * len(lesson.sentences.documents)
    return taught, corpora


def _as_read(sentences: list[list[str]], random: np.random.Generator) -> list[list[str]]:
    return [
        [word.lower() for word in words] if random.random() < _LOWER_CASED else words
        for words in map(readable, sentences)
    ]


def _targets(batch: list[Taught]) -> list[Any]:
    length = len(batch[0].words)
    spans = [(n * length + s, n * length + e) for n, one in enumerate(batch) for s, e in one.spans]
    words, weights = plan(range(length, length * len(batch) + 1, length), spans or [(0, 1)])
    return [
        np.stack([sentence.tags for sentence in batch]),
        np.stack([sentence.features for sentence in batch]),
        words[: len(spans)],
        weights[: len(spans)],
        np.concatenate([sentence.beliefs for sentence in batch]),
        np.concatenate([sentence.meanings for sentence in batch]),
    ]


def _loss(network: StudentNetwork, sample: Floats, mean_length: Any, type_weight: float) -> Any:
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
        astray = tf.reduce_sum(1 - tf.reduce_sum(meaning * meanings, axis=-1))
        total = finding + _HINT_WEIGHT / HINT_DIMENSION * hinting
        total += type_weight * typing + _MEANING_WEIGHT * astray
        return total / float(_BATCH * mean_length)

    return loss
