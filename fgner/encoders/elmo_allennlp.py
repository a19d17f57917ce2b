"""ELMo from AllenNLP's options and weights files."""

import json
from pathlib import Path

import h5py
import tensorflow as tf

from fgner.encoders.elmo_base import ElmoEncoder, set_up_tensorflow
from fgner.encoders.elmo_network import Elmo
from fgner.errors import FgnerError
from fgner.files import atomic, read_text


class AllenNlpElmoEncoder(ElmoEncoder):
    def __init__(self, threads: int, options: Path, weights: Path) -> None:
        set_up_tensorflow(threads)
        super().__init__(read_elmo(options, weights).tokens)


def read_elmo(options: Path, weights: Path) -> Elmo:
    try:
        sizes = json.loads(read_text(options))
    except json.JSONDecodeError as error:
        raise FgnerError(
            f"{options}, line {error.lineno}: {error.msg}; give ELMo's options.json"
        ) from None
    try:
        with h5py.File(weights, "r") as arrays:
            return Elmo(sizes, arrays)
    except OSError:
        raise FgnerError(f"{weights}: missing, cut short or not HDF5; download it again") from None
    except (KeyError, TypeError, ValueError) as error:
        raise FgnerError(
            f"{options} does not describe {weights} ({error}); give the two files of one ELMo"
        ) from None


def export_saved_model(options: Path, weights: Path, folder: Path) -> None:
    """Write the module as TF-Hub publishes ELMo: a SavedModel with a `tokens` signature."""
    elmo = read_elmo(options, weights)
    with atomic(folder) as draft:
        tf.saved_model.save(elmo, str(draft), signatures={"tokens": elmo.tokens})
