import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fgner.document import tokens_of
from fgner.errors import FgnerError
from fgner.formats.corpus import load_corpus, parse_corpus

WORDS = ["Ana", "Ruiz", "left", "Lima", "Peru", "#", "1"]
BIO = ["B-PER", "I-PER", "O", "B-LOC", "B-LOC", "O", "O"]
MENTIONS = [("Ana Ruiz", ["PER"]), ("Lima", ["LOC"]), ("Peru", ["LOC"])]


def rows(template, tags=BIO):
    numbered = enumerate(zip(WORDS, tags, strict=True), 1)
    return "".join(template.format(n=n, word=word, tag=tag) for n, (word, tag) in numbered)


def line(**record):
    return json.dumps(record) + "\n"


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "gold.txt").write_bytes(text.encode())
        return load_corpus(tmp_path / "gold.txt")

    return read


def mentions(corpus):
    return [(e.text, e.types) for document in corpus.documents for e in document.entities]


PLAIN = rows("{word}\t{tag}\n")
SPANS = [(0, 2, "PER"), (3, 4, "LOC"), (4, 5, "LOC")]
CHARACTERS = [(0, 8, "PER"), (14, 18, "LOC"), (19, 23, "LOC")]
DIALECTS = {
    "bio": PLAIN,
    "iob1": rows("{word} {tag}\n", ["I-PER", "I-PER", "O", "I-LOC", "B-LOC", "O", "O"]),
    "bioes": rows("{word} {tag}\n", ["B-PER", "E-PER", "O", "S-LOC", "S-LOC", "O", "O"]),
    "bilou": rows("{word} {tag}\n", ["B-PER", "L-PER", "O", "U-LOC", "U-LOC", "O", "O"]),
    "suffixes": rows("{word} {tag}\n", ["PER-B", "PER-I", "O", "LOC-B", "LOC-B", "O", "O"]),
    "conll2003": "-DOCSTART- -X- O O\n\n" + rows("{word} NN I-NP {tag}\n"),
    "numbered": "# text = Ana Ruiz\n" + rows("{n}\t{word}\t{tag}\tO\t-\n"),
    "score column": rows("{word}\t{tag}\t0.9\n"),
    "tag first": rows("{tag}\t{word}\n"),
    "windows": "\ufeff" + rows("{word}\t{tag} \r\n") + "\t\r\n",
    "old mac": rows("{word}  {tag}\r"),
    "spreadsheet": "Token;Tag\n" + rows('"{word}";{tag}\n') + ";\n",
    "a sentence a line": rows("{word}|NN|{tag} "),
    "tags in json": line(tokens=WORDS, ner_tags=BIO),
    "mentions": line(
        tokens=WORDS, mentions=[{"start": s, "end": e, "labels": [t]} for s, e, t in SPANS]
    ),
    "token offsets": line(
        tokens=WORDS, entities=[{"token_start": s, "token_end": e, "label": t} for s, e, t in SPANS]
    ),
    "bare token offsets": line(tokens=WORDS, entities=SPANS),
    "character offsets": line(
        tokens=WORDS, entities=[{"start": s, "end": e, "types": [t]} for s, e, t in CHARACTERS]
    ),
}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_dialect_gives_the_same_words_and_mentions(read, dialect):
    corpus = read(DIALECTS[dialect])
    assert [tokens_of(d).sentences() for d in corpus.documents] == [[WORDS]]
    assert mentions(corpus) == MENTIONS


@pytest.mark.parametrize("prefix", ["I-", ""])
def test_io_tags_join_a_run_but_not_across_sentences(read, prefix):
    corpus = read(f"in O\nSan {prefix}LOC\nJuan {prefix}LOC\n\nLima {prefix}LOC\nis O\n")
    assert mentions(corpus) == [("San Juan", ["LOC"]), ("Lima", ["LOC"])]


def test_figer_tags_may_order_their_labels_differently(read):
    corpus = read("Acme\tB-/a/b,/a\nInc\tI-/a,/a/b\n\t\nsold\tO\n")
    assert mentions(corpus) == [("Acme Inc", ["/a/b", "/a"])]
    assert corpus.lines == [1, 4]


