"""Types from the encoder's view of a mention and its sentence."""

import numpy as np

from fgner.document import Entity, Floats, Tokens
from fgner.manifest import TyperSpec
from fgner.networks import open_network
from fgner.stage import Resources
from fgner.typers.pooling import pool

NETWORK = "typer.onnx"


class ContextTyper:
    """Leaves a belief over the taxonomy's types, and a meaning, with each entity."""

    def __init__(self, resources: Resources, spec: TyperSpec) -> None:
        self._network = open_network(resources.folder / NETWORK, threads=1)

    def read(
        self,
        tokens: Tokens,
        features: Floats,
        spans: list[tuple[int, int]],
        entities: list[Entity],
        given: bool,
    ) -> None:
        pooled = pool(features, tokens.sentence_ends, spans)
        beliefs, meanings = self._network.run(["belief", "meaning"], {"pooled": pooled})
        for entity, belief, meaning in zip(entities, beliefs, meanings, strict=True):
            entity._evidence.belief, entity._evidence.meaning = belief, meaning
