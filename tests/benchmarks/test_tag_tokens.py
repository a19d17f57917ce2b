"""The tokenizer's speed, and how far it agrees with OntoNotes on its development news."""

import os
from pathlib import Path

import pytest

from fgner.document import tokens_of
from fgner.encoders.spelling import respell, spaced
from fgner.formats.ontonotes import read_split
from fgner.tagging.tokenizer import tokenize


def as_prose(document):
    """The words, with the spaces that prose would have, on one line."""
    sentences = tokens_of(document).sentences()
    return " ".join("".join(spaced([respell(word) for word in s])).strip() for s in sentences)


def units(all_tokens):
    """Words and sentence ends, placed by counting letters, as the spacing differs."""
    words, ends = set(), set()
    for number, tokens in enumerate(all_tokens):
        position = 0
        for sentence in tokens.sentences():
            for word in map(respell, sentence):
                words.add((number, position, position := position + len(word)))
            ends.add((number, position))
    return words, ends


def test_tokenizer(benchmark):
    root = os.environ.get("FGNER_ONTONOTES") or pytest.skip("set FGNER_ONTONOTES to your copy")
    documents = read_split(Path(root), "development")
    news = [document for document in documents if document.id[:2] in ("nw", "bn", "mz")]
    texts = [as_prose(document) for document in news]
    found = benchmark.pedantic(lambda: [tokenize(text) for text in texts], rounds=5)
    pairs = zip(units(found), units(map(tokens_of, news)), strict=True)
    word_f1, sentence_f1 = (200 * len(a & b) / (len(a) + len(b)) for a, b in pairs)
    count = sum(len(tokens.words) for tokens in found)
    assert count
    benchmark.extra_info = {
        "tokens": count,
        "token_f1": round(word_f1, 1),
        "sentence_end_f1": round(sentence_f1, 1),
        "microseconds_a_token": round(1e6 * benchmark.stats.stats.min / count, 2),
    }
    print(benchmark.extra_info)