def test_repairs_are_stated_with_their_line(read):
    corpus = read("a S-X\nb O\nc I-X\nd E-Y\ne B-X\n")
    assert mentions(corpus) == [("a", ["X"]), ("c", ["X"]), ("d", ["Y"]), ("e", ["X"])]
    opened, closed = corpus.notes
    assert "line 3" in opened and "(2 in all)" in opened and "starting a mention" in opened
    assert "line 3" in closed and "no closing tag" in closed


def test_a_second_column_of_tags_is_named(read):
    assert "column 3; column 2" in read("a B-X B-Y\nb O O\n").notes[0]


def test_a_token_may_hold_a_space_between_tabs(read):
    assert mentions(read("in\tO\nNew York\tB-LOC\nnow\tO\n")) == [("New York", ["LOC"])]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no tokens"),
        ("Just some prose here.\n", "line 1: no column of entity tags"),
        ("a,O\n,O\n", "line 2: the token is empty"),
        (PLAIN + "stray\n", "line 8: 1 columns"),
        (PLAIN + "x\tPER\n", "line 8: 'PER' is not a tag"),
        ("a|O b\n" * 2, "line 1"),
        (line(text=" ", entities=[[0, 1, "X"]]), "line 1: an entity holds nothing but space"),
        (line(text="a"), 'line 1: no "entities"'),
        (line(tokens=["a"], tags=[3]), "not a number"),
        (line(text="a", entities=[]) + "{", "line 2: not JSON"),
        (line(tokens=["a"], mentions=[{"start": 0, "end": 2}]), "line 1, entity 1"),
        ("document sentence start end types\n", "holds no text"),
    ],
)
def test_faults_name_the_place_and_cause(read, text, message):
    with pytest.raises(FgnerError, match=message):
        read(text)


PIECES = ["a", "1", "O", "B-X", "I-X", "#", "|", ",", '"', " ", "\t", "\n", "\r", "-DOCSTART-"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, "\x00", "\xa0", "a O\n", "b B-X\n"])).map("".join))
def test_any_text_is_read_or_refused(tmp_path_factory, text):
    try:
        corpus = parse_corpus(text, tmp_path_factory.getbasetemp() / "any")
    except FgnerError as error:
        assert "\n" not in str(error)
    else:
        assert all(e.text == d.text[e.start : e.end] for d in corpus.documents for e in d.entities)


@pytest.mark.parametrize(
    ("name", "sentences", "tokens", "entities", "types"),
    [
        ("conll-variants/allennlp-conll2003.txt", 2, 14, 6, 3),
        ("conll-variants/sec-fin3.txt", 303, 13246, 318, 4),
        ("conll-variants/spacy-conll2003.iob", 2, 66, 7, 4),
        ("conll-variants/spacy-sent-per-line.iob", 2, 66, 7, 4),
        ("conll-variants/germeval-train.tsv", 2, 47, 5, 3),
        ("conll-variants/flair-train.conllup", 5, 63, 14, 4),
        ("conll-variants/uner-en-pud.iob2", 1000, 21176, 1075, 3),
        ("conll-variants/ncbi-disease-devel.iobes.tsv", 923, 23969, 787, 1),
        ("multiconer2/en-dev.conll", 871, 13323, 1296, 33),
        ("wikigold-balasuriya/wikigold.conll.txt", 1696, 39007, 3558, 4),
        ("figer/exp.label", 434, 10008, 563, 43),
    ],
)
def test_public_corpora_have_their_known_sizes(
    shared_data, name, sentences, tokens, entities, types
):
    corpus = load_corpus(shared_data / name)
    assert sum(len(tokens_of(d).sentence_ends) for d in corpus.documents) == sentences
    assert sum(len(tokens_of(d).words) for d in corpus.documents) == tokens
    assert len(mentions(corpus)) == entities
    assert len({label for _, labels in mentions(corpus) for label in labels}) == types
