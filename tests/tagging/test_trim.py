import pytest

from fgner.tagging.trim import trim_span, without_stray_quote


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


@pytest.mark.parametrize(
    ("span", "kept"),
    [
        ('" Toronto Star', "Toronto Star"),
        ("U-9 ”", "U-9"),
        ('Dwayne " The Rock "', 'Dwayne " The Rock "'),
        ('"', '"'),
    ],
)
def test_a_quotation_mark_without_its_partner_is_left_out(span, kept):
    words = span.split()
    start, end = without_stray_quote(words, 0, len(words))
    assert " ".join(words[start:end]) == kept
