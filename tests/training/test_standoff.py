import re
from pathlib import Path

import pytest

from fgner.document import from_sentences
from fgner.errors import FgnerError
from fgner.taxonomy import load_taxonomy
from fgner.training.standoff import read_standoff, sentence_key

RELABELLED = Path(__file__).parents[2] / "workflow" / "relabelled"
FLIGHT, RAIN = ["Air", "Malta", "flies", "to", "Oslo"], ["It", "rained"]
CORPUS = [from_sentences([RAIN, FLIGHT, ["Nobody", "labelled", "this"]])]


def labels(tmp_path, *lines):
    path = tmp_path / "labels.tsv"
    path.write_text("\n".join(lines))
    return path


def test_labels_find_their_sentences(tmp_path):
    path = labels(tmp_path, f"{sentence_key(FLIGHT)}\t0 2 airline\t4 5 city", sentence_key(RAIN))
    flight, rain = read_standoff(path, CORPUS)
    assert [(e.text, e.types) for e in flight.entities] == [
        ("Air Malta", ["/organization/airline"]),
        ("Oslo", ["/location/city"]),
    ]
    assert (rain.text, rain.entities) == ("It rained", [])


def test_a_few_missing_sentences_are_counted(tmp_path, capsys):
    path = labels(tmp_path, sentence_key(FLIGHT), sentence_key(RAIN), sentence_key(["Gone"]))
    assert len(read_standoff(path, CORPUS)) == 2
    assert "hold 2 of its 3 sentences" in " ".join(capsys.readouterr().err.split())


def test_another_corpus_is_refused(tmp_path):
    with pytest.raises(FgnerError, match="hold 0 of its 1 sentences"):
        read_standoff(labels(tmp_path, sentence_key(["Gone"])), CORPUS)


@pytest.mark.parametrize(
    ("mention", "cause"),
    [("4 5 town", "town ends no"), ("4 city", "expected a key"), ("4 6 city", "a mention is not")],
)
def test_a_faulty_mention_is_named_with_its_line(tmp_path, mention, cause):
    path = labels(tmp_path, sentence_key(RAIN), "", f"{sentence_key(FLIGHT)}\t{mention}\t")
    with pytest.raises(FgnerError, match=f"line 3: {cause}"):
        read_standoff(path, CORPUS)


def test_the_labels_hold_no_text_and_tuning_is_kept_apart():
    names = "|".join(path.rpartition("/")[2] for path in load_taxonomy().types)
    line = re.compile(rf"([0-9a-f]{{12}})(?:\t\d+ \d+ (?:{names}))*")
    training, tuning = (
        {line.fullmatch(text)[1] for text in (RELABELLED / name).read_text().splitlines()}
        for name in ("training.tsv", "tuning.tsv")
    )
    assert training.isdisjoint(tuning)
