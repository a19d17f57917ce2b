"""The first layers of a BERT or RoBERTa model from Hugging Face, frozen."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from tokenizers import Tokenizer

from fgner.document import Floats, Tokens
from fgner.encoders import transformer_graph
from fgner.encoders.spelling import readable, spaced
from fgner.errors import FgnerError
from fgner.networks import open_network

_WINDOW = 192
"""Neighbouring sentences share a window, as each other's context, up to this many pieces."""
_LONGEST_WINDOW = 500
_PIECES_A_WORD = 12

Word = list[int]


class Checkpoint:
    """A model's configuration, tokenizer and weights, by name on Hugging Face or in a folder."""

    def __init__(self, model: str, revision: str | None) -> None:
        self._model, self._revision = model, revision
        self.config = json.loads(self._file("config.json").read_bytes())
        if self.config.get("model_type") not in ("bert", "roberta"):
            raise FgnerError(f"{model} is not a BERT or RoBERTa model; choose one that is")
        self.tokenizer = Tokenizer.from_file(str(self._file("tokenizer.json")))
        self.tokenizer.no_padding()
        tensors: Any = safe_open(self._file("model.safetensors"), "np")
        self._tensors, self._names = tensors, set(tensors.keys())

    def weight(self, name: str) -> Floats:
        old_name = name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta")
        prefixes = ("", f"{self.config['model_type']}.")
        (found,) = self._names & {prefix + n for prefix in prefixes for n in (name, old_name)}
        return np.asarray(self._tensors.get_tensor(found), np.float32)

    def _file(self, name: str) -> Path:
        if Path(self._model).is_dir():
            if not Path(self._model, name).is_file():
                raise FgnerError(f"{self._model}: no {name} in this encoder folder")
            return Path(self._model, name)
        try:
            return Path(hf_hub_download(self._model, name, revision=self._revision))
        except Exception as error:  # the hub passes on its HTTP library's errors too
            raise FgnerError(
                f"cannot fetch {name} of {self._model} from Hugging Face ({type(error).__name__});"
                " connect once, or copy a Hugging Face cache here and set HF_HOME"
            ) from error


class TransformerEncoder:
    """A word's vector is the mean of its pieces' states."""

    def __init__(self, threads: int, model: str, layers: int, revision: str | None = None) -> None:
        checkpoint = Checkpoint(model, revision)
        if not 1 <= layers <= checkpoint.config["num_hidden_layers"]:
            raise FgnerError(f"{model} has {checkpoint.config['num_hidden_layers']} layers")
        self.dimension: int = checkpoint.config["hidden_size"]
        self._tokenizer = checkpoint.tokenizer
        # RoBERTa's attention piles up on an early token and wipes out its meaning. A full stop
        # takes that part, which would otherwise fall to the first word.
        sink = "." if checkpoint.config["model_type"] == "roberta" else ""
        *self._opening, self._closing = self._tokenizer.encode(sink).ids
        # A user's "<mask>" is text, not an instruction to the model.
        self._tokenizer.encode_special_tokens = True
        graph = transformer_graph.build(checkpoint.weight, checkpoint.config, layers)
        self._network = open_network(graph, threads)

    def encode(self, documents: Sequence[Tokens]) -> Floats:
        # One window a run: that costs little at this length, and no window can affect another.
        rows = [self._run(window) for tokens in documents for window in self._windows(tokens)]
        return np.concatenate(rows) if rows else np.zeros((0, self.dimension), np.float32)

    def _pieces(self, word: str) -> Word:
        ids: Word = self._tokenizer.encode(word, add_special_tokens=False).ids
        return ids[:_PIECES_A_WORD] or [self._closing]

    def _windows(self, tokens: Tokens) -> Iterator[list[Word]]:
        window: list[Word] = []
        size = 0
        for sentence in tokens.sentences():
            words = [self._pieces(word) for word in spaced(readable(sentence))]
            if window and size + sum(map(len, words)) > _WINDOW:
                yield window
                window, size = [], 0
            for word in words:
                if size + len(word) > _LONGEST_WINDOW:
                    yield window
                    window, size = [], 0
                window.append(word)
                size += len(word)
        if window:
            yield window

    def _run(self, window: list[Word]) -> Floats:
        ids = [*self._opening, *(piece for word in window for piece in word), self._closing]
        (states,) = self._network.run(None, {"ids": np.array(ids, np.int64)})
        lengths = np.array([len(word) for word in window])
        sums = np.add.reduceat(states[len(self._opening) : -1], np.cumsum(lengths) - lengths)
        return np.asarray(sums / lengths[:, None], np.float32)
