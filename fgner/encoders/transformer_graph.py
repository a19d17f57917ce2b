"""A BERT or RoBERTa checkpoint's first layers as an 8-bit ONNX graph."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from fgner.document import Floats
from fgner.networks import Graph

# Seven bits: products of full bytes overflow on processors without VNNI instructions.
_WEIGHT_RANGE = 63
_ZERO = np.uint8(128)
_ONE = np.float32(1)


def build(weight: Callable[[str], Floats], config: Mapping[str, Any], layers: int) -> bytes:
    """The graph from one window's `ids` to its `states`."""
    graph = Graph()
    op = graph.op
    heads, width = config["num_attention_heads"], config["hidden_size"]

    def quantize(x: str) -> tuple[str, str]:
        # A scale a token: one for the whole window would be set by a few huge punctuation states.
        peak = op("ReduceMax", op("Abs", x), np.array([1]))
        step = op("Add", op("Mul", peak, np.float32(1 / 127)), np.float32(1e-9))
        return op("QuantizeLinear", op("Div", x, step), _ONE, _ZERO), step

    def dense(quantized: tuple[str, str], name: str) -> str:
        matrix = weight(f"{name}.weight").T
        scale = np.abs(matrix).max(axis=0) / _WEIGHT_RANGE + np.float32(1e-12)
        rounded = np.rint(matrix / scale).astype(np.int8)
        values, step = quantized
        product = op(
            "MatMulIntegerToFloat", values, rounded, _ONE, scale, _ZERO, domain="com.microsoft"
        )
        return op("Add", op("Mul", product, step), weight(f"{name}.bias"))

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
        rounded = quantize(x)
        query = by_head(dense(rounded, f"{layer}.attention.self.query"), [1, 0, 2])
        key = by_head(dense(rounded, f"{layer}.attention.self.key"), [1, 2, 0])
        value = by_head(dense(rounded, f"{layer}.attention.self.value"), [1, 0, 2])
        scores = op("Mul", op("MatMul", query, key), np.float32((width // heads) ** -0.5))
        mixed = op("Transpose", op("MatMul", op("Softmax", scores), value), perm=[1, 0, 2])
        mixed = op("Reshape", mixed, np.array([-1, width]))
        attended = dense(quantize(mixed), f"{layer}.attention.output.dense")
        x = normalize(op("Add", x, attended), f"{layer}.attention.output")
        inner = op("Gelu", dense(quantize(x), f"{layer}.intermediate.dense"))
        x = normalize(op("Add", x, dense(quantize(inner), f"{layer}.output.dense")), f"{layer}.output")
    return graph.serialize(states=x)
