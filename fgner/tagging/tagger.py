"""The tagger's network at work: from a passage's vectors to spans and their classes."""

from pathlib import Path

import numpy as np

from fgner.document import COARSE_TYPES, Floats, Tokens
from fgner.manifest import TaggerSpec
from fgner.networks import open_network
from fgner.tagging.scheme import decode

NETWORK = "tagger.onnx"


class Tagger:
    def __init__(self, folder: Path, spec: TaggerSpec, threads: int) -> None:
        self._network = open_network(folder / NETWORK, threads)
        self._coarse = [name if name in COARSE_TYPES else None for name in spec.classes]
        self._keep_extra, self._word_by_word = spec.keep_extra, spec.word_by_word

    def scores(self, tokens: Tokens, features: Floats) -> list[Floats]:
        """For each sentence, every word's log probability of every tag."""
        if self._word_by_word:
            scores = self._run(features)
            return [scores[start:end] for start, end in tokens.sentence_spans()]
        return [self._run(features[start:end]) for start, end in tokens.sentence_spans()]

    def find(self, tokens: Tokens, features: Floats) -> list[tuple[int, int, str | None]]:
        """Each mention's start, end and OntoNotes type, which is None for the other kinds."""
        sentences = zip(tokens.sentence_spans(), self.scores(tokens, features), strict=True)
        return [
            (offset + start, offset + end, self._coarse[number])
            for (offset, _), scores in sentences
            for start, end, number in decode(scores)
            if self._keep_extra or self._coarse[number]
        ]

    def classify(
        self, tokens: Tokens, features: Floats, spans: list[tuple[int, int]]
    ) -> list[str | None]:
        """The OntoNotes type of each span, granted that it is a mention."""
        chances = np.exp(np.concatenate(self.scores(tokens, features)))
        by_class = chances[:, 1:].reshape(len(chances), -1, 4).sum(axis=2)
        return [self._coarse[by_class[start:end].sum(axis=0).argmax()] for start, end in spans]

    def _run(self, features: Floats) -> Floats:
        scores: Floats = self._network.run(["tags"], {"features": features})[0]
        return scores
