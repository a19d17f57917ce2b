"""One system's scores on one test set, with intervals and by type: the shape that is saved."""

from collections.abc import Iterable

from pydantic import BaseModel

from fgner.evaluation.bootstrap import intervals, type_intervals
from fgner.evaluation.metrics import Counts, pair_ratios


class Estimate(BaseModel):
    """In percent. `low` and `high` bound the F1's 95% interval."""

    precision: float
    recall: float
    f1: float
    low: float
    high: float


class Share(BaseModel):
    """The part of `micro` that falls on some labels. Counts are of (mention, label) pairs."""

    gold: int
    predicted: int
    share: float
    precision: float
    recall: float
    f1: float
    macro_f1: float
    token_share: float
    token_f1: float


class TypeScore(Estimate):
    gold: int
    predicted: int
    token_f1: float


def estimates(counts: Counts, seed: int = 0) -> dict[str, Estimate]:
    bounds = intervals(counts, seed)
    return {
        metric: Estimate(**score._asdict(), low=bounds[metric][0], high=bounds[metric][1])
        for metric, score in counts.scores().items()
    }


def by_type(counts: Counts, seed: int = 0) -> dict[str, TypeScore]:
    """The most frequent gold label first."""
    pairs, token_f1 = counts.pairs.sum(0), pair_ratios(counts.tokens.sum(0))[:, 2]
    bounds = type_intervals(counts, seed)
    scores = {
        label: TypeScore(
            **dict(zip(("precision", "recall", "f1"), pair_ratios(pairs[i]), strict=True)),
            low=bounds[label][0],
            high=bounds[label][1],
            gold=int(pairs[i, 2]),
            predicted=int(pairs[i, 1]),
            token_f1=token_f1[i],
        )
        for i, label in enumerate(counts.labels)
    }
    return dict(sorted(scores.items(), key=lambda item: -item[1].gold))


def share_of(counts: Counts, labels: Iterable[str]) -> Share:
    part = counts.only(labels)
    scores = part.scores()
    _, predicted, gold = part.pairs.sum((0, 1))
    return Share(
        gold=int(gold),
        predicted=int(predicted),
        share=100 * gold / max(counts.pairs[..., 2].sum(), 1),
        **scores["micro"]._asdict(),
        macro_f1=scores["type_macro"].f1,
        token_share=100 * part.tokens[..., 2].sum() / max(counts.tokens[..., 2].sum(), 1),
        token_f1=scores["token_micro"].f1,
    )
