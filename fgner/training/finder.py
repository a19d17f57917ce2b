"""Training `accurate`'s mention finder: the OntoNotes tagger, taught the kinds that it lacks."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from fgner.document import COARSE_TYPES, Document, Floats, tokens_of
from fgner.tagging import scheme
from fgner.tagging.trim import trim_document, trim_span
from fgner.taxonomy import load_taxonomy
from fgner.training.curriculum import Curriculum
from fgner.training.features import fingerprint
from fgner.training.finder_targets import CLASSES, NOT_NAMES, TAGS
from fgner.training.loop import Course, History, fit, same_length_batches
from fgner.training.network import TaggerNetwork, tf
from fgner.training.progress import console
from fgner.training.tagger import (
    Sentences,
    coarse_spans,
    fit_tagger,
    sample_of,
    span_f1,
    tag_scores,
)

# fmt: off
_TIMES = {
    "ontonotes": 0.4, "lower_cased": 1.0, "few_nerd": 0.15, "multiconer": 0.3, "written": 0.8,
    "relabelled": 1.0,
}
# fmt: on
"""How often a corpus's sentence is seen in an epoch, on average."""
_EPOCHS = 4
_LEARNING_RATE = 0.0012


def draw(times: Sequence[float], random: np.random.Generator) -> list[int]:
    """Each index as many times as its entry says, a fraction being a chance."""
    counts = np.floor(np.array(times) + random.random(len(times))).astype(int)
    return list(np.repeat(np.arange(len(times)), counts).tolist())


def fit_finder(curriculum: Curriculum) -> tuple[TaggerNetwork, History]:
    settings, workdir = curriculum.settings, curriculum.workdir
    train, development = curriculum.ontonotes
    tagger, history = fit_tagger(
        train, development, curriculum.encoder, settings, workdir, curriculum.threads
    )
    lessons = list(curriculum.lessons)
    lessons.insert(1, curriculum.lower_cased)
    network = TaggerNetwork(sample_of(train), TAGS, settings)
    *body, kernel, bias = tagger.get_weights()
    added = TAGS - len(bias)
    bias = np.pad(bias, (0, added), constant_values=-4)
    network.set_weights([*body, np.pad(kernel, ((0, 0), (0, added))), bias])
    sentences = sum((lesson.sentences for lesson in lessons), Sentences([], []))
    allowed = [tags for lesson in lessons for tags in lesson.allowed]
    times = [_TIMES[lesson.corpus] for lesson in lessons for _ in lesson.allowed]
    words_a_batch = settings.batch_size * float(np.mean([len(tags) for tags in allowed]))

    def loss(features: Any, barred: Any) -> Any:
        scores = network(tf.cast(features, tf.float32), training=True)
        return -tf.reduce_sum(tf.reduce_logsumexp(scores + barred, axis=-1)) / words_a_batch

    def batches(random: np.random.Generator) -> list[list[int]]:
        lengths = ((number, len(allowed[number])) for number in draw(times, random))
        return same_length_batches(lengths, settings.batch_size, random)

    course = Course(
        "finder",
        batches,
        lambda batch, _: (sentences.stacked(batch), penalties([allowed[n] for n in batch])),
        loss,
        lambda: finding_f1(lambda part: tag_scores(network, part), development, curriculum.tuning),
        _EPOCHS,
        _LEARNING_RATE,
    )
    content = [(d.text, int(a.sum())) for d, a in zip(sentences.documents, allowed, strict=True)]
    key = fingerprint(content, times, history, _EPOCHS, _LEARNING_RATE)
    return network, fit(network, course, workdir / "checkpoints" / f"finder-{key}.npz")


def penalties(allowed: Any) -> Floats:
    """What to add to log probabilities so that only the allowed tags remain."""
    return np.where(allowed, np.float32(0), np.float32(-1e4))


def finding_f1(
    scores_of: Callable[[Sentences], list[Floats]],
    ontonotes: Sentences,
    tuning: Sequence[Sentences],
) -> float:
    """OntoNotes' F1 on trimmed spans, averaged with the span F1 on the fine-typed tuning sets."""
    found = _decoded(ontonotes.documents, scores_of(ontonotes))
    coarse = span_f1(
        [coarse_spans(trim_document(sentence)) for sentence in ontonotes.documents],
        [[span for span in spans if span[2] < len(COARSE_TYPES)] for spans in found],
    )
    fine = []
    for part in tuning:
        # Whether a date or a nationality counts is for the typer to say, so both sides omit them.
        gold = [[e._span for e in d.entities if _is_name(e.types[-1])] for d in part.documents]
        found = _decoded(part.documents, scores_of(part))
        names = [[(s, e) for s, e, n in spans if CLASSES[n] not in NOT_NAMES] for spans in found]
        fine.append(span_f1(gold, names))
    console.print(f"OntoNotes {coarse:.2f}, tuning sets {', '.join(f'{f1:.2f}' for f1 in fine)}")
    return float(coarse + np.mean(fine)) / 2


def _is_name(path: str) -> bool:
    refines = load_taxonomy().refines(path)
    return not refines or not NOT_NAMES.issuperset(refines)


def _decoded(sentences: Sequence[Document], scores: Sequence[Floats]) -> list[list[scheme.Span]]:
    return [
        [(*trim_span(tokens_of(sentence).words, s, e), n) for s, e, n in scheme.decode(rows)]
        for sentence, rows in zip(sentences, scores, strict=True)
    ]
