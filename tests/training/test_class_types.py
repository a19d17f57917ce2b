import pytest

from fgner import FgnerError
from fgner.linking.learnt import ClassTypes
from fgner.training.class_types import learn_class_types
from tests.little_wikidata import item, resources


def test_learns_what_the_graph_lacks_and_never_overrules_it(tmp_path):
    more = [item("Q70", "burgh", under="Q2221906")]
    rows = ["freebase_id\twikipedia_title\ttypes"]
    for n in range(10):
        more += [
            item(f"Q60{n}", f"Burgh {n}", None, "Q70", enwiki=f"Burgh {n}"),
            item(f"Q61{n}", f"Band {n}", None, "Q5741069", enwiki=f"Band {n}"),
            item(f"Q62{n}", f"Cager {n}", "tall hoopster from Ohio", "Q5", "Q3665646"),
        ]
        rows += [f"/m/1\tBurgh {n}\tlocation-city,location", f"/m/2\tBand {n}\tperson-musician"]
    kb = resources(tmp_path, more=more).kb
    titles, output = tmp_path / "titles.tsv", tmp_path / "learnt.json"
    titles.write_text("\r\n".join(rows))
    learn_class_types(tmp_path / "items.jsonl", kb, [titles], output)
    learnt = ClassTypes.model_validate_json(output.read_text())
    assert learnt.classes == {"Q70": "/location/city"}
    assert learnt.heads["hoopster"] == ("Q5", "Q3665646")

    titles.write_text("a,b,c\n")
    with pytest.raises(FgnerError, match=r"titles\.tsv, line 1"):
        learn_class_types(tmp_path / "items.jsonl", kb, [titles], output)
