import csv

from fgner.evaluation.datasets import Dataset
from fgner.report.build import FILES, REPORT, write_results
from fgner.report.run import Run, System


def rows(folder, table, **wanted):
    with (folder / f"{table}.tsv").open(encoding="utf-8", newline="") as file:
        return [r for r in csv.DictReader(file, delimiter="\t") if wanted.items() <= r.items()]


def test_only_the_report_holds_corpus_text_and_nothing_holds_a_path(results, run):
    texts = {
        path.relative_to(results).as_posix(): path.read_text()
        for path in results.rglob("*")
        if path.is_file()
    }
    assert set(texts) == set(FILES)
    assert [name for name, text in texts.items() if "Dunmar" in text] == [REPORT]
    assert not any(str(run.datasets[0].path.parent) in text for text in texts.values())


def test_table_3_keeps_settings_and_published_figures_apart(results):
    ours, theirs, paper, _ = rows(
        results, "table3_comparison", dataset="wikigold", setting="end_to_end"
    )
    assert (ours["precision"], ours["recall"], ours["strict_f1"]) == ("58.3", "43.8", "25.0")
    assert float(ours["micro_f1_low"]) < float(ours["micro_f1"]) < float(ours["micro_f1_high"])
    assert (theirs["system"], theirs["source"], theirs["micro_f1"]) == ("theirs", "measured", "0.0")
    assert paper["micro_f1"] == "52.8" and paper["source"].startswith("published")


def test_ontonotes_is_scored_with_own_and_with_trimmed_spans(results):
    found = {r["dataset"]: r["micro_f1"] for r in rows(results, "table3_comparison", system="ours")}
    assert (found["ontonotes"], found["ontonotes_trimmed"]) == ("50.0", "100.0")


def test_table_2_files_both_kinds_of_label_under_roots(results):
    fine, _, coarse = rows(results, "table2_by_root", system="ours", root="/location")
    assert (fine["share"], fine["precision"], fine["paper_f1"]) == ("100.0", "70.0", "54.0")
    assert (coarse["token_share"], coarse["token_f1"], coarse["paper_f1"]) == (
        "66.7",
        "66.7",
        "93.0",
    )


def test_cross_validation_tunes_on_the_sweep(results):
    found = rows(results, "cross_validation", system="ours", setting="end_to_end")
    parts = {row["part"]: (row["threshold"], row["micro_f1"]) for row in found}
    assert parts["whole set"] == ("0.1", "50.0")
    assert (parts["fold 4"], parts["spread"]) == (("0.5", "100.0"), ("", "0.0"))


def test_ablations_and_oracles_carry_paired_intervals(results):
    (ablation,) = rows(results, "ablations", kind="ablation")
    assert (ablation["base"], ablation["micro_f1_difference"]) == ("ours", "50.0")
    assert float(ablation["micro_f1_difference_low"]) > 0
    oracles = rows(results, "ablations", kind="oracle")
    assert [row["micro_f1_difference"] for row in oracles] == ["16.7", "50.0"]


def test_every_table_has_the_outside_system_and_names_the_resources(results):
    for table in (
        "table2_by_root",
        "table3_comparison",
        "f1_by_type",
        "cross_validation",
        "ablations",
    ):
        assert rows(results, table, system="theirs")
        assert rows(results, table, system="ours")[0]["wikidata"] == "slice"
        markdown = (results / f"{table}.md").read_text()
        assert "| tiny | slice | w2v |" in markdown and "Only a sample." in markdown


def test_users_text_is_neither_markdown_nor_a_formula(results):
    assert r"| a \| b |" in (results / "README.md").read_text()
    assert rows(results, "ablations", system="at_0.5")[0]["change"] == "'=0.5"


def test_counts_and_other_measurements_are_carried(results):
    (counts,) = rows(results, "table1_datasets")
    assert (counts["mentions"], counts["labels"], counts["paper_labels"]) == ("8", "16", "5943")
    assert [row["value"] for row in rows(results, "other_measurements")] == ["15.3", "1200"]


def test_a_users_own_taxonomy_and_corpus_give_the_same_tables(tmp_path):
    (tmp_path / "music.yaml").write_text("types: [/band, /record, /record/single]")
    (tmp_path / "songs.txt").write_text(
        "Oxbow B-/band\nsang O\nRain B-/record,/record/single\n\n" * 5
    )
    predictions = tmp_path / "fast.songs.given.tsv"
    predictions.write_text("document sentence start end types\nsongs 0 0 1 /band\n")
    run = Run(
        preset="sample",
        taxonomy=tmp_path / "music.yaml",
        datasets=[Dataset(name="songs", path=tmp_path / "songs.txt")],
        systems=[System(name="fast")],
        predictions=[predictions],
    )
    write_results(run, tmp_path)
    recall = {row["root"]: row["recall"] for row in rows(tmp_path, "table2_by_root")}
    assert recall == {"/band": "20.0", "/record": "0.0", "all": "6.7"}
    assert [row["source"] for row in rows(tmp_path, "table3_comparison")] == ["measured"]
