"""A frozen encoder's output, kept on disk under a hash of what produced it."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fgner.document import Document, Tokens, tokens_of
from fgner.encoders import load_encoder
from fgner.files import atomic
from fgner.training.progress import track

Halves = NDArray[np.float16]
_CHUNK_WORDS = 25_000
_RECIPE = 2
"""Raise this when an encoder's output changes, so that no stale features are read."""


def fingerprint(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:24]


def encoder_fingerprint(spec: Mapping[str, Any]) -> str:
    """The encoder's identity, its files counting by content and not by where they lie."""
    files = {}
    for role, path in spec.get("files", {}).items():
        with Path(path).open("rb") as file:
            files[role] = hashlib.file_digest(file, "sha256").hexdigest()
    return fingerprint(_RECIPE, {**spec, "files": files})


def encode_shard(
    documents: Sequence[Document],
    encoder_spec: Mapping[str, Any],
    workdir: Path,
    shard: int = 0,
    shards: int = 1,
    threads: int = 1,
) -> None:
    """Encode one shard's part of the documents, less what is on disk already."""
    chunks = list(_chunks(documents, encoder_spec, workdir))[shard::shards]
    missing = [(path, chunk) for path, chunk in chunks if not path.exists()]
    if not missing:
        return
    encoder = load_encoder(encoder_spec, Path(), threads)
    for path, chunk in track(missing, "encoding"):
        if not path.exists():
            features = encoder.encode(chunk).astype(np.float16)
            with atomic(path) as draft:
                np.save(draft, features)


def sentence_features(
    documents: Sequence[Document], encoder_spec: Mapping[str, Any], workdir: Path, threads: int
) -> list[Halves]:
    """An array a sentence, mapped from disk. Whatever is missing gets encoded first."""
    encode_shard(documents, encoder_spec, workdir, threads=threads)
    sentences = []
    for path, chunk in _chunks(documents, encoder_spec, workdir):
        features = np.asarray(np.load(path, mmap_mode="r"))
        for tokens in chunk:
            sentences += [features[start:end] for start, end in tokens.sentence_spans()]
            features = features[len(tokens.words) :]
    return sentences


def _chunks(
    documents: Sequence[Document], encoder_spec: Mapping[str, Any], workdir: Path
) -> Iterator[tuple[Path, list[Tokens]]]:
    folder = workdir / "features" / encoder_fingerprint(encoder_spec)
    chunk: list[Tokens] = []
    size = 0
    for number, document in enumerate(documents, 1):
        chunk.append(tokens_of(document))
        size += len(chunk[-1].words)
        if size >= _CHUNK_WORDS or number == len(documents):
            yield folder / f"{fingerprint([t.sentences() for t in chunk])}.npy", chunk
            chunk, size = [], 0
