import json

import pytest

import fgner
from fgner.evaluation.linking import evaluate_linking, measure_linking
from fgner.manifest import derive
from tests.little_wikidata import resources


def article(text, links):
    spans = {name: [text.index(name), text.index(name) + len(name)] for name in links}
    labels = [{"span": spans[name], "entity_id": id} for name, id in links.items()]
    return json.dumps({"text": text, "labels": labels}) + "\n"


def test_reports_the_held_out_half_beside_the_baseline(tiny_model, tmp_path):
    tuning = article("Nelson Mandela in Paris", {"Paris": "Q90"})
    held_out = article(
        "Michael Jordan visited San Jose. Jordan flew to Kenya",
        {"Michael Jordan": "Q41421", "San Jose": "Q16553", "Kenya": "Q114"},
    )
    held_out = json.loads(held_out)
    held_out["labels"].append({"span": [33, 39], "entity_id": "Q41421"})
    (tmp_path / "fair.jsonl").write_text(tuning + json.dumps(held_out))
    derive(tiny_model, tmp_path / "model", {"stages": {"context_linker": {}}})
    pipeline = fgner.load(tmp_path / "model", kb=resources(tmp_path).kb)
    measure_linking(pipeline, "tiny", tmp_path / "fair.jsonl", tmp_path / "linking.json")
    figures = json.loads((tmp_path / "linking.json").read_text())["figures"]
    assert (figures["names"], figures["other names"]) == (3, 1)
    assert figures["accuracy"] == figures["other names left unlinked"] == 100
    assert figures["lowest Q-id"] == pytest.approx(200 / 3)


def test_needs_a_knowledge_base(tiny_model):
    with pytest.raises(fgner.FgnerError, match="without a knowledge base"):
        evaluate_linking(fgner.load(tiny_model), [])
