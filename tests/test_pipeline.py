import json
import shutil

import pytest

import fgner
from fgner import Document, Entity, FgnerError
from fgner.manifest import derive
from fgner.pipeline import MAX_CHARACTERS


@pytest.fixture(scope="module")
def tag(tiny_model):
    return fgner.load(tiny_model)


def summary(document):
    return [(e.text, e.coarse, e.types) for e in document.entities]


def test_tags_raw_text_and_leaves_out_the_article(tag):
    assert summary(tag("Marie Curie visited the United States on Monday.")) == [
        ("Marie Curie", "PERSON", ["/person"]),
        ("United States", "GPE", ["/location"]),
        ("Monday", "DATE", []),
    ]


@pytest.mark.parametrize("text", ["", " \n\t", "\u200b"])
def test_an_empty_text_has_no_entities(tag, text):
    assert tag(text).entities == []


def test_nothing_is_cut_off_a_long_line(tag):
    text = "Marie Curie visited Paris on Monday. " * 1500
    entities = tag(text).entities
    assert len(entities) == 4500
    assert all(text[e.start : e.end] == e.text for e in entities)


def test_given_mentions_keep_their_offsets_and_order_and_leak_no_label(tag):
    text = "Ada Lovelace visited Kenya"
    given = [Entity(21, 25, "Keny", "ORG", ["/organization"], kb_id="Q1"), Entity(0, 12, "")]
    result = tag(Document(text, given), given_mentions=True)
    assert summary(result) == [
        ("Keny", "GPE", ["/location"]),
        ("Ada Lovelace", "PERSON", ["/person"]),
    ]
    assert result.entities[0].kb_id is None
    assert given[0].coarse == "ORG"


@pytest.mark.parametrize("span", [(3, 4), (5, 5), (10, 99), (-1, 2)])
def test_a_given_mention_must_hold_a_word(tag, span):
    with pytest.raises(FgnerError, match="holds no word"):
        tag(Document("Ada Lovelace", [Entity(*span, "")]), given_mentions=True)


def test_pipe_is_lazy_and_ordered(tag):
    def texts():
        yield "Jordan in Paris"
        raise AssertionError("read too far")

    assert next(tag.pipe(texts())).text == "Jordan in Paris"
    with pytest.raises(FgnerError, match="many texts"):
        tag.pipe("Jordan in Paris")


def test_an_oversized_text_is_refused(tag):
    with pytest.raises(FgnerError, match="over the limit"):
        tag("a" * (MAX_CHARACTERS + 1))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"stages": {"oracle": {}}}, "unknown stage 'oracle'"),
        ({"stages": {"root": {"depth": 2}}}, "stage root .* 'depth'"),
        ({"encoder": {"name": "bert"}}, "unknown encoder 'bert'"),
    ],
)
def test_a_faulty_model_is_named(tiny_model, tmp_path, changes, message):
    derive(tiny_model, tmp_path / "model", changes)
    with pytest.raises(FgnerError, match=message):
        fgner.load(tmp_path / "model")


def test_a_missing_newer_or_damaged_model_is_named(tiny_model, tmp_path):
    with pytest.raises(FgnerError, match=r"no model\.json"):
        fgner.load(tmp_path)
    folder = shutil.copytree(tiny_model, tmp_path / "model")
    (folder / "tagger.onnx").write_bytes(b"cut short")
    with pytest.raises(FgnerError, match="not an ONNX network"):
        fgner.load(folder)
    (folder / "model.json").write_text(json.dumps({"format_version": 2}))
    with pytest.raises(FgnerError, match=r"format version 2.*upgrade"):
        fgner.load(folder)


def test_worker_processes_give_the_same_documents_in_order(tiny_model, tag):
    texts = [f"Marie Curie flew to {place} on Monday. " * 90 for place in ["Paris", "Kenya"] * 60]
    assert list(fgner.load(tiny_model, threads=2).pipe(texts)) == list(tag.pipe(texts))


def test_a_notebook_shows_the_entities_and_escapes_the_text(tag):
    html = tag("Jordan in Paris\n\n<script>")._repr_html_()
    assert "/person" in html
    assert "<script>" not in html
