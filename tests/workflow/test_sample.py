import os
import zipfile

import fgner
from fgner.report.build import FILES

TRAINING = {"tiny_encoder", "encode", "train", "tag_ontonotes", "find_mentions"}


def micro_f1(rows, dataset="wikigold"):
    headline = [row for row in rows if (row["dataset"], row["setting"]) == (dataset, "end_to_end")]
    return {row["system"]: float(row["micro_f1"]) for row in headline}


def test_it_writes_every_result_and_says_what_they_are_worth(sample):
    assert [name for name in FILES if not (sample.folder / "first" / name).is_file()] == []
    ending = sample.output[-600:]
    assert "plumbing works" in ending and "results/laptop/" in ending


def test_the_tagger_learns_and_fine_types_beat_coarse_ones(sample):
    rows = sample.table("first/table3_comparison")
    scores = micro_f1(rows)
    assert micro_f1(rows, "ontonotes")["paper"] > 60
    assert scores["paper"] > scores["coarse_only"] + 10
    assert {"fast", "trained_on_wikigold"} < set(scores)


def test_predictions_hold_offsets_and_links_but_no_text(sample):
    first, *_ = sample.table("first/predictions/paper.wikigold.given")
    assert list(first) == ["document", "sentence", "start", "end", "types", "kb_id", "score"]
    assert list(first.values())[:6] == ["exp", "0", "0", "3", "/person,/person/athlete", "Q41421"]


def test_the_model_folder_can_be_used(sample):
    document = fgner.load(sample.folder / "first/models/paper")("Nora Velde visited Oslo.")
    assert [entity.types for entity in document.entities] == [["/person"], ["/location"]]


def test_ablations_of_kept_mentions_agree_with_a_loaded_model(sample):
    for setting in ("end_to_end", "given"):
        replayed, loaded = (
            sample.table(f"first/predictions/{system}.wikigold.{setting}")
            for system in ("no_kb", "coarse_only")
        )
        assert replayed == loaded != []
    scores = micro_f1(sample.table("first/ablations"))
    assert scores["no_aliases"] < scores["paper"]


def test_an_outside_system_is_a_row_of_every_table(sample):
    assert 0 < micro_f1(sample.table("first/table3_comparison"))["mine"] < 50
    for name in ("table2_by_root", "f1_by_type", "cross_validation", "ablations"):
        assert "mine" in {row["system"] for row in sample.table(f"first/{name}")}, name


def test_only_training_imports_tensorflow(sample):
    assert sample.tensorflow_users == ["train"]


def test_snakemakes_report_holds_ours(sample):
    sample.snakemake("--report", "report.zip")
    with zipfile.ZipFile(sample.folder / "report.zip") as archive:
        pages = [archive.read(name) for name in archive.namelist() if name.endswith(".html")]
    assert (sample.folder / "results/sample/work/report.html").read_bytes() in pages


def test_an_edit_of_the_typer_redoes_typing_but_not_training(sample):
    assert sample.pending("all") == set()
    typer = sample.folder / "fgner/typers/similarity.py"
    source, before = typer.read_text(), typer.stat()
    typer.write_text(source + "# edited\n")
    try:
        pending = sample.pending("all")
    finally:
        typer.write_text(source)
        os.utime(typer, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert {"predict", "ablate", "tables"} <= pending
    assert pending.isdisjoint(TRAINING)


def test_a_new_threshold_redoes_typing_but_not_training(sample):
    pending = sample.pending("all", "--config", "threshold=0.99")
    assert {"predict", "ablate", "tables"} <= pending
    assert pending.isdisjoint(TRAINING)
    sample.snakemake("paper", "--config", "threshold=0.99")
    old, new = (
        sum(
            row["types"].count(",")
            for row in sample.table(f"{run}/predictions/paper.wikigold.given")
        )
        for run in ("first", "results/sample")
    )
    assert new < old


def test_a_cluster_gives_the_same_predictions(sample):
    ablations = {row["system"] for row in sample.table("first/ablations")} - {"paper"}
    sample.snakemake(
        "all",
        "--profile=workflow/profiles/cluster-generic",
        "--seconds-between-status-checks=1",
        "--config",
        "results=cluster",
        "workdir=results/sample/work",
        "sweep=[]",
        f"skip=[{','.join(name for name in ablations if 'threshold' not in name)}]",
    )
    for name in ("paper.wikigold.end_to_end", "paper.ontonotes.end_to_end"):
        assert sample.table(f"cluster/predictions/{name}") == sample.table(
            f"first/predictions/{name}"
        )
    assert "paper" in micro_f1(sample.table("cluster/table3_comparison"))
