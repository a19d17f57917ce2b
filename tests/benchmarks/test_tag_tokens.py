"""The tokenizer's speed, and how far it agrees with OntoNotes on its development news."""

from fgner.document import tokens_of
from fgner.encoders.spelling import respell
from fgner.tagging.tokenizer import tokenize
from tests.benchmarks.news import as_prose, read_news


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
    news = read_news()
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
