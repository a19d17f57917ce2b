import bz2
import gzip

import numpy as np
import pytest

from fgner import FgnerError
from fgner.encoders.word_vectors import WordVectors, convert

ROWS = {"river": [1, 0, 0.5], "ENTITY/River": [9, 9, 9], "café": [0, -2, 1], "Texas": [0, 0, 3]}
BODY = "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in ROWS.items()).encode()
TEXT = b"4 3\n" + BODY
BINARY = b"4 3\n" + b"".join(
    f"{word} ".encode() + np.array(row, np.float32).tobytes() for word, row in ROWS.items()
)


def converted(folder, name, content):
    (folder / name).write_bytes(content)
    convert(folder / name, folder / "vectors")
    return WordVectors(folder / "vectors")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("words.txt", TEXT),
        ("words.txt.bz2", bz2.compress(TEXT)),
        ("glove.txt", BODY),
        ("windows.txt", b"\xef\xbb\xbf" + TEXT.replace(b"\n", b" \r\n") + b"\r\n"),
        ("words.bin", BINARY),
        ("words.bin.gz", gzip.compress(BINARY, mtime=0)),
    ],
)
def test_every_format_gives_the_words_without_the_entities(tmp_path, name, content):
    vectors = converted(tmp_path, name, content)
    found = vectors.of_text("River café, zebra in Texas")
    assert found.tolist() == [ROWS["river"], ROWS["café"], ROWS["Texas"]]
    assert len(np.load(tmp_path / "vectors" / "words.npy")) == 3


def test_text_with_no_known_word_has_no_rows(tmp_path):
    assert converted(tmp_path, "words.txt", TEXT).of_text("river" * 20).shape == (0, 3)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"", "line 1: neither"),
        ("a.txt", b"<html>Not Found</html>", "line 1: neither"),
        ("a.txt", TEXT[:-5], "line 5: 1 numbers, not 3"),
        ("a.txt", b"9 3\n" + BODY, "cut short at 4 of 9"),
        ("a.txt", TEXT.replace(b"-2", b"x"), "not a whole word2vec file"),
        ("a.bin", BINARY[:-4], "not a whole word2vec file"),
        ("a.txt.bz2", bz2.compress(TEXT)[:-9], "not a whole word2vec file"),
    ],
)
def test_a_broken_file_is_refused_and_leaves_nothing(tmp_path, name, content, message):
    with pytest.raises(FgnerError, match=message):
        converted(tmp_path, name, content)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_folder_without_vectors_is_named(tmp_path):
    with pytest.raises(FgnerError, match="convert them again"):
        WordVectors(tmp_path)
