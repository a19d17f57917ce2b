"""From a belief to the types that are emitted."""

import numpy as np

from fgner.document import Document
from fgner.stage import Resources


class Decider:
    """Takes the likeliest top type, and goes down while a child has `threshold` of its mass."""

    def __init__(self, resources: Resources, threshold: float = 0.5) -> None:
        taxonomy = resources.taxonomy
        self._threshold = threshold
        self._emitted = [taxonomy.with_parents(path) for path in taxonomy.types]
        self._within = np.zeros((len(taxonomy.types) + 1, len(taxonomy.types)))
        self._children: list[list[int]] = [[] for _ in taxonomy.types]
        self._tops: list[int] = []
        for number, emitted in enumerate(self._emitted):
            above = [taxonomy.index[path] for path in emitted]
            self._within[number, above] = 1
            (self._children[above[-2]] if len(above) > 1 else self._tops).append(number)

    def annotate(self, document: Document) -> None:
        believed = [(e, b) for e in document.entities if (b := e._evidence.belief) is not None]
        if not believed:
            return
        beliefs = np.array([belief for _, belief in believed])
        masses = beliefs @ self._within
        tops = masses[:, self._tops].argmax(axis=1).tolist()
        for (entity, _), mass, top, none in zip(
            believed, masses, tops, beliefs[:, -1].tolist(), strict=True
        ):
            number = self._tops[top]
            if none > mass[number]:
                continue
            while children := self._children[number]:
                child = children[mass[children].argmax()]
                if mass[child] < self._threshold * mass[number]:
                    break
                number = child
            entity.types = list(self._emitted[number])
            entity.score = round(min(float(mass[number]), 1.0), 3)
