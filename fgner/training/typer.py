"""The context typer's network and its training."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, logsumexp

from fgner.document import Floats
from fgner.networks import Graph, open_network
from fgner.training.features import fingerprint
from fgner.training.finder import draw, penalties
from fgner.training.loop import Course, fit
from fgner.training.network import check_export, dense_onnx, keras, tf
from fgner.training.typer_examples import CORPORA, Example

_MEANING_WEIGHT = 3.0
_TIMES = {"relabelled": 1.5, "written": 1.5, "few_nerd": 1.0, "multiconer": 1.0, "ontonotes": 1.0}
_HIDDEN, _EPOCHS, _BATCH, _LEARNING_RATE = 512, 4, 256, 0.001


class TyperNetwork(keras.Model):  # type: ignore[misc]
    """From a pooled mention to its types' logits and its meaning."""

    def __init__(self, width: int, hidden: int, types: int, meaning: int, dropout: float) -> None:
        super().__init__()
        self.mean, self.scale = np.zeros(width, np.float32), np.ones(width, np.float32)
        self.temperature = 1.0
        self.dropout = keras.layers.Dropout(dropout)
        self.hidden = keras.layers.Dense(hidden, activation="gelu")
        self.types = keras.layers.Dense(types)
        self.meaning = keras.layers.Dense(meaning)
        # Corpora differ in how readily they give a subtype. This takes up the difference in
        # training, and leaves the network itself with the habits of the first corpus.
        self.habits = self.add_weight((len(CORPORA) - 1, types), "zeros")
        self(np.zeros((1, width), np.float32))

    def call(self, pooled: Any, training: bool = False) -> Any:
        x = self.dropout((pooled - self.mean) * self.scale, training=training)
        x = self.dropout(self.hidden(x), training=training)
        return self.types(x), tf.math.l2_normalize(self.meaning(x), axis=-1)

    def calibrate(self, pooled: Floats, allowed: Any) -> None:
        """Choose the temperature under which the tuning sets' types are likeliest."""
        logits, barred = np.asarray(self(pooled)[0]), penalties(allowed)
        best = minimize_scalar(
            lambda t: -logsumexp(log_softmax(logits / t, axis=1) + barred, axis=1).mean(),
            bounds=(0.5, 3),
        )
        self.temperature = float(best.x)

    def export_onnx(self, sample: Floats) -> bytes:
        graph = Graph()
        x = graph.input("pooled", np.float32, ["mentions", len(self.mean)])
        x = graph.op("Mul", graph.op("Sub", x, self.mean), self.scale)
        x = graph.op("Gelu", dense_onnx(graph, x, self.hidden))
        logits = graph.op("Div", dense_onnx(graph, x, self.types), np.float32(self.temperature))
        exported = graph.serialize(
            belief=graph.op("Softmax", logits),
            meaning=graph.op("LpNormalization", dense_onnx(graph, x, self.meaning)),
        )
        belief, meaning = open_network(exported, 1).run(None, {"pooled": sample})
        trained_logits, trained_meaning = self(sample)
        check_export(belief, tf.nn.softmax(trained_logits / self.temperature))
        check_export(meaning, trained_meaning)
        return exported


def stacked(examples: Sequence[Example]) -> tuple[Floats, Any]:
    """The examples' pooled vectors and allowed types."""
    pooled = np.stack([example.pooled for example in examples]).astype(np.float32)
    return pooled, np.stack([example.allowed for example in examples])


def accuracy(logits: Any, allowed: Any) -> float:
    return 100 * float(allowed[np.arange(len(allowed)), np.argmax(logits, axis=1)].mean())


def fit_typer(
    examples: Sequence[Example], tuning: Sequence[Example], workdir: Path
) -> TyperNetwork:
    keras.utils.set_random_seed(0)
    sample, _ = stacked(examples[:: len(examples) // 5000 + 1])
    first = examples[0]
    network = TyperNetwork(sample.shape[1], _HIDDEN, len(first.allowed), len(first.meaning), 0.3)
    network.mean, network.scale = sample.mean(axis=0), 1 / (sample.std(axis=0) + np.float32(1e-3))
    network.export_onnx(sample[:8])
    times = [_TIMES[CORPORA[example.corpus]] for example in examples]
    tuning_pooled, tuning_allowed = stacked(tuning)

    def batches(random: np.random.Generator) -> list[Any]:
        order = random.permutation(draw(times, random))
        return np.array_split(order, len(order) // _BATCH + 1)

    def arrays(batch: Any, _: np.random.Generator) -> list[Any]:
        chosen = [examples[number] for number in batch]
        pooled, allowed = stacked(chosen)
        meanings = np.stack([example.meaning for example in chosen])
        return [pooled, penalties(allowed), meanings, np.array([e.corpus for e in chosen])]

    def loss(pooled: Any, barred: Any, meanings: Any, corpora: Any) -> Any:
        logits, meaning = network(pooled, training=True)
        habits = tf.one_hot(corpora - 1, len(CORPORA) - 1) @ network.habits
        scores = tf.nn.log_softmax(logits + 10 * habits)  # scaled up, so that they move quickly
        fit_to_meaning = tf.reduce_sum(meaning * meanings, axis=-1)
        right = tf.reduce_logsumexp(scores + barred, axis=-1)
        return -tf.reduce_mean(right + _MEANING_WEIGHT * fit_to_meaning)

    course = Course(
        "typer",
        batches,
        arrays,
        loss,
        lambda: accuracy(network(tuning_pooled)[0], tuning_allowed),
        _EPOCHS,
        _LEARNING_RATE,
    )
    content = [(e.entity.text, np.flatnonzero(e.allowed).tolist()) for e in examples]
    key = fingerprint(content, times, _HIDDEN, _EPOCHS, _BATCH, _LEARNING_RATE, _MEANING_WEIGHT)
    fit(network, course, workdir / "checkpoints" / f"typer-{key}.npz")
    network.calibrate(tuning_pooled, tuning_allowed)
    return network
