"""What `accurate` says of each training sentence, for `fast` to imitate."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.special import softmax

from fgner.document import tokens_of
from fgner.networks import open_network
from fgner.tagging import scheme
from fgner.taxonomy import load_taxonomy
from fgner.training.curriculum import model_scores
from fgner.training.features import Halves
from fgner.training.finder import penalties
from fgner.training.finder_targets import Allowed
from fgner.training.tagger import Sentences
from fgner.typers import context
from fgner.typers.pooling import pool

_BLOCK = 10_000
_LABEL_SHARE, _TYPE_LABEL_SHARE = 0.6, 0.3
"""How much of a target is the corpus's label. The rest, the teacher's own doubt, teaches too."""


@dataclass(slots=True)
class Taught:
    words: list[str]
    features: Halves
    tags: Halves
    spans: list[tuple[int, int]]
    beliefs: Halves
    meanings: Halves


def teach(model: Path, sentences: Sentences, allowed: Sequence[Allowed]) -> Iterator[Taught]:
    """`allowed` holds the tags that the corpus leaves open for each word, if it has labels."""
    typer, types = open_network(model / context.NETWORK, threads=1), load_taxonomy().index
    for first in range(0, len(sentences.documents), _BLOCK):
        block = sentences[first : first + _BLOCK]
        tags, spans = [], []
        pooled = [np.zeros((0, typer.get_inputs()[0].shape[1]), np.float32)]
        for number, scores in enumerate(model_scores(model, block)):
            labelled = scores + penalties(allowed[first + number]) if allowed else scores
            mixed = _LABEL_SHARE * softmax(labelled, axis=1) + (1 - _LABEL_SHARE) * np.exp(scores)
            tags.append(mixed.astype(np.float16))
            spans.append([(start, end) for start, end, _ in scheme.decode(labelled)])
            if spans[-1]:
                pooled.append(pool(block.features[number], [len(scores)], spans[-1]))
        beliefs, meanings = typer.run(["belief", "meaning"], {"pooled": np.concatenate(pooled)})
        cuts = np.cumsum([len(found) for found in spans])
        beliefs = np.split(beliefs.astype(np.float16), cuts)
        meanings = np.split(meanings.astype(np.float16), cuts)
        for number, sentence in enumerate(block.documents):
            for entity in sentence.entities:
                if len(entity.types) == 1 and entity._span in spans[number]:
                    belief = beliefs[number][spans[number].index(entity._span)]
                    belief *= 1 - _TYPE_LABEL_SHARE
                    belief[types[entity.types[0]]] += _TYPE_LABEL_SHARE
            words, features = tokens_of(sentence).words, block.features[number]
            yield Taught(
                words, features, tags[number], spans[number], beliefs[number], meanings[number]
            )
