"""The residual BiLSTM in Keras, and the same arithmetic as ONNX."""

import os
from contextlib import suppress
from typing import Any

import numpy as np

from fgner.document import Floats
from fgner.errors import FgnerError
from fgner.networks import Graph, open_network, quantize_weights
from fgner.training.settings import TaggerSettings

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2")
os.environ["KERAS_BACKEND"] = "tensorflow"
import keras
import tensorflow as tf

__all__ = ["ResidualLstm", "TaggerNetwork", "check_export", "dense_onnx", "keras", "start", "tf"]


def start(seed: int, threads: int) -> None:
    """Seed TensorFlow and keep it to its share of the cores."""
    with suppress(RuntimeError):  # it is running already, with the threads that it first got
        tf.config.threading.set_intra_op_parallelism_threads(threads)
        tf.config.threading.set_inter_op_parallelism_threads(threads)
    keras.utils.set_random_seed(seed)


class ResidualLstm(keras.Layer):  # type: ignore[misc]
    """Stacked BiLSTMs over sentences of one length, each adding to its input where it can."""

    def __init__(self, units: int, layers: int, dropout: float, residual: bool = True) -> None:
        super().__init__()
        self.units, self.residual = units, residual
        self.lstms = [
            keras.layers.Bidirectional(keras.layers.LSTM(units, return_sequences=True))
            for _ in range(layers)
        ]
        self.dropout = keras.layers.Dropout(dropout)

    def build(self, shape: tuple[Any, ...]) -> None:
        for lstm in self.lstms:
            lstm.build(shape)
            shape = (*shape[:-1], 2 * self.units)

    def call(self, x: Any, training: bool = False) -> Any:
        for lstm in self.lstms:
            output = self.dropout(lstm(x), training=training)
            x = x + output if self._adds(lstm) else output
        return x

    def onnx(self, graph: Graph, x: str, lengths: str = "", quantized: bool = False) -> str:
        """The layers over `x`, by position, sentence and dimension. `lengths` marks any padding."""
        for lstm in self.lstms:
            directions = [lstm.forward_layer.get_weights(), lstm.backward_layer.get_weights()]
            kernel, recurrent, bias = (
                _onnx_gates(np.stack(pair)) for pair in zip(*directions, strict=True)
            )
            bias = np.concatenate([bias, np.zeros_like(bias)], axis=1)
            options = {"direction": "bidirectional", "hidden_size": self.units}
            if quantized:
                (kernel, *kernel_range), (recurrent, *recurrent_range) = map(
                    _quantize, (kernel, recurrent)
                )
                inputs = [x, kernel, recurrent, bias, lengths, *[""] * 3]
                inputs += [*kernel_range, *recurrent_range]
                output = graph.op("DynamicQuantizeLSTM", *inputs, domain="com.microsoft", **options)
            else:
                matrices = (graph.half(matrix.swapaxes(1, 2)) for matrix in (kernel, recurrent))
                output = graph.op("LSTM", x, *matrices, bias, lengths, **options)
            output = graph.op("Transpose", output, perm=[0, 2, 1, 3])
            output = graph.op("Reshape", output, np.array([0, 0, -1]))
            x = graph.op("Add", x, output) if self._adds(lstm) else output
        return x

    def _adds(self, lstm: Any) -> bool:
        return self.residual and lstm.forward_layer.cell.kernel.shape[0] == 2 * self.units


class TaggerNetwork(keras.Model):  # type: ignore[misc]
    """The paper's tagger: from a frozen encoder's vectors to each tag's log probability."""

    def __init__(self, sample: Floats, tags: int, settings: TaggerSettings) -> None:
        super().__init__()
        # Standardised, since a few of a transformer's dimensions dwarf the others.
        self.mean, self.scale = sample.mean(axis=0), 1 / (sample.std(axis=0) + np.float32(1e-3))
        self.projection = keras.layers.Dense(2 * settings.units) if settings.projection else None
        self.dropout = keras.layers.Dropout(settings.dropout)
        self.lstm = ResidualLstm(
            settings.units, settings.layers, settings.dropout, settings.residual
        )
        self.softmax = keras.layers.Dense(tags, activation="log_softmax")
        self(sample[None, :2])
        sentences = tf.TensorSpec([None, None, sample.shape[1]], tf.float16)
        self.infer = tf.function(lambda x: self(tf.cast(x, tf.float32)), [sentences])

    def call(self, x: Any, training: bool = False) -> Any:
        x = (x - self.mean) * self.scale
        if self.projection:
            x = self.projection(self.dropout(x, training=training))
        return self.softmax(self.lstm(x, training=training))

    def export_onnx(self, sample: Floats) -> bytes:
        """The network for one sentence, checked against Keras on `sample`."""
        graph = Graph()
        x = graph.input("features", np.float32, ["words", len(self.mean)])
        x = graph.op("Mul", graph.op("Sub", x, self.mean), self.scale)
        if self.projection:
            x = dense_onnx(graph, x, self.projection)
        x = self.lstm.onnx(graph, graph.op("Unsqueeze", x, np.array([1])))
        x = dense_onnx(graph, graph.op("Flatten", x), self.softmax)
        exported = graph.serialize(tags=graph.op("LogSoftmax", x))
        (tags,) = open_network(exported, 1).run(None, {"features": sample})
        check_export(np.exp(tags), np.exp(self(sample[None])[0]))
        return exported


def dense_onnx(graph: Graph, x: str, layer: Any) -> str:
    """A dense layer, less its activation."""
    kernel, bias = layer.get_weights()
    return graph.op("Gemm", x, graph.half(kernel), bias)


def check_export(exported: Any, trained: Any, tolerance: float = 0.01) -> None:
    error = float(np.abs(np.asarray(exported) - np.asarray(trained)).max())
    if not error <= tolerance:
        raise FgnerError(
            f"the ONNX export differs from Keras by {error:.3g};"
            " install the versions in envs/, or report this"
        )


def _onnx_gates(weights: Floats) -> Floats:
    entry, forget, cell, output = np.split(weights, 4, axis=-1)
    return np.concatenate([entry, output, forget, cell], axis=-1)


def _quantize(weights: Floats) -> tuple[Any, Any, Any]:
    rounded, scale = quantize_weights(weights)
    return rounded, scale, np.zeros(scale.shape, np.int8)
