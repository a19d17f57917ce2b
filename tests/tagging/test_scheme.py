from itertools import pairwise, product

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from fgner.tagging import scheme

QUICK = settings(derandomize=True, max_examples=60, deadline=None)


@QUICK
@given(st.lists(st.tuples(st.integers(0, 2), st.integers(1, 4), st.integers(0, 17))))
def test_spans_survive_the_round_trip(pieces):
    spans, end = [], 0
    for gap, length, number in pieces:
        spans.append((end + gap, end + gap + length, number))
        end += gap + length
    assert scheme.to_spans(scheme.to_tags(spans, end + 1).tolist()) == spans


@QUICK
@given(st.integers(0, 10_000), st.integers(1, 3))
def test_decoding_finds_the_best_valid_sequence(seed, length):
    scores = np.random.default_rng(seed).normal(size=(length, 9)).astype(np.float32)
    valid = [t for t in product(range(9), repeat=length) if scheme.to_spans(list(t)) is not None]
    best = max(valid, key=lambda tags: scores[range(length), tags].sum())
    assert scheme.to_tags(scheme.decode(scores), length).tolist() == list(best)


@QUICK
@given(st.integers(0, 10_000), st.lists(st.booleans(), min_size=1, max_size=12))
def test_words_surely_outside_cut_a_sentence_into_parts_decoded_alike(seed, outside):
    scores = np.random.default_rng(seed).normal(size=(len(outside), 9)).astype(np.float32)
    scores[outside, 0] += 50
    cuts = [-1, *np.flatnonzero(outside), len(outside)]
    assert scheme.decode(scores) == [
        (before + 1 + start, before + 1 + end, number)
        for before, after in pairwise(cuts)
        for start, end, number in scheme.decode(scores[before + 1 : after])
    ]


def test_invalid_sequences_are_recognised():
    begin, inside, end, single, other_end = 1, 2, 3, 4, 7
    for tags in ([begin], [inside, end], [begin, 0, end], [begin, single], [begin, other_end]):
        assert scheme.to_spans(tags) is None
