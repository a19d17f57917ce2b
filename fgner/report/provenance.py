"""What a run's figures came from: code, libraries, data, models, settings and seed."""

import hashlib
import platform
import subprocess
from datetime import UTC, datetime
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from fgner.document import Document
from fgner.evaluation.bootstrap import RESAMPLES
from fgner.manifest import read_manifest
from fgner.report.outputs import Output
from fgner.report.run import Key, Run

_LIBRARIES = ("fgner", "gensim", "numpy", "onnxruntime", "scikit-learn", "snakemake", "tensorflow")


def provenance(run: Run, outputs: dict[Key, Output]) -> dict[str, Any]:
    installed = {package.name: package.version for package in distributions()}
    gold = {key.dataset: output.gold for key, output in outputs.items()}
    return {
        "date": datetime.now(UTC).date().isoformat(),
        "commit": _commit(),
        "python": platform.python_version(),
        "platform": f"{platform.system()} {platform.machine()}",
        "libraries": {name: installed[name] for name in _LIBRARIES if name in installed},
        "bootstrap_resamples": RESAMPLES,
        "gold_sha256": {name: fingerprint(documents) for name, documents in gold.items()},
        "models": {system.name: _model(system.model) for system in run.systems if system.model},
        "run": _portable(run.model_dump(exclude={"reasons", "statistics", "measurements"})),
    }


def fingerprint(documents: list[Document]) -> str:
    """Of the text and labels that were scored, whatever files they were read from."""
    digest = hashlib.sha256()
    for document in documents:
        mentions = [(e.start, e.end, sorted(e.types)) for e in document.entities]
        digest.update(ascii((document.text, mentions)).encode())
    return digest.hexdigest()


def _model(folder: Path) -> Any:
    return _portable(read_manifest(folder).model_dump(include={"name", "encoder", "stages"}))


def _commit() -> str | None:
    """None unless the package runs from a checkout of its own."""
    root = Path(__file__).parents[2]
    if not (root / ".git").exists():
        return None
    try:
        command = ["git", "-C", str(root), "rev-parse", "HEAD"]
        commit = subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL).strip()
        command[3:] = ["status", "--porcelain", "--", "fgner", "workflow"]
        return commit + (" with changes" if subprocess.check_output(command) else "")
    except (OSError, subprocess.CalledProcessError):
        return None


def _portable(value: Any) -> Any:
    """Results are published, so they name files without saying where the user keeps them."""
    if isinstance(value, dict):
        return {key: _portable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_portable, value))
    if isinstance(value, Path) or (isinstance(value, str) and value.startswith(("/", "../", "~"))):
        return Path(value).name
    return value
