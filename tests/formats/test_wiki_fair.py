import json

import pytest

from fgner import FgnerError
from fgner.formats.wiki_fair import read_wiki_fair

ARTICLE = {
    "id": 7,
    "text": "King Ulf of Ay sold fish in May to Bo",
    "labels": [
        {"span": [35, 37], "entity_id": "<NIL>"},
        {"span": [0, 8], "entity_id": "Q1", "children": [2]},
        {"span": [5, 8], "entity_id": "Q1", "parent": 0},
        {"span": [12, 14], "entity_id": "Q2", "optional": True},
        {"span": [20, 24], "entity_id": "Q3"},
        {"span": [28, 31], "entity_id": "DATETIME"},
    ],
}


def test_reads_the_required_outermost_names(tmp_path):
    path = tmp_path / "fair.jsonl"
    path.write_bytes(f"\ufeff{json.dumps(ARTICLE)}\r\n\r\n".encode())
    (article,) = read_wiki_fair(path)
    assert [(e.text, e.kb_id) for e in article.entities] == [("King Ulf", "Q1"), ("Bo", None)]


@pytest.mark.parametrize("line", ["{", "[]", '{"text": "a"}', json.dumps(ARTICLE | {"text": "a"})])
def test_a_faulty_line_is_named(tmp_path, line):
    path = tmp_path / "fair.jsonl"
    path.write_text(f"{json.dumps(ARTICLE)}\n{line}\n")
    with pytest.raises(FgnerError, match=r"fair\.jsonl, line 2: not a Wiki-Fair article"):
        read_wiki_fair(path)
