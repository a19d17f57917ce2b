"""Building ONNX graphs and running them."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fgner.document import Floats
from fgner.errors import FgnerError

# Tagging a text must not report to anyone, and ONNX Runtime reads this as it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
import onnxruntime


def open_network(source: Path | bytes, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Idle threads would otherwise spin, and starve the Python work between two runs.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.log_severity_level = 3
    try:
        return onnxruntime.InferenceSession(source, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        if isinstance(source, bytes):
            raise
        raise FgnerError(f"{source}: missing, or not an ONNX network; restore it") from error


def quantize_weights(matrix: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Whole numbers, and a scale a column."""
    # Seven bits: products of full bytes overflow on processors without VNNI instructions.
    scale = np.abs(matrix).max(axis=-2) / 63 + np.float32(1e-12)
    return np.rint(matrix / scale[..., None, :]).astype(np.int8), scale


class Graph:
    """A terse ONNX builder: `graph.op("Add", x, array)` names its output and stores constants."""

    def __init__(self) -> None:
        import onnx  # only building needs it, and `fast` builds nothing

        self._onnx = onnx
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self._inputs: list[Any] = []

    def input(self, name: str, dtype: type, shape: list[str | int]) -> str:
        helper = self._onnx.helper
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def constant(self, value: Any) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(self._onnx.numpy_helper.from_array(np.asarray(value), name))
        return name

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = [item if isinstance(item, str) else self.constant(item) for item in inputs]
        output = f"{kind}{len(self._nodes)}"
        self._nodes.append(self._onnx.helper.make_node(kind, names, [output], **attributes))
        return output

    def to_float(self, value: Any) -> str:
        return self.op("Cast", value, to=self._onnx.TensorProto.FLOAT)

    def half(self, weights: Floats) -> str:
        """Weights stored at half the size, and widened when the network is opened."""
        return self.to_float(weights.astype(np.float16))

    def serialize(self, **outputs: str) -> bytes:
        helper = self._onnx.helper
        named = [helper.make_node("Identity", [node], [name]) for name, node in outputs.items()]
        results = [
            helper.make_tensor_value_info(name, self._onnx.TensorProto.FLOAT, None)
            for name in outputs
        ]
        graph = helper.make_graph(
            self._nodes + named, "fgner", self._inputs, results, self._constants
        )
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
        return bytes(model.SerializeToString())
