"""A baseline that is trained on the test set itself, and so must be cross-validated."""

from pathlib import Path

from fgner.document import Document, Entity, split_sentences, tokens_of
from fgner.evaluation.cross_validation import contiguous_folds
from fgner.evaluation.datasets import Dataset
from fgner.evaluation.predict import rejoined, unlabelled
from fgner.formats.predictions import write_predictions

_WINDOW = 3


def cross_validated_typer(
    dataset: Dataset, output: Path, spans: Path | None = None, folds: int = 5
) -> None:
    """Type each fold by logistic regression on words, fitted to the other folds' gold mentions.

    It types the gold mentions or, end to end, those in the predictions file `spans`.
    """
    gold = dataset.read().documents
    found = dataset.read_predictions(spans, gold) if spans else gold
    sentences = [sentence for document in gold for sentence in split_sentences(document)]
    targets = [unlabelled(s, keep_spans=True) for d in found for s in split_sentences(d)]
    for fit, test in contiguous_folds(len(sentences), folds):
        _type([sentences[i] for i in fit], [targets[i] for i in test])
    write_predictions(output, rejoined(gold, (sentence.entities for sentence in targets)))


def _type(training: list[Document], targets: list[Document]) -> None:
    from sklearn.dummy import DummyClassifier
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    examples = [(s, entity) for s in training for entity in s.entities if entity.types]
    wanted = [(s, entity) for s in targets for entity in s.entities]
    if not examples or not wanted:
        return
    # A whole label set is one class, so that every prediction is a set that annotators gave.
    classes = [",".join(sorted(entity.types)) for _, entity in examples]
    classifier = (
        LogisticRegression(C=10, max_iter=500) if len(set(classes)) > 1 else DummyClassifier()
    )
    model = make_pipeline(DictVectorizer(), classifier)
    model.fit([_features(*example) for example in examples], classes)
    guesses = model.predict([_features(*mention) for mention in wanted])
    for (_, entity), guess in zip(wanted, guesses, strict=True):
        entity.types = str(guess).split(",")


def _features(sentence: Document, entity: Entity) -> dict[str, float]:
    words = [word.lower() for word in tokens_of(sentence).words]
    start, end = entity._span
    name = f" {entity.text.lower()} "
    shape = "".join("A" if c.isupper() else "0" if c.isdigit() else "a" for c in entity.text[:3])
    named = [
        f"last={words[end - 1]}",
        f"length={min(end - start, 4)}",
        f"shape={shape}",
        f"before={words[start - 1] if start else ''}",
        f"after={words[end] if end < len(words) else ''}",
        *(f"word={word}" for word in words[start:end]),
    ]
    near = words[max(start - _WINDOW, 0) : start] + words[end : end + _WINDOW]
    weak = [f"near={w}" for w in near] + [f"gram={name[i : i + 3]}" for i in range(len(name) - 2)]
    return dict.fromkeys(named, 1.0) | dict.fromkeys(weak, 0.5)
