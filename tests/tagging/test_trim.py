import pytest

from fgner.tagging.trim import trim_span


@pytest.mark.parametrize(
    ("span", "kept"),
    [
        ("the United States '", "United States"),
        ("The Boeing Company ’s", "Boeing Company"),
        ("a year", "year"),
        ("A decade", "decade"),
        ("A Coruña", "A Coruña"),
        ("An Lushan", "An Lushan"),
        ("the", "the"),
        ("the 's", "the"),
    ],
)
def test_trimming(span, kept):
    words = span.split()
    start, end = trim_span(words, 0, len(words))
    assert " ".join(words[start:end]) == kept
