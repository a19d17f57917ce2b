import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fgner.tagging.tokenizer import tokenize


def shown(text):
    return " | ".join(" ".join(sentence) for sentence in tokenize(text).sentences())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""),
        (" \r\n\u200b", ""),
        (
            "O'Brien didn’t read Anna’s or James' book",
            "O'Brien did n’t read Anna ’s or James ' book",
        ),
        ("I cannot, they'd say, in the '90s", "I can not , they 'd say , in the '90s"),
        ("a Lyon-based anti-trust co-founder", "a Lyon - based anti-trust co-founder"),
        ("US$1,200.50, €3 or 4% at 10:30", "US$ 1,200.50 , € 3 or 4 % at 10:30"),
        ("AT&T and/or Smith & Sons", "AT&T and / or Smith & Sons"),
        ("“Oslo”—«Rome» (Bern)...", "“ Oslo ” — « Rome » ( Bern ) ..."),
        (
            "see https://example.org/a?b=1, jo@example.org.",
            "see https://example.org/a?b=1 , jo@example.org .",
        ),
        ("Zoe\u0308 and É. Zola in Ber\xadlin", "Zoe\u0308 and É. Zola in Ber\xadlin"),
        ("\ufeffParis\u200e,\xa0\u200bRome\x00", "Paris , Rome"),
        ("Oslo👩‍👩‍👧🇳🇴👍🏽", "Oslo 👩‍👩‍👧 🇳🇴 👍🏽"),
    ],
)
def test_words(text, expected):
    assert shown(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dr. J. K. Okafor left. Ann stayed.", "Dr. J. K. Okafor left . | Ann stayed ."),
        ("The U.S. Senate met in the U.S. It rose.", "The U.S. Senate met in the U.S. | It rose ."),
        ("Acme Inc. fell on Jan. 5. No. 2 rose.", "Acme Inc. fell on Jan. 5 . | No. 2 rose ."),
        ("He fought in World War I. Then no more.", "He fought in World War I . | Then no more ."),
        ('"Stop!" she said. "Now." He did.', '" Stop ! " she said . | " Now . " | He did .'),
        (
            "It is in Bern.[1] It is old.Go there.",
            "It is in Bern . [ 1 ] | It is old . | Go there .",
        ),
        ("met john f. kennedy. wow\nthen paris", "met john f. kennedy . | wow | then paris"),
        ("ACME BUYS BOLT\nTim Cook said so.", "ACME BUYS BOLT | Tim Cook said so ."),
        (
            "Acme Buys Bolt for Cash Today\nTim said so.",
            "Acme Buys Bolt for Cash Today | Tim said so .",
        ),
        ("They waited for Angela\r\nMerkel in Bonn.", "They waited for Angela Merkel in Bonn ."),
        ("The Bank of\nEngland\nsaid no", "The Bank of England said no"),
        ("they waited for the\n\nBonn train", "they waited for the | Bonn train"),
        ("Ann Lee\rBo Chan\u2028Cy Dunn", "Ann Lee | Bo Chan | Cy Dunn"),
        ("To see:\n1. Oslo\n2. Rome", "To see : | 1 . Oslo | 2 . Rome"),
    ],
)
def test_sentences(text, expected):
    assert shown(text) == expected


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text() | st.text("aAé1.?'’\"-@&,:nt \n\r\u200b\u0301👍"))
def test_words_slice_the_text_and_nothing_visible_is_lost(text):
    tokens = tokenize(text)
    position, left_out = 0, ""
    for word, start in zip(tokens.words, tokens.starts, strict=True):
        assert start >= position
        assert text[start : start + len(word)] == word
        assert word.split() == [word]
        left_out += text[position:start]
        position = start + len(word)
    for character in left_out + text[position:]:
        assert character.isspace() or unicodedata.category(character) in ("Cc", "Cf", "Cn", "Mn")
    assert all(tokens.sentences())
    assert [word for sentence in tokens.sentences() for word in sentence] == tokens.words
