from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import bootstrap
from seqeval.metrics import classification_report

from fgner.document import entity_at, from_sentences
from fgner.evaluation.bootstrap import differences, intervals
from fgner.evaluation.cross_validation import cross_validate
from fgner.evaluation.metrics import MAX_BLOCKS, count, score
from fgner.formats.columns import read_columns


def labelled(*spans):
    document = from_sentences([list("abcdef")])
    entities = [entity_at(document, start, end, types=list(types)) for start, end, types in spans]
    return [replace(document, entities=entities)]


def tagged(sentences):
    text = "\n".join("".join(f"w {tag}\n" for tag in tags) for tags in sentences)
    return read_columns(text, Path("tags")).documents


def one_word_each(labels):
    return tagged([[f"B-{label}"] for label in labels])


def test_each_metric_on_a_worked_example():
    gold = labelled((0, 2, "PA"), (2, 3, "L"), (3, 5, "O"))
    predicted = labelled((0, 2, "P"), (2, 3, "L"), (3, 4, "O"), (5, 6, "X"), (4, 5, ""))
    expected = {
        "span": (2 / 4, 2 / 3),
        "strict": (1 / 4, 1 / 3),
        "micro": (2 / 4, 2 / 4),
        "type_macro": (2 / 5, 2 / 5),
        "loose_macro": (2 / 4, 1.5 / 3),
        "token_micro": (4 / 5, 4 / 7),
    }
    for metric, (precision, recall) in expected.items():
        f1 = 2 * precision * recall / (precision + recall)
        assert score(gold, predicted)[metric] == pytest.approx(
            np.array([precision, recall, f1]) * 100
        )


def test_entities_on_one_span_are_one_mention():
    assert score(labelled((0, 2, "PA")), labelled((0, 2, "P"), (0, 2, "A")))["strict"].f1 == 100


def test_nothing_predicted_scores_zero():
    assert set(score(labelled((0, 1, "P")), labelled()).values()) == {(0, 0, 0)}


TAG = st.sampled_from(["O", "O", *(f"{role}-{label}" for role in "BIES" for label in "XYZ")])


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.lists(st.tuples(TAG, TAG), min_size=1), max_size=5))
def test_flat_tags_score_as_in_seqeval_even_when_invalid(sentences):
    gold, predicted = ([["B-X"], *([p[side] for p in s] for s in sentences)] for side in (0, 1))
    theirs = classification_report(gold, predicted, output_dict=True, zero_division=0)
    ours = score(tagged(gold), tagged(predicted))
    for metric, name in [("micro", "micro"), ("strict", "micro"), ("type_macro", "macro")]:
        expected = [100 * theirs[f"{name} avg"][key] for key in ("precision", "recall", "f1-score")]
        assert ours[metric] == pytest.approx(expected)


@pytest.mark.parametrize("size", [400, 3 * MAX_BLOCKS])
def test_intervals_agree_with_scipy(size):
    right = np.random.default_rng(0).random(size) < 0.7
    counts = count(one_word_each("A" * size), one_word_each(np.where(right, "A", "B")))
    theirs = bootstrap([100.0 * right], np.mean, n_resamples=2000, method="percentile", rng=0)
    assert intervals(counts)["micro"] == pytest.approx(theirs.confidence_interval, abs=0.5)


def test_pairing_finds_a_gap_that_separate_intervals_hide():
    gold = one_word_each("A" * 200)
    better, worse = (count(gold, one_word_each("A" * n + "B" * (200 - n))) for n in (110, 100))
    assert intervals(better)["micro"][0] < intervals(worse)["micro"][1]
    gap = differences(better, worse)["micro"]
    assert gap.difference == pytest.approx(5) and gap.low > 0 and gap.p_value < 0.01
    assert differences(better, better)["micro"] == (0, 0, 0, 1)


def test_a_folds_threshold_is_chosen_without_that_fold():
    sweep = {0.1: one_word_each("AABB"), 0.5: one_word_each("BBAB")}
    found = cross_validate(one_word_each("AAAA"), sweep, folds=2)
    assert found.thresholds == [0.5, 0.1]
    assert found.pooled["micro"].f1 == 0
