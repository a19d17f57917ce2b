import json

import pytest

from fgner.evaluation.datasets import Dataset
from fgner.evaluation.measurements import write_measurement
from fgner.evaluation.statistics import write_statistics
from fgner.report.build import write_results
from fgner.report.run import Run, System

CITY = "/location,/location/city"
MARKUP = "</script><b>"
# Each sentence is "near Old <name> now", and its gold mention is the city "Old <name>".
OURS = {
    "Avel": f"1 3 {CITY}",
    MARKUP: "0 1 /person",
    "Corvo": f"2 3 {CITY}",
    "Dunmar": "1 3 /person",
    "Esk": "1 3 /location",
    "Farlo": "1 3 /location",
    "Gant": "1 3 /location,/location/country",
    "Holm": f"1 3 {CITY}",
}
REASONS = {
    4: {"candidates": []},
    5: {"candidates": [{"id": "Q7", "label": "Farlo", "types": ["/location/city"]}]},
}


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    """One system with an error of every kind, its sweep and oracles, and an outside system."""
    folder = tmp_path_factory.mktemp("run")
    gold = "".join(f"near O\nOld B-{CITY}\n{name} I-{CITY}\nnow O\n\n" for name in OURS)
    (folder / "exp.label").write_text(gold)
    (folder / "test.txt").write_text("the B-LOC\nAndes I-LOC\nin O\nMay B-DATE\n")
    why = [json.dumps(["exp", 4 * n + 1, 4 * n + 3, reason]) for n, reason in REASONS.items()]
    (folder / "ours.wikigold.end_to_end.jsonl").write_text("\n".join(why))

    def numbered(rows):
        return [f"exp {number} {row}" for number, row in enumerate(rows)]

    predictions = {
        "ours.wikigold.end_to_end": numbered(OURS.values()),
        "ours.wikigold.given": numbered(["1 3 /location"] * 8),
        "ours.wikigold.gold_roots": numbered([f"1 3 {CITY}"] * 8),
        "ours.ontonotes.end_to_end": ["test/1 0 1 2 LOC", "test/1 0 3 4 DATE"],
        "at_0.5.wikigold.end_to_end": numbered([f"1 3 {CITY}"] * 8),
        "theirs.wikigold.end_to_end": [],
    }
    for name, rows in predictions.items():
        (folder / f"{name}.tsv").write_text("\n".join(["document sentence start end types", *rows]))
    wikigold = Dataset(name="wikigold", title="Towns", path=folder / "exp.label")
    write_statistics(wikigold, folder / "counts.json")
    write_measurement(folder / "m.json", "Linking", "ours", "By hand.", {"gain": 15.26, "n": 1200})
    return Run(
        preset="sample",
        notice="Only a sample.",
        datasets=[wikigold, Dataset(name="ontonotes", path=folder, split="test")],
        systems=[
            System(name="ours", threshold=0.1, encoder="tiny", wikidata="slice", vectors="w2v"),
            System(name="theirs", description="a | b"),
            System(name="at_0.5", description="=0.5", base="ours", threshold=0.5),
        ],
        predictions=[folder / f"{name}.tsv" for name in predictions],
        reasons=[folder / "ours.wikigold.end_to_end.jsonl"],
        statistics=[folder / "counts.json"],
        measurements=[folder / "m.json"],
        folds=4,
        config={"ontonotes": str(folder)},
    )


@pytest.fixture(scope="session")
def results(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    write_results(run, folder)
    return folder
