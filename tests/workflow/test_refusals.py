import pytest


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("ontonotes=nowhere", "fgner: nowhere: no such folder; set `ontonotes`"),
        ("training={epoch: 2}", "fgner: config: unknown key `training.epoch`; did you mean"),
    ],
)
def test_a_bad_config_fails_a_dry_run_in_one_line(checkout, setting, message):
    output = checkout.snakemake("--dry-run", "--config", setting, succeeds=False)
    assert output.splitlines()[-1].startswith(message)
    assert "Traceback" not in output


def test_a_malformed_item_stops_the_run_before_any_encoding(checkout):
    (checkout.folder / "items.jsonl").write_text('{"id": "Q1", "label": "a"}\n{"id": \n')
    output = checkout.snakemake("paper", "--config", "wikidata=items.jsonl", succeeds=False)
    assert "fgner: items.jsonl, line 2" in output
    assert not (checkout.folder / "results/sample/work/features").exists()
