"""Frozen encoders, which turn words into vectors. A model or a config picks one by name."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from fgner.encoders.base import Encoder
from fgner.errors import FgnerError

# Imported on use, as some need TensorFlow: name -> module, class, the extra that it needs.
ENCODERS = {
    "transformer": ("transformer", "TransformerEncoder", "accurate"),
    "student": ("student", "StudentEncoder", None),
    "tiny": ("tiny", "TinyEncoder", None),
    "elmo_hub": ("elmo_hub", "HubElmoEncoder", "train"),
    "elmo_allennlp": ("elmo_allennlp", "AllenNlpElmoEncoder", "train"),
}


def is_light(spec: Mapping[str, Any]) -> bool:
    """Whether much of a model's time is Python's, which only processes can share out."""
    return spec.get("name") in ("student", "tiny")


def load_encoder(spec: Mapping[str, Any], folder: Path, threads: int) -> Encoder:
    """Build the encoder that `spec` names. Its `files` arrive as paths, resolved from `folder`."""
    options = dict(spec)
    name = options.pop("name", None)
    if name not in ENCODERS:
        raise FgnerError(f"unknown encoder {name!r}; choose from {', '.join(ENCODERS)}")
    options |= {role: folder / path for role, path in options.pop("files", {}).items()}
    module, class_name, extra = ENCODERS[name]
    try:
        encoder: Encoder = getattr(import_module(f"{__name__}.{module}"), class_name)(
            threads=threads, **options
        )
    except ModuleNotFoundError as error:
        if extra is None:
            raise
        raise FgnerError(
            f"the {name} encoder needs {error.name}; in a clone of fgner,"
            f' run: pip install ".[{extra}]"'
        ) from None
    return encoder
