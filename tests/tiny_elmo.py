"""A tiny ELMo of random weights, in AllenNLP's layout.

As a script, it writes FOLDER/options.json, FOLDER/weights.hdf5 and the SavedModel FOLDER/hub.
"""

import json
import sys
from pathlib import Path

import h5py
import numpy as np

LETTER, CELL, PROJECTION = 8, 24, 16
FILTERS = [[1, 8], [2, 8], [3, 16]]
OPTIONS = {
    "char_cnn": {
        "activation": "relu",
        "embedding": {"dim": LETTER},
        "filters": FILTERS,
        "max_characters_per_token": 50,
        "n_characters": 262,
        "n_highway": 1,
    },
    "lstm": {
        "cell_clip": 3,
        "dim": CELL,
        "n_layers": 2,
        "proj_clip": 3,
        "projection_dim": PROJECTION,
        "use_skip_connections": True,
    },
}


def shapes():
    total = sum(count for _, count in FILTERS)
    yield "char_embed", (261, LETTER)
    for number, (width, count) in enumerate(FILTERS):
        yield f"CNN/W_cnn_{number}", (1, width, LETTER, count)
        yield f"CNN/b_cnn_{number}", (count,)
    for part in ("carry", "transform"):
        yield f"CNN_high_0/W_{part}", (total, total)
        yield f"CNN_high_0/b_{part}", (total,)
    yield "CNN_proj/W_proj", (total, PROJECTION)
    yield "CNN_proj/b_proj", (PROJECTION,)
    for direction in (0, 1):
        for layer in (0, 1):
            cell = f"RNN_{direction}/RNN/MultiRNNCell/Cell{layer}/LSTMCell"
            yield f"{cell}/W_0", (2 * PROJECTION, 4 * CELL)
            yield f"{cell}/B", (4 * CELL,)
            yield f"{cell}/W_P_0", (CELL, PROJECTION)


def write_tiny_elmo(folder):
    """Return the paths of the options and the weights. The encoder's dimension is 32."""
    folder.mkdir(parents=True, exist_ok=True)
    options, weights = folder / "options.json", folder / "weights.hdf5"
    options.write_text(json.dumps(OPTIONS), encoding="utf-8")
    random = np.random.default_rng(0)
    with h5py.File(weights, "w") as file:
        for name, shape in shapes():
            file[name] = random.normal(0, 0.3, shape).astype(np.float32)
    return options, weights


def write_tiny_hub_elmo(folder):
    """Return the folder of the same ELMo as a SavedModel."""
    from fgner.encoders.elmo_allennlp import export_saved_model

    export_saved_model(*write_tiny_elmo(folder), folder / "hub")
    return folder / "hub"


if __name__ == "__main__":
    write_tiny_hub_elmo(Path(sys.argv[1]))
