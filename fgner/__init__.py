"""Fine-grained entity tagging and linking for English."""

from typing import TYPE_CHECKING, Any

from fgner.document import Document, Entity
from fgner.errors import FgnerError

if TYPE_CHECKING:
    from fgner.pipeline import Pipeline, load

__all__ = ["Document", "Entity", "FgnerError", "Pipeline", "load"]


def __getattr__(name: str) -> Any:
    # On first use, so that scoring a file or building a cache loads no ONNX Runtime.
    if name in ("Pipeline", "load"):
        from fgner import pipeline

        return getattr(pipeline, name)
    raise AttributeError(f"module 'fgner' has no attribute {name!r}")
