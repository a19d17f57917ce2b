from pathlib import Path

from fgner.document import from_sentences, tokens_of
from fgner.encoders import load_encoder


def test_a_word_is_its_lower_case_vector_and_its_shape(tiny_encoder):
    encoder = load_encoder(tiny_encoder, Path(), threads=1)
    title, upper, unknown = encoder.encode([tokens_of(from_sentences([["Paris", "PARIS", "Zzz"]]))])
    assert (title[:16] == upper[:16]).all() and title[:16].any()
    assert (title[16:] != upper[16:]).any()
    assert not unknown[:16].any() and (unknown[16:] == title[16:]).all()
    assert encoder.encode([]).shape == (0, encoder.dimension)
