from dataclasses import replace

import pytest

from fgner.document import entity_at, from_sentences
from fgner.errors import FgnerError
from fgner.formats.predictions import read_predictions, write_predictions

HEADER = "document\tsentence\tstart\tend\ttypes\tkb_id\tscore\n"
GOLD = [from_sentences([["Hi"], ["in", "San", "Jose"]], "a"), from_sentences([["Bye"]], "b")]
CITY = entity_at(GOLD[0], 2, 4, types=["/l", "/l/c"], kb_id="Q1", score=0.5)
WRITTEN = HEADER + "a\t1\t1\t3\t/l,/l/c\tQ1\t0.5000\n"


def test_offsets_count_within_sentences_and_untyped_entities_are_left_out(tmp_path):
    document = replace(GOLD[0], entities=[entity_at(GOLD[0], 0, 1), CITY])
    write_predictions(tmp_path / "p.tsv", [document, GOLD[1]])
    assert (tmp_path / "p.tsv").read_text() == WRITTEN


@pytest.mark.parametrize(
    "text",
    [
        WRITTEN,
        'Score,KB Id,types,end,start,sentence,document\n0.5,Q1,"/l,/l/c",3.0,1.0,1.0,a\n',
        "\ufeff" + WRITTEN.replace("\n", "\r\n") + "\t\t\r\n",
        "My run\n\nDocument;Sentence;Start;End;Types;KB_ID;Score\na;1;1;3;/l,/l/c;Q1;0,5\n",
    ],
)
def test_files_are_read_as_they_get_saved(tmp_path, text):
    (tmp_path / "p.tsv").write_bytes(text.encode())
    assert [d.entities for d in read_predictions(tmp_path / "p.tsv", GOLD)] == [[CITY], []]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("c\t0\t0\t1\t/l", "no document 'c'"),
        ("a\t2\t0\t1\t/l", "sentence 2, but the gold document has 2"),
        ("a\t0\t0\t2\t/l", "tokens 0 to 2, but sentence 0 of the gold has 1"),
        ("a\t0\tx\t1\t/l", "sentence, start and end must be whole numbers"),
        ("a\t0", "2 columns"),
    ],
)
def test_rows_that_do_not_fit_the_gold_are_refused(tmp_path, row, message):
    (tmp_path / "p.tsv").write_text(HEADER + row)
    with pytest.raises(FgnerError, match=f"line 2: {message}"):
        read_predictions(tmp_path / "p.tsv", GOLD)
