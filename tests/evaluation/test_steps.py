"""The steps that the workflow calls, each from files to a file."""

import json

import pytest

import fgner
from fgner.errors import FgnerError
from fgner.evaluation.baseline import cross_validated_typer
from fgner.evaluation.datasets import Dataset
from fgner.evaluation.measurements import measure_case_loss, measure_new_taxonomy
from fgner.evaluation.outside import export_sentences, import_predictions
from fgner.evaluation.predict import predict_to_file
from fgner.kb.build import build_cache
from fgner.manifest import derive
from fgner.report.build import REPORT, write_results
from fgner.report.run import Run, System
from fgner.taxonomy import load_taxonomy

GOLD = (
    "Ada B-/person\nLovelace I-/person\nvisited O\nParis B-/organization\n\n"
    "Jordan B-/person\nin O\nthe O\nUnited B-/location\nStates I-/location\n"
)


@pytest.fixture(scope="module")
def pipeline(tiny_model):
    return fgner.load(tiny_model, threads=1)


def corpus(tmp_path, text=GOLD, name="exp.label", **fields):
    (tmp_path / name).write_text(text)
    return Dataset(name="test", path=tmp_path / name, **fields)


def rows(path):
    return [" ".join(line.split("\t")[:5]) for line in path.read_text().splitlines()[1:]]


@pytest.mark.parametrize(
    ("setting", "paris"),
    [("end_to_end", "/location"), ("given", "/location"), ("gold_roots", "/organization")],
)
def test_only_the_oracle_sees_gold_labels(pipeline, tmp_path, setting, paris):
    predict_to_file(pipeline, corpus(tmp_path), setting, tmp_path / "p", tmp_path / "why")
    expected = [
        "exp 0 0 2 /person",
        f"exp 0 3 4 {paris}",
        "exp 1 0 1 /person",
        "exp 1 3 5 /location",
    ]
    assert rows(tmp_path / "p") == expected
    assert "tagged PERSON" in (tmp_path / "why").read_text()


def test_a_real_model_is_reported_with_its_links_and_training(tiny_model, tmp_path):
    city = load_taxonomy().types["/location/city"].wikidata[0]
    items = [{"id": "Q8", "label": "Paris"}, {"id": "Q90", "label": "Paris", "instance_of": [city]}]
    (tmp_path / "items.jsonl").write_text("\n".join(map(json.dumps, items)))
    build_cache(tmp_path / "items.jsonl", tmp_path / "kb")
    derive(tiny_model, tmp_path / "model", {"stages": {"lowest_qid": {"neckar": False}}})
    sentence = "Jordan O\nin O\n{} B-/location,/location/city\n\n"
    dataset = corpus(tmp_path, sentence.format("Paris") + sentence.format("Kenya"))
    files = tmp_path / "ours.test.given.tsv", tmp_path / "ours.test.given.jsonl"
    predict_to_file(fgner.load(tmp_path / "model", kb=tmp_path / "kb"), dataset, "given", *files)
    described = {"datasets": [dataset], "systems": [System(name="ours", model=tmp_path / "model")]}
    run = Run(preset="p", predictions=files[:1], reasons=files[1:], folds=2, **described)
    write_results(run, tmp_path)
    assert '"no candidate":1,"wrong link":1' in (tmp_path / REPORT).read_text()
    assert len(json.loads((tmp_path / "metrics.json").read_text())["training"]["ours"]) == 5
    assert "| ours | tiny |" in (tmp_path / "README.md").read_text()


def test_ontonotes_is_predicted_with_the_taggers_own_spans_and_labels(pipeline, tmp_path):
    (tmp_path / "test.txt").write_text("Jordan O\nin O\nthe O\nUnited O\nStates O\n")
    dataset = Dataset(name="ontonotes", path=tmp_path, split="test")
    predict_to_file(pipeline, dataset, "end_to_end", tmp_path / "p")
    assert rows(tmp_path / "p") == ["test/1 0 0 1 PERSON", "test/1 0 2 5 GPE"]


