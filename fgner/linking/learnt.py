"""What `fgner.training.class_types` and `fgner.training.link_weights` have learnt."""

from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

CLASS_TYPES = Path(__file__).parent / "class_types.json"
WEIGHTS = Path(__file__).parent / "weights.json"


class ClassTypes(BaseModel):
    format_version: Literal[1] = 1
    taxonomy: str = ""
    classes: dict[str, str] = {}
    """That taxonomy's type for classes of which the subclass graph says too little."""
    heads: dict[str, tuple[str, ...]] = {}
    """The classes that the head of a description stands for, whatever the taxonomy."""


class Weights(BaseModel):
    format_version: Literal[1] = 1
    ranking: dict[str, float]
    """What each feature adds to a candidate's log odds against no link."""
    folding: dict[str, float]
    """How far a linked item's types move a belief."""


@cache
def shipped_class_types() -> ClassTypes:
    return ClassTypes.model_validate_json(CLASS_TYPES.read_bytes())


@cache
def shipped_weights() -> Weights:
    return Weights.model_validate_json(WEIGHTS.read_bytes())
