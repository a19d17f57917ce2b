from hypothesis import given, settings
from hypothesis import strategies as st

from fgner.document import from_sentences, tokens_of
from fgner.tagging.passages import passages


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.integers(1, 4000), max_size=6), st.sampled_from(["w", "W"]))
def test_passages_hold_every_word_once_in_bounded_sentences(lengths, letter):
    tokens = tokens_of(from_sentences([f"{letter}{n}" for n in range(size)] for size in lengths))
    seen = []
    for offset, passage in passages(tokens):
        assert offset == len(seen)
        for sentence in passage.sentences():
            assert 0 < len(sentence) <= 250
            seen += sentence
    assert seen == tokens.words
