"""results/laptop follows from its predictions, by the code as it stands."""

import json
import tarfile
from pathlib import Path

from fgner.report.build import table_files
from fgner.report.outputs import read_outputs
from fgner.report.provenance import fingerprint
from fgner.report.run import Run
from fgner.report.scoreboard import Scoreboard, score_run

LAPTOP = Path(__file__).parents[2] / "results" / "laptop"


def saved(folder):
    provenance = json.loads((folder / "provenance.json").read_text(encoding="utf-8"))
    run = Run.model_validate(provenance["run"])
    run.predictions = [folder / "predictions" / path for path in run.predictions]
    board = Scoreboard.model_validate_json((folder / "metrics.json").read_text(encoding="utf-8"))
    return run, board, provenance["gold_sha256"]


def located(dataset, data, scratch):
    """The dataset, with its files found among the public corpora."""
    if dataset.split:
        with tarfile.open(data / "ontonotes5" / f"{dataset.split}.tar.xz") as archive:
            archive.extractall(scratch, filter="data")
        return dataset.model_copy(update={"path": scratch})
    files = {"path": dataset.path, "patch": dataset.patch}
    found = {key: next(data.rglob(path.name)) for key, path in files.items() if path}
    return dataset.model_copy(update=found)


def assert_tables_follow(folder, run, board):
    for name, text in table_files(run, board).items():
        assert (folder / name).read_text(encoding="utf-8") == text, name


def test_a_runs_tables_follow_from_its_saved_metrics(results):
    assert_tables_follow(results, *saved(results)[:2])


def test_the_laptop_tables_follow_from_its_metrics():
    assert_tables_follow(LAPTOP, *saved(LAPTOP)[:2])


def test_the_laptop_tables_follow_from_its_predictions(shared_data, tmp_path):
    run, board, hashes = saved(LAPTOP)
    assert set(run.predictions) == set((LAPTOP / "predictions").glob("*.tsv"))
    run.datasets = [
        located(dataset, shared_data, tmp_path) if dataset.name in hashes else dataset
        for dataset in run.datasets
    ]
    outputs = read_outputs(run)
    gold = {key.dataset: output.gold for key, output in outputs.items()}
    assert {name: fingerprint(documents) for name, documents in gold.items()} == hashes
    # Corpus sizes and the other measurements do not come from predictions.
    carried = {"datasets": board.datasets, "measurements": board.measurements}
    assert_tables_follow(LAPTOP, run, score_run(run, outputs).model_copy(update=carried))
