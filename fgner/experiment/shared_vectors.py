"""Systems that share an encoder, which is most of their cost, encode each test text once."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fgner import encoders, networks
from fgner.document import Floats, Tokens
from fgner.encoders.base import Encoder
from fgner.files import atomic
from fgner.pipeline import Pipeline
from fgner.training.features import encoder_fingerprint, fingerprint


@dataclass
class _SharedEncoder:
    """Keeps vectors unrounded, so that a system scores exactly as it would alone."""

    encoder: Encoder
    folder: Path
    dimension: int

    def encode(self, documents: Sequence[Tokens]) -> Floats:
        path = self.folder / f"{fingerprint([tokens.sentences() for tokens in documents])}.npy"
        if not path.exists():
            with atomic(path) as draft:
                np.save(draft, self.encoder.encode(documents))
        vectors: Floats = np.load(path)
        return vectors


def share_vectors(pipeline: Pipeline, model: Path, workdir: Path) -> Pipeline:
    """Make `pipeline`, loaded from the folder `model`, keep its encoder's output in `workdir`."""
    spec = pipeline.manifest.encoder
    if encoders.is_light(spec):
        return pipeline
    files = {role: model / name for role, name in spec.get("files", {}).items()}
    # An edit of an encoder reruns the predictions, and they must not find the old vectors.
    sources = [*sorted(Path(encoders.__file__).parent.glob("*.py")), Path(networks.__file__)]
    code = [source.read_text(encoding="utf-8") for source in sources]
    key = fingerprint(encoder_fingerprint(spec | {"files": files}), code)
    encoder = pipeline._recognizer.encoder
    pipeline._recognizer.encoder = _SharedEncoder(
        encoder, workdir / "test_features" / key, encoder.dimension
    )
    return pipeline
