"""The networks of `fast` in Keras, and their export."""

from pathlib import Path
from typing import Any

import numpy as np

from fgner.document import Floats
from fgner.encoders.word_clues import PIECES, TRAIT_ROWS, Ids
from fgner.networks import Graph, open_network
from fgner.tagging import tagger as tagging
from fgner.training.network import ResidualLstm, check_export, dense_onnx, keras, tf
from fgner.training.typer import TyperNetwork
from fgner.typers.pooling import REGIONS

HINT_DIMENSION = 128
_UNITS, _LAYERS, _DROPOUT = 96, 2, 0.15
_PIECE_DIMENSION, _TRAIT_DIMENSION, _WORD_HIDDEN, _TYPER_HIDDEN = 256, 64, 448, 320
_PIECE_STEP = np.float32(1 / 30)
_TRAIT_GAIN = 8
"""Each trait is seen seldom, so its row has to move further at each sighting."""
_FORGETTING = 0.06
"""The share of words whose pieces are hidden in training, as an unknown name's might as well be."""


def principal_axes(centred: Floats, count: int) -> Floats:
    """The leading axes, scaled so that the projections have a mean variance of one."""
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    return np.asarray(axes[:, -count:] / np.sqrt(variances[-count:].mean()), np.float32)


class StudentNetwork(keras.Model):  # type: ignore[misc]
    def __init__(self, embeddings: Floats, tags: int, types: int, meaning: int) -> None:
        """`embeddings`, the teacher encoder's own for its pieces, are narrowed and stay frozen."""
        super().__init__()
        centred = embeddings - embeddings.mean(axis=0)
        narrowed = centred @ principal_axes(centred, _PIECE_DIMENSION)
        self.pieces = np.rint(narrowed / _PIECE_STEP).clip(-127, 127).astype(np.int8)
        self.pieces[0] = 0
        self.traits = keras.layers.Embedding(TRAIT_ROWS, _TRAIT_DIMENSION)
        self.forget = keras.layers.Dropout(_FORGETTING, noise_shape=(None, 1))
        self.dropout = keras.layers.Dropout(_DROPOUT)
        self.word_hidden = keras.layers.Dense(_WORD_HIDDEN, activation="gelu")
        self.word_vector = keras.layers.Dense(2 * _UNITS)
        self.word_norm = keras.layers.LayerNormalization(
            gamma_initializer=keras.initializers.Constant(0.5)
        )
        self.lstm = ResidualLstm(_UNITS, _LAYERS, _DROPOUT)
        self.softmax = keras.layers.Dense(tags, activation="log_softmax")
        self.hint = keras.layers.Dense(HINT_DIMENSION)
        self.typer = TyperNetwork(REGIONS * 2 * _UNITS, _TYPER_HIDDEN, types, meaning, 0.0)
        self.typer.habits.trainable = False
        self.built = True  # the heads are built below, outside `call`
        blank = np.zeros((1, 2, PIECES), np.int64), np.zeros((1, 1), np.int64)
        states = self(*blank, np.zeros((1, 2), np.int64))
        self.softmax(states), self.hint(states)

    def words(self, pieces: Any, traits: Any, training: bool = False) -> Any:
        pieces = tf.ensure_shape(pieces, [None, 2, PIECES])
        vectors = tf.cast(tf.gather(self.pieces, pieces), tf.float32) * _PIECE_STEP
        counts = tf.reduce_sum(tf.cast(pieces > 0, tf.float32), axis=2, keepdims=True)
        means = tf.reduce_sum(vectors, axis=2) / tf.sqrt(tf.maximum(counts, 1))
        x = tf.concat([vectors[:, 0, 0], means[:, 0], means[:, 1]], axis=1)
        x = self.dropout(self.forget(x, training=training), training=training)
        x = tf.concat([x, _TRAIT_GAIN * tf.reduce_sum(self.traits(traits), axis=1)], axis=1)
        return self.word_norm(self.word_vector(self.word_hidden(x)))

    def call(self, pieces: Any, traits: Any, sentences: Any, training: bool = False) -> Any:
        """States for `sentences`, whose words are numbers of the rows of `pieces` and `traits`."""
        return self.lstm(
            tf.gather(self.words(pieces, traits, training), sentences), training=training
        )

    def export_onnx(self, folder: Path, pieces: Ids, traits: Ids) -> dict[str, str]:
        """Write the encoder and the tagger, checked on one sentence. Returns the former's files."""
        files = {"words": "words.onnx", "sentences": "sentences.onnx"}
        (folder / files["words"]).write_bytes(self._words_onnx())
        graph = Graph()
        x = graph.input("vectors", np.float32, ["words", "sentences", 2 * _UNITS])
        lengths = graph.input("lengths", np.int32, ["sentences"])
        states = self.lstm.onnx(graph, x, lengths, quantized=True)
        (folder / files["sentences"]).write_bytes(graph.serialize(states=states))
        graph = Graph()
        x = graph.input("features", np.float32, ["words", 2 * _UNITS])
        tags = graph.op("LogSoftmax", dense_onnx(graph, x, self.softmax))
        (folder / tagging.NETWORK).write_bytes(graph.serialize(tags=tags))

        def run(name: str, **inputs: Any) -> Any:
            return open_network(folder / name, 1).run(None, inputs)[0]

        vectors = run(files["words"], pieces=pieces, traits=traits)
        check_export(vectors, self.words(pieces, traits))
        length = np.array([len(vectors)], np.int32)
        read = run(files["sentences"], vectors=vectors[:, None], lengths=length)
        exported = run(tagging.NETWORK, features=read[:, 0])
        trained = self.softmax(self(pieces, traits, np.arange(len(pieces))[None]))[0]
        check_export(np.exp(exported), np.exp(trained), tolerance=0.1)
        return files

    def _words_onnx(self) -> bytes:
        graph = Graph()
        op = graph.op
        pieces = graph.input("pieces", np.int64, ["words", 2, PIECES])
        traits = graph.input("traits", np.int64, ["words", "traits"])
        vectors = graph.to_float(op("Gather", self.pieces, pieces))
        counts = op("ReduceSum", graph.to_float(op("Sign", pieces)), np.array([2]))
        sums = op("ReduceSum", vectors, np.array([2]), keepdims=0)
        means = op("Flatten", op("Div", sums, op("Sqrt", op("Max", counts, np.float32(1)))))
        first = op(
            "Gather", op("Reshape", vectors, np.array([0, 2 * PIECES, -1])), np.array(0), axis=1
        )
        spelt = op("Mul", op("Concat", first, means, axis=1), _PIECE_STEP)
        rows = op("Gather", graph.half(_TRAIT_GAIN * self.traits.get_weights()[0]), traits)
        x = op("Concat", spelt, op("ReduceSum", rows, np.array([1]), keepdims=0), axis=1)
        x = dense_onnx(graph, op("Gelu", dense_onnx(graph, x, self.word_hidden)), self.word_vector)
        norm = self.word_norm
        return graph.serialize(
            vectors=op("LayerNormalization", x, *norm.get_weights(), epsilon=norm.epsilon)
        )
