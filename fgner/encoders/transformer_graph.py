"""A BERT or RoBERTa checkpoint's first layers as an 8-bit ONNX graph."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from fgner.document import Floats
from fgner.networks import Graph, quantize_weights

_OUTLIERS = 16
_ZERO = np.uint8(128)
_ONE = np.float32(1)


def build(weight: Callable[[str], Floats], config: Mapping[str, Any], layers: int) -> bytes:
    """The graph from one window's `ids` to its `states`."""
    graph = Graph()
    op = graph.op
    heads, width = config["num_attention_heads"], config["hidden_size"]

    # A few dimensions of the states are thirty times the rest. Rounding them with the others
    # would leave those a few bits, so they bypass it in floating point.
    shifts = (weight(f"encoder.layer.{n}.attention.output.LayerNorm.bias") for n in range(layers))
    outliers = np.argsort(-sum(np.abs(shift) for shift in shifts))[:_OUTLIERS]
    ordinary = np.ones(width, np.float32)
    ordinary[outliers] = 0

    def quantize(x: str) -> tuple[str, str]:
        """Bytes with a scale a token, so that no token's rounding depends on another."""
        peak = op("ReduceMax", op("Abs", x), np.array([1]))
        step = op("Add", op("Mul", peak, np.float32(1 / 127)), np.float32(1e-9))
        return op("QuantizeLinear", op("Div", x, step), _ONE, _ZERO), step

    def multiply(quantized: tuple[str, str], matrix: Floats) -> str:
        rounded, scale = quantize_weights(matrix)
        values, step = quantized
        product = op(
            "MatMulIntegerToFloat", values, rounded, _ONE, scale, _ZERO, domain="com.microsoft"
        )
        return op("Mul", product, step)

    def dense(x: str, name: str) -> str:
        return op("Add", multiply(quantize(x), weight(f"{name}.weight").T), weight(f"{name}.bias"))

    def dense_of_states(x: str, *names: str) -> list[str]:
        quantized = quantize(op("Mul", x, ordinary))
        large = op("Gather", x, outliers, axis=1)
        results = []
        for name in names:
            matrix = weight(f"{name}.weight").T
            exact = op("Gemm", large, matrix[outliers], weight(f"{name}.bias"))
            results.append(op("Add", multiply(quantized, matrix * ordinary[:, None]), exact))
        return results

    def normalize(x: str, name: str) -> str:
        gain, bias = weight(f"{name}.LayerNorm.weight"), weight(f"{name}.LayerNorm.bias")
        return op("LayerNormalization", x, gain, bias, epsilon=config["layer_norm_eps"])

    def by_head(x: str, order: list[int]) -> str:
        return op("Transpose", op("Reshape", x, np.array([-1, heads, width // heads])), perm=order)

    ids = graph.input("ids", np.int64, ["pieces"])
    first_position = config["pad_token_id"] + 1 if config["model_type"] == "roberta" else 0
    positions = weight("embeddings.position_embeddings.weight")[first_position:]
    positions = positions + weight("embeddings.token_type_embeddings.weight")[0]
    table = weight("embeddings.word_embeddings.weight").astype(np.float16)
    x = op(
        "Add",
        graph.to_float(op("Gather", table, ids)),
        op("Slice", positions, np.array([0]), op("Shape", ids)),
    )
    x = normalize(x, "embeddings")
    for number in range(layers):
        layer = f"encoder.layer.{number}"
        roles = (f"{layer}.attention.self.{role}" for role in ("query", "key", "value"))
        query, key, value = dense_of_states(x, *roles)
        scores = op("MatMul", by_head(query, [1, 0, 2]), by_head(key, [1, 2, 0]))
        attention = op("Softmax", op("Mul", scores, np.float32((width // heads) ** -0.5)))
        mixed = op("Transpose", op("MatMul", attention, by_head(value, [1, 0, 2])), perm=[1, 0, 2])
        mixed = dense(
            op("Reshape", mixed, np.array([-1, width])), f"{layer}.attention.output.dense"
        )
        x = normalize(op("Add", x, mixed), f"{layer}.attention.output")
        (inner,) = dense_of_states(x, f"{layer}.intermediate.dense")
        outer = dense(op("Gelu", inner), f"{layer}.output.dense")
        x = normalize(op("Add", x, outer), f"{layer}.output")
    return graph.serialize(states=x)
