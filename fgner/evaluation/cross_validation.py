"""Contiguous folds of a test set's sentences, and a threshold chosen outside each fold."""

from collections.abc import Mapping
from dataclasses import dataclass

from fgner.document import Document, split_sentences
from fgner.errors import FgnerError
from fgner.evaluation.metrics import Score, score

Fold = tuple[list[int], list[int]]
"""The numbers to fit on, and those to test on."""


@dataclass(frozen=True)
class Validation:
    thresholds: list[float | None]
    folds: list[dict[str, Score]]
    pooled: dict[str, Score]
    """The score of all the folds' predictions together."""


def contiguous_folds(size: int, folds: int) -> list[Fold]:
    """Unshuffled, since neighbouring sentences share their article and so their names."""
    from sklearn.model_selection import KFold

    if size < folds:
        raise FgnerError(f"{folds} folds need as many sentences, but the test set has {size}")
    return [(fit.tolist(), test.tolist()) for fit, test in KFold(folds).split(range(size))]


def cross_validate(
    gold: list[Document], sweep: Mapping[float | None, list[Document]], folds: int
) -> Validation:
    """Score each fold with the predictions whose threshold has the best micro F1 on the others.

    `sweep` maps thresholds to predictions. The first wins ties; a single one is simply untuned.
    """
    sentences = _by_sentence(gold)
    splits = contiguous_folds(len(sentences), folds)
    options = {threshold: _by_sentence(documents) for threshold, documents in sweep.items()}

    def scored(threshold: float | None, numbers: list[int]) -> dict[str, Score]:
        return score([sentences[i] for i in numbers], [options[threshold][i] for i in numbers])

    chosen = [max(options, key=lambda t: scored(t, fit)["micro"].f1) for fit, _ in splits]
    tests = list(zip(chosen, (test for _, test in splits), strict=True))
    pooled = [options[threshold][i] for threshold, test in tests for i in test]
    return Validation(chosen, [scored(*test) for test in tests], score(sentences, pooled))


def _by_sentence(documents: list[Document]) -> list[Document]:
    return [sentence for document in documents for sentence in split_sentences(document)]
