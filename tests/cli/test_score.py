import json

import pytest

from fgner.cli import main

GOLD = "( O\nAna B-/person\nRuiz I-/person\n) O\n\nin O\nLima B-/location,/location/city\n"


@pytest.fixture
def run(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["score", *map(str, arguments)])
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def score(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def score(predicted, *options, gold=GOLD):
        (tmp_path / "gold").write_text(gold)
        (tmp_path / "predicted").write_text(predicted)
        return run("gold", "predicted", *options)

    return score


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def raw(text, *entities):
    spans = [(text.index(name), name, fields) for name, fields in entities]
    return {"text": text, "entities": [{"start": s, "end": s + len(n), **f} for s, n, f in spans]}


ANA, LIMA = ("Ana Ruiz", {"types": ["/person"]}), ("Lima", {"types": ["/location"]})
SAME_PREDICTIONS = {
    "columns": GOLD.replace(",/location/city", ""),
    "respelled": GOLD.replace(",/location/city", "").replace("(", "-LRB-"),
    "table": "document sentence start end types\nexp 0 1 3 /person\nexp 1 1 2 /location\n",
    "raw text": lines(raw("(Ana Ruiz)\r\nin  Lima", ANA, LIMA)),
    "raw and respelled": lines(raw("-LRB- Ana Ruiz -RRB-", ANA), raw("in Lima", LIMA)),
}


@pytest.mark.parametrize("kind", SAME_PREDICTIONS)
def test_every_kind_of_predictions_scores_alike(score, kind):
    code, out, err = score(SAME_PREDICTIONS[kind], "--json")
    result = json.loads(out)
    assert code == 0
    assert [result[m]["f1"] for m in ("span", "strict", "micro")] == [100, 50, pytest.approx(80)]
    assert result["by_type"]["/location/city"]["recall"] == 0
    assert ("'-LRB-' stands for the gold's '('" in err) == ("respelled" in kind)


def test_a_span_that_cuts_a_word_is_wrong(score):
    cut = lines(raw("(Ana Ruiz) in Lima", ("Ana Rui", ANA[1])))
    for gold in (GOLD, lines(raw("(Ana Ruiz) in Lima", ANA))):
        assert json.loads(score(cut, "--json", gold=gold)[1])["span"]["f1"] == 0


@pytest.mark.parametrize(
    ("predicted", "parts"),
    [
        (GOLD.replace("in O\n", ""), ["has 5 tokens", "token 1 of sentence 2", "'in'", "line 6"]),
        (GOLD.split("\n\n")[0], ["4 tokens in 1 sentences", "the end of the file"]),
        (GOLD + "\nmore O\n", ["7 tokens in 3 sentences", "sentence 3", "line 9"]),
        ("\n\n".join(GOLD.strip().split("\n\n")[::-1]), ["token 1 of sentence 1"]),
        (lines(raw("Something else")), ["has 2 tokens"]),
    ],
)
def test_files_that_do_not_line_up_are_refused_in_one_line(score, predicted, parts):
    code, out, err = score(predicted)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert [part for part in ["gold has 6 tokens in 2 sentences", *parts] if part not in err] == []


def test_labels_outside_the_taxonomy_are_named(score, tmp_path):
    predicted = GOLD.replace("/person", "/persn")
    assert score(predicted)[2].strip().endswith("scored as written: /persn")
    (tmp_path / "own.yaml").write_text("types: [/person, /persn, /location, /location/city]")
    assert score(predicted, "--taxonomy", "own.yaml")[2] == ""


def test_tagged_text_is_scored_by_its_coarse_types_against_ontonotes_labels(score):
    predicted = lines(raw("the Andes", ("Andes", {"coarse": "LOC", "types": ["/location"]})))
    for options, f1 in [([], 0), (["--trim"], 100)]:
        _, out, _ = score(predicted, "--json", *options, gold="the B-LOC\nAndes I-LOC\n")
        assert json.loads(out)["micro"]["f1"] == f1


def test_two_systems_are_compared_and_reported(score, tmp_path):
    _, out, _ = score(SAME_PREDICTIONS["table"], "--compare", "gold", "--report", "r.html")
    assert "/location/city" in out and "95% interval" in out
    paired = out.split("Paired bootstrap test")[1].splitlines()
    assert ["micro", "80.0", "100.0", "-20.0"] in [line.split()[:4] for line in paired]
    assert "Paired test" in (tmp_path / "r.html").read_text()


def test_the_report_never_replaces_an_input(score, tmp_path):
    assert score(GOLD, "--report", "gold")[0] == 1
    assert (tmp_path / "gold").read_text() == GOLD


@pytest.mark.parametrize(
    ("name", "mentions", "known"),
    [
        ("2012-goldspans", 562, [52.3, 71.2, 69.6]),
        ("2014-end2end", 550, [46.2, 62.3, 59.3]),
        ("2016-goldspans", 563, [51.3, 72.2, 69.9]),
    ],
)
def test_the_figer_systems_known_scores(run, shared_data, name, mentions, known):
    folder = shared_data / "figer"
    result = json.loads(run(folder / "exp.label", folder / f"outputs/exp.{name}.out", "--json")[1])
    assert result["mentions"] == {"gold": 563, "predicted": mentions}
    assert [round(result[m]["f1"], 1) for m in ("strict", "loose_macro", "micro")] == known


def test_the_other_wikigold_is_recognised(run, shared_data):
    other = shared_data / "wikigold-balasuriya/wikigold.conll.txt"
    code, _, err = run(other, shared_data / "figer/outputs/exp.2014-end2end.out")
    assert code == 1 and "Balasuriya" in err
