"""ELMo's forward pass (Peters et al., 2018), over weights in AllenNLP's layout."""

from collections.abc import Mapping
from typing import Any

import tensorflow as tf

Tensor = Any
# Ids 0 to 255 are UTF-8 bytes.
_SENTENCE_START, _SENTENCE_END, _WORD_START, _WORD_END, _FILLER = range(256, 261)
_ACTIVATIONS = {"relu": tf.nn.relu, "tanh": tf.tanh}


class Elmo(tf.Module):  # type: ignore[misc]
    """Every sentence starts from a zero state, where the reference carries state along."""

    def __init__(self, options: Mapping[str, Any], arrays: Mapping[str, Any]) -> None:
        super().__init__()
        cnn, lstm = options["char_cnn"], options["lstm"]
        self._width = cnn["max_characters_per_token"]
        self._activation = _ACTIVATIONS[cnn["activation"]]
        self._cell_clip, self._output_clip = lstm["cell_clip"], lstm["proj_clip"]
        self._skips = lstm["use_skip_connections"]
        if lstm["n_layers"] != 2:
            raise ValueError("ELMo has two LSTM layers")
        letter, cell, size = cnn["embedding"]["dim"], lstm["dim"], lstm["projection_dim"]
        filters = sum(count for _, count in cnn["filters"])

        def load(name: str, *shape: int) -> Tensor:
            if arrays[name].shape != shape:
                raise ValueError(f"{name} has the shape {arrays[name].shape}, not {shape}")
            return tf.Variable(arrays[name][()], dtype=tf.float32, trainable=False)

        def dense(pattern: str, inputs: int, outputs: int) -> list[Tensor]:
            return [load(pattern.format("W"), inputs, outputs), load(pattern.format("b"), outputs)]

        def lstm_layer(path: str) -> list[Tensor]:
            gates = [load(f"{path}/W_0", 2 * size, 4 * cell), load(f"{path}/B", 4 * cell)]
            return [*gates, load(f"{path}/W_P_0", cell, size)]

        self._letters = load("char_embed", _FILLER + 1, letter)
        self._convolutions = [
            [load(f"CNN/W_cnn_{i}", 1, width, letter, count), load(f"CNN/b_cnn_{i}", count)]
            for i, (width, count) in enumerate(cnn["filters"])
        ]
        self._highways = [
            [
                dense(f"CNN_high_{i}/{{}}_{part}", filters, filters)
                for part in ("carry", "transform")
            ]
            for i in range(cnn["n_highway"])
        ]
        self._projection = dense("CNN_proj/{}_proj", filters, size)
        self._stacks = [
            [lstm_layer(f"RNN_{way}/RNN/MultiRNNCell/Cell{i}/LSTMCell") for i in range(2)]
            for way in range(2)
        ]
        inputs = [
            tf.TensorSpec([None, None], tf.string, "tokens"),
            tf.TensorSpec([None], tf.int32, "sequence_len"),
        ]
        self.tokens = tf.function(self._tokens, input_signature=inputs, autograph=False)

    def _tokens(self, tokens: Tensor, sequence_len: Tensor) -> dict[str, Tensor]:
        """TF-Hub's signature of this name. Its `elmo` weighs the three layers equally."""
        mask = tf.sequence_mask(sequence_len, tf.shape(tokens)[1], tf.float32)[..., None]
        vocabulary, rows = tf.unique(tf.reshape(tokens, [-1]))
        words = tf.gather(self.embed(vocabulary), tf.reshape(rows, tf.shape(tokens))) * mask
        start, end = tf.unstack(self.embed_frame(), 2)

        def reverse(vectors: Tensor) -> Tensor:
            return tf.reverse_sequence(vectors, sequence_len, seq_axis=1)

        def read(direction: int, opening: Tensor, vectors: Tensor) -> list[Tensor]:
            # The frame's closing token comes after every word, so it changes none of them.
            framed = tf.concat([tf.zeros_like(vectors[:, :1]) + opening, vectors], 1)
            return [layer[:, 1:] for layer in self.run_stack(direction, framed)]

        first, second = (
            tf.concat([forward, reverse(backward)], -1) * mask
            for forward, backward in zip(
                read(0, start, words), read(1, end, reverse(words)), strict=True
            )
        )
        mixed = (tf.concat([words, words], -1) + first + second) / 3
        return {
            "word_emb": words,
            "lstm_outputs1": first,
            "lstm_outputs2": second,
            "elmo": mixed,
            "default": tf.math.divide_no_nan(tf.reduce_sum(mixed, 1), tf.reduce_sum(mask, 1)),
        }

    def embed(self, words: Tensor) -> Tensor:
        """A vector for each of a list of strings, from its bytes alone."""
        room = self._width - 2
        letters = tf.cast(tf.io.decode_raw(words, tf.uint8, fixed_length=room), tf.int32)
        return self._embed_ids(letters, tf.minimum(tf.strings.length(words), room))

    def embed_frame(self) -> Tensor:
        """The vectors of the two tokens that open and close a sentence."""
        letters = tf.tile([[_SENTENCE_START], [_SENTENCE_END]], [1, self._width - 2])
        return self._embed_ids(letters, tf.constant([1, 1]))

    def _embed_ids(self, letters: Tensor, lengths: Tensor) -> Tensor:
        ids = tf.pad(letters, [[0, 0], [1, 1]], constant_values=_WORD_START)
        past_end = tf.range(self._width) - lengths[:, None]
        ids = tf.where(past_end > 1, _FILLER, tf.where(past_end == 1, _WORD_END, ids))
        spelt = tf.gather(self._letters, ids)
        pooled = [
            tf.reduce_max(tf.nn.conv1d(spelt, kernel[0], 1, "VALID"), 1) + bias
            for kernel, bias in self._convolutions
        ]
        vectors = self._activation(tf.concat(pooled, -1))
        for carry, transform in self._highways:
            # Despite its name, "carry" weights the transformed branch.
            gate = tf.sigmoid(_dense(vectors, *carry))
            vectors = gate * tf.nn.relu(_dense(vectors, *transform)) + (1 - gate) * vectors
        return _dense(vectors, *self._projection)

    def run_stack(self, direction: int, vectors: Tensor) -> list[Tensor]:
        """Both layers' outputs for [sentence, word, vector], read in the order given."""
        lower, upper = self._stacks[direction]
        first = self._lstm(tf.transpose(vectors, [1, 0, 2]), *lower)
        second = self._lstm(first, *upper) + (first if self._skips else 0)
        return [tf.transpose(layer, [1, 0, 2]) for layer in (first, second)]

    def _lstm(self, steps: Tensor, kernel: Tensor, bias: Tensor, projection: Tensor) -> Tensor:
        from_input, from_state = tf.split(kernel, 2)

        def advance(state: tuple[Tensor, Tensor], gates: Tensor) -> tuple[Tensor, Tensor]:
            cell, output = state
            enter, candidate, forget, leave = tf.split(gates + output @ from_state, 4, -1)
            # The file leaves out the forget gate's constant bias.
            cell = tf.sigmoid(forget + 1) * cell + tf.sigmoid(enter) * tf.tanh(candidate)
            cell = _clip(cell, self._cell_clip)
            return cell, _clip((tf.sigmoid(leave) * tf.tanh(cell)) @ projection, self._output_clip)

        cell, output = (tf.zeros([tf.shape(steps)[1], size]) for size in projection.shape)
        return tf.scan(advance, _dense(steps, from_input, bias), (cell, output))[1]


def _dense(vectors: Tensor, kernel: Tensor, bias: Tensor) -> Tensor:
    return tf.matmul(vectors, kernel) + bias


def _clip(values: Tensor, limit: float | None) -> Tensor:
    return tf.clip_by_value(values, -limit, limit) if limit else values
