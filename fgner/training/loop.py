"""The training loop of every network: Adam, a checkpoint an epoch, and the best epoch kept."""

import json
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from fgner.files import atomic
from fgner.training.network import keras, tf
from fgner.training.progress import console, track

History = list[dict[str, float]]
_WARM_UP = 0.02


@dataclass
class Course:
    """What a network is trained on, and how it is judged."""

    name: str
    batches: Callable[[np.random.Generator], Sequence[Any]]
    """One epoch's batches, in order."""
    arrays: Callable[[Any, np.random.Generator], Sequence[Any]]
    """A batch as the arguments of `loss`."""
    loss: Callable[..., Any]
    development_f1: Callable[[], float]
    epochs: int
    learning_rate: float
    decay: bool = True
    seed: int = 0


def fit(network: Any, course: Course, checkpoint: Path) -> History:
    """Train `network`, resuming from `checkpoint`, and leave it with its best epoch's weights."""
    optimizer = keras.optimizers.Adam(course.learning_rate, global_clipnorm=5.0)
    optimizer.build(network.trainable_variables)
    variables = [*network.variables, *optimizer.variables]
    history, best = _restore(checkpoint, variables)

    def step(rate: Any, *arrays: Any) -> Any:
        with tf.GradientTape() as tape:
            loss = course.loss(*arrays)
        optimizer.learning_rate.assign(rate)
        optimizer.apply(tape.gradient(loss, network.trainable_variables))
        return loss

    traced = None
    for epoch in range(len(history), course.epochs):
        began = time.monotonic()
        random = np.random.default_rng([course.seed, epoch])
        batches = course.batches(random)
        label = f"{course.name}, epoch {epoch + 1} of {course.epochs}"
        losses = []
        for number, batch in enumerate(track(batches, label)):
            done = (epoch + (number + 0.5) / len(batches)) / course.epochs
            share = min(done / _WARM_UP, 1 - done) if course.decay else 1
            arguments = [np.float32(course.learning_rate * share), *course.arrays(batch, random)]
            traced = traced or tf.function(step, [_any_size(array) for array in arguments])
            losses.append(float(traced(*arguments)))
        f1 = course.development_f1()
        if all(f1 > earlier["development_f1"] for earlier in history):
            best = network.get_weights()
        loss, seconds = float(np.mean(losses)), time.monotonic() - began
        history.append({"epoch": epoch + 1, "loss": loss, "development_f1": f1, "seconds": seconds})
        _save(checkpoint, variables, history, best)
        console.print(f"{label}: loss {loss:.4f}, development F1 {f1:.2f}, {seconds:.0f} s")
    network.set_weights(best)
    return history


def same_length_batches(
    lengths: Iterable[tuple[int, int]], size: int, random: np.random.Generator
) -> list[list[int]]:
    """From (sentence, length) pairs, shuffled batches that need no padding and so no mask."""
    by_length = defaultdict(list)
    for sentence, length in lengths:
        by_length[length].append(sentence)
    batches = [
        part.tolist()
        for group in by_length.values()
        for part in np.array_split(random.permutation(group), -(-len(group) // size))
    ]
    return [batches[number] for number in random.permutation(len(batches))]


def save_history(history: History, path: Path) -> None:
    best = max(history, key=lambda epoch: epoch["development_f1"])
    path.write_text(json.dumps({"epochs": history, "best_epoch": best["epoch"]}, indent=1) + "\n")


def _any_size(array: Any) -> Any:
    """Tracing takes seconds, so trace once: only the width of a real vector stays fixed."""
    shape = [None] * array.ndim
    if array.ndim > 1 and array.dtype.kind == "f":
        shape[-1] = array.shape[-1]
    return tf.TensorSpec(shape, array.dtype)


def _save(checkpoint: Path, variables: list[Any], history: History, best: list[Any]) -> None:
    with atomic(checkpoint) as draft:
        np.savez(draft, *(v.numpy() for v in variables), *best, history=json.dumps(history))


def _restore(checkpoint: Path, variables: list[Any]) -> tuple[History, list[Any]]:
    if not checkpoint.exists():
        return [], []
    with np.load(checkpoint) as saved:
        history = json.loads(str(saved["history"]))
        arrays = [saved[f"arr_{number}"] for number in range(len(saved.files) - 1)]
    for variable, array in zip(variables, arrays, strict=False):
        variable.assign(array)
    console.print(f"resuming after epoch {len(history)}")
    return history, arrays[len(variables) :]
