import pytest

from fgner.tagging.trim import trim_span, without_outer_quotes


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
        ("`` USS Cole ''", "USS Cole"),
        ('" Tom " and " Jerry "', '" Tom " and " Jerry "'),
        ('"', '"'),
        ('" "', '" "'),
    ],
)
def test_quotation_marks_that_are_no_part_of_the_name_are_left_out(span, kept):
    words = span.split()
    start, end = without_outer_quotes(words, 0, len(words))
    assert " ".join(words[start:end]) == kept
