import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fgner import Document, Entity, FgnerError
from fgner.formats.jsonl import parse_document, parse_record, read_documents, to_line, to_record


def parsed(line):
    return parse_document(parse_record(line, "here"), "here", read_entities=True)


def test_other_keys_come_back_under_meta():
    document = parsed('{"text": "a", "meta": {"x": 1}, "n": 123456789012345678901, "y": NaN}')
    assert document.meta == {"x": 1, "n": 123456789012345678901, "y": None}
    assert parsed('{"text": "a", "meta": {"x": 1}, "x": 2}').meta == {"meta": {"x": 1}, "x": 2}


@pytest.mark.parametrize("span", [{"start": 3, "end": 11}, {"token_start": 1, "token_end": 3}])
def test_a_split_sentence_gains_text_and_token_offsets(span):
    record = to_record(parsed(json.dumps({"tokens": ["in", "San", "Jose"], "entities": [span]})))
    (entity,) = record["entities"]
    assert (record["text"], record["meta"]) == ("in San Jose", {})
    assert (entity["text"], entity["token_start"], entity["token_end"]) == ("San Jose", 1, 3)
    assert to_record(parsed(json.dumps(record))) == record


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters() | st.sampled_from("\u2028\x85\ud83d\\"), min_size=1))
def test_any_text_survives_as_one_line_of_utf8(text):
    entity = Entity(0, 1, text[0], "GPE", ["/a"], 0.5, "Q1")
    document = Document(text, [entity], id=3, meta={"k": [text]})
    (line,) = to_line(document).encode().decode().splitlines()
    assert parsed(line) == document


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "a"', "not JSON"),
        ("[" * 5000, "not JSON"),
        ('["a"]', "not a JSON object"),
        ('{"body": "a"}', "it has 'body'"),
        ('{"text": 5}', "must be a string"),
        ('{"tokens": ["a", ""]}', "list of strings"),
        ('{"text": "a", "id": []}', '"id" must be'),
        ('{"text": "a", "entities": [[0, 1]]}', "entity 1: must be an object"),
        ('{"text": "a", "entities": [{"start": "0", "end": 1}]}', "whole numbers"),
        ('{"text": "a", "entities": [{"start": 0, "end": 2}]}', "0 to 2 is no span"),
        ('{"text": "ab", "entities": [{"start": 0, "end": 1, "text": "b"}]}', "give 'a', not 'b'"),
        ('{"text": "a", "entities": [{"start": 0, "end": 1, "types": "/a"}]}', "must be a list"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_names_its_line(tmp_path, line, message):
    path = tmp_path / "a.jsonl"
    path.write_text(f'{{"text": "fine"}}\r\n\r\n{line}\r\n')
    with pytest.raises(FgnerError, match=f"a.jsonl, line 3.*{message}"):
        read_documents(path)