def test_a_raw_text_corpus_keeps_mentions_that_cut_a_word(pipeline, tmp_path):
    record = {"text": "Parisians came. Go.", "entities": [[0, 5, "/location"], [10, 18, "/event"]]}
    predict_to_file(pipeline, corpus(tmp_path, json.dumps(record)), "gold_roots", tmp_path / "p")
    assert rows(tmp_path / "p") == ["1 0 0 1 /location", "1 0 2 5 /event"]


@pytest.mark.parametrize(
    ("name", "message"), [("wikigold.txt", "Balasuriya"), ("own.txt", "none of its labels")]
)
def test_a_corpus_of_other_labels_is_refused(pipeline, tmp_path, name, message):
    with pytest.raises(FgnerError, match=message):
        predict_to_file(pipeline, corpus(tmp_path, "Ada I-PER\n", name), "given", tmp_path / "p")


def test_case_loss_and_a_new_taxonomy_are_measured(pipeline, tiny_model, tmp_path):
    measure_case_loss(pipeline, "tiny", corpus(tmp_path), tmp_path / "m")
    figures = json.loads((tmp_path / "m").read_text())["figures"]
    assert figures["as written"] == 75
    assert figures["loss in lower case"] == 75 - figures["lower case"]
    (tmp_path / "t.yaml").write_text("types: {/person: {refines: PERSON}, /organization: {}}")
    narrow = fgner.load(tiny_model, taxonomy=tmp_path / "t.yaml", threads=1)
    measure_new_taxonomy(narrow, "tiny", corpus(tmp_path), tmp_path / "m")
    figures = json.loads((tmp_path / "m").read_text())["figures"]
    assert figures == {"accuracy": pytest.approx(200 / 3), "types": 2, "mentions": 3}


def test_an_outside_tagger_gets_no_labels_and_is_trimmed_and_typed_as_ours_is(tmp_path):
    dataset = corpus(tmp_path)
    export_sentences(dataset, tmp_path / "out.jsonl")
    first, second = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert (second["id"], second["tokens"][0], second["entities"]) == ("exp:1", "Jordan", [])
    first["entities"] = [{"token_start": 2, "token_end": 3, "coarse": "CARDINAL"}]
    second["entities"] = [{"token_start": 2, "token_end": 5, "label": "GPE"}]
    (tmp_path / "theirs").write_text(f"{json.dumps(first)}\n{json.dumps(second)}")
    import_predictions(tmp_path / "theirs", dataset, tmp_path / "p", coarse_only=True)
    assert rows(tmp_path / "p") == ["exp 1 3 5 /location"]


def test_the_baseline_never_learns_from_the_fold_that_it_types(tmp_path):
    shared = "in O\nLima B-/l\n\nAna B-/p,/p/a\nsaid O\n\n"
    dataset = corpus(tmp_path, f"{shared}Zed B-/first\n\n{shared}Zed B-/second\n")
    cross_validated_typer(dataset, tmp_path / "p", folds=2)
    types = [row.split()[-1] for row in rows(tmp_path / "p")]
    assert types == ["/l", "/p,/p/a", "/second", "/l", "/p,/p/a", "/first"]
    (tmp_path / "spans").write_text("document sentence start end types\nexp 3 1 2 /x\n")
    cross_validated_typer(dataset, tmp_path / "p", spans=tmp_path / "spans", folds=2)
    assert rows(tmp_path / "p") == ["exp 3 1 2 /l"]


def test_wfb_is_patched_split_and_made_comparable(tmp_path):
    def sentence(article, *labels):
        mentions = [{"start": i, "end": i + 1, "labels": own} for i, own in enumerate(labels)]
        return json.dumps({"fileid": article, "tokens": list("abc"), "mentions": mentions}) + "\n"

    text = sentence("2", ["/art", "/art/play"], ["/religion"], ["/toy"]) + sentence("7", ["/god"])
    (tmp_path / "patch").write_text("# A comment.\n/art/play,/art /play\n")

    def part(name):
        return corpus(tmp_path, text, patch=tmp_path / "patch", part=name)

    (tuning,), (held_out,) = part("tuning").read().documents, part("held_out").read().documents
    assert [e.types for e in tuning.entities] == [["/play"], ["/religion/religion"]]
    (tmp_path / "p").write_text("document sentence start end types\n2 0 0 1 /god\n2 0 1 2 /time")
    assert part("held_out").read_predictions(tmp_path / "p", [held_out]) == [held_out]
