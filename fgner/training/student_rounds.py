"""The rounds of the student's training: what it is shown in each, and what counts."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fgner.document import Floats
from fgner.encoders.spelling import readable
from fgner.training.finder import draw
from fgner.training.loop import Course, same_length_batches
from fgner.training.namesakes import Namesakes
from fgner.training.network import tf
from fgner.training.student import Student
from fgner.training.student_network import HINT_DIMENSION, StudentNetwork, principal_axes
from fgner.training.teaching import Taught
from fgner.typers.pooling import REGIONS, plan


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
ROUNDS = (
    Round(
        "finding",
        {"ontonotes": 0.9, "few_nerd": 0.35, "multiconer": 0.3, "written": 1.0, "relabelled": 1.0},
        epochs=10, learning_rate=0.0025, type_weight=0.5, swapped=0,
    ),
    Round(
        "typing",
        {
            "ontonotes": 0.65, "few_nerd": 0.4, "multiconer": 0.3, "written": 1.2,
            "relabelled": 1.0, "rest_of_few_nerd": 0.35, "rest_of_multiconer": 0.2,
            "rest_of_ontonotes": 0.2,
        },
        epochs=6, learning_rate=0.002, type_weight=2.0, swapped=0.25,
    ),
)
# fmt: on
_WITHOUT_MENTIONS = 0.4
"""Scales `times` for a sentence with no mention, which teaches little."""
_BATCH = 64
_LOWER_CASED = 0.07
_HINT_WEIGHT, _MEANING_WEIGHT = 0.2, 1.5
SETTINGS = _WITHOUT_MENTIONS, _BATCH, _LOWER_CASED, _HINT_WEIGHT, _MEANING_WEIGHT
"""What else a checkpoint depends on."""


def course_of(
    round: Round,
    student: Student,
    corpora: dict[str, list[Taught]],
    namesakes: Namesakes,
    sample: Floats,
) -> Course:
    """`sample` holds some of the teacher encoder's vectors."""
    taught = [sentence for name in round.times for sentence in corpora[name]]
    times = [
        often * (1 if sentence.spans else _WITHOUT_MENTIONS)
        for name, often in round.times.items()
        for sentence in corpora[name]
    ]
    lengths = [len(sentence.words) for sentence in taught]

    def batches(random: np.random.Generator) -> list[list[int]]:
        return same_length_batches(((n, lengths[n]) for n in draw(times, random)), _BATCH, random)

    def arrays(numbers: list[int], random: np.random.Generator) -> list[Any]:
        batch = [taught[number] for number in numbers]
        words = [namesakes.swapped(sentence, round.swapped, random) for sentence in batch]
        return [*student.inputs(_as_read(words, random)), *_targets(batch)]

    loss = _loss(student.network, sample, np.mean(lengths), round.type_weight)
    name, rate = f"fast, {round.name}", round.learning_rate
    return Course(name, batches, arrays, loss, student.development_f1, round.epochs, rate)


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
