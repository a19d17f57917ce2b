import bz2
import gzip
import json
import lzma

import pytest

from fgner.errors import FgnerError
from fgner.kb import Item, KnowledgeBase, lines
from fgner.kb.build import add_items, build_cache


def statement(target, rank="normal"):
    snak = {"snaktype": "somevalue"}
    if target:
        snak = {"snaktype": "value", "datavalue": {"value": {"id": target}}}
    return {"mainsnak": snak, "rank": rank}


def entity(id, label=None, sitelinks=0, **fields):
    return {
        "type": "item",
        "id": id,
        "labels": {"en": {"language": "en", "value": label}} if label else [],
        "aliases": [],
        "descriptions": [],
        "claims": [],
        "sitelinks": {f"wiki{number}": {"title": "T"} for number in range(sitelinks)} or [],
    } | fields


def as_dump(entities):
    return ("[\n" + ",\n".join(map(json.dumps, entities)) + "\n]\n").encode()


@pytest.fixture
def write_dump(tmp_path):
    def write(entities, compress=bytes):
        path = tmp_path / "dump.json"
        path.write_bytes(compress(as_dump(entities)))
        return path

    return write


MANY = [entity(f"Q{number}", f"Thing {number}") for number in range(1, 400)]


@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress, lzma.compress])
def test_a_dump_entity_becomes_an_item(write_dump, open_built, compress):
    ada = entity(
        "Q1",
        labels={"mul": {"value": "Ada King"}, "en": {"value": "Ada"}, "de": {"value": "Gräfin"}},
        aliases={"mul": [{"value": "A. K."}], "en": [{"value": "Countess"}]},
        descriptions={"en": {"value": "mathematician"}},
        claims={
            "P31": [statement("Q5"), statement("Q6", "deprecated"), statement(None)],
            "P106": [statement("Q7"), statement("Q8", "preferred")],
            "P279": [statement("Q9"), statement(None, "preferred")],
        },
    )
    ada["sitelinks"] = {"enwiki": {"title": "Ada L"}, "dewiki": {"title": "Ada"}}
    kb = open_built(write_dump([ada, entity("Q2", labels={"mul": {"value": "Bo"}})], compress))
    aliases = ("A. K.", "Ada King", "Countess")
    assert kb.item("Q1") == Item(
        "Q1", "Ada", aliases, "mathematician", ("Q5",), ("Q8",), (), 2, "Ada L"
    )
    assert kb.item("Q2").label == "Bo"


def test_what_is_no_entity_is_left_out_and_counted(write_dump, tmp_path):
    entities = [
        entity("Q1", "Paris"),
        entity("Q1", "Paris again"),
        entity("Q2", "Paris", claims={"P31": [statement("Q4167410")]}),
        entity("Q3"),
        entity("Q4", "Paris", claims={"P31": [statement("Q4167410"), statement("Q515")]}),
        entity("P31", "Paris", type="property"),
    ]
    summary = build_cache(write_dump(entities), tmp_path / "kb.sqlite")
    assert summary.dropped == {"Wikimedia pages": 1, "with no English name": 1, "repeats": 1}
    kb = KnowledgeBase.open(tmp_path / "kb.sqlite")
    assert [match.item.id for match in kb.lookup("Paris")] == ["Q1", "Q4"]
    assert kb.lookup("Paris again") == []


def test_min_sitelinks_keeps_the_notable_and_every_class(write_dump, open_built):
    entities = [
        entity("Q1", "Famous", sitelinks=3),
        entity("Q2", "Obscure", sitelinks=2),
        entity("Q3", "hamlet", claims={"P279": [statement("Q4")]}),
    ]
    kb = open_built(write_dump(entities), min_sitelinks=3)
    assert [bool(kb.lookup(name)) for name in ("Famous", "Obscure", "hamlet")] == [1, 0, 0]
    assert "Q4" in kb.ancestors("Q3")
    assert kb.source == "dump.json (2 items with 3 or more sitelinks)"


def test_workers_build_the_same_cache_and_report_the_same_line(write_dump, tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "BLOCK_BYTES", 2000)
    source = write_dump(MANY)
    for workers in (1, 2):
        assert build_cache(source, tmp_path / f"{workers}.sqlite", workers).items == len(MANY)
    assert (tmp_path / "1.sqlite").read_bytes() == (tmp_path / "2.sqlite").read_bytes()
    source.write_bytes(source.read_bytes().replace(b'"Q300"', b"Q300"))
    with pytest.raises(FgnerError, match="line 301: not valid JSON"):
        build_cache(source, tmp_path / "kb.sqlite", workers=2)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(as_dump(MANY))[:-200], "cut short"),
        (bz2.compress(as_dump(MANY))[:-200], "cut short"),
        (as_dump(MANY)[:-3], "cut short"),
        (as_dump(MANY)[:-50], "line 400: .*cut short"),
        (b"BZh9 is how this begins", "damaged"),
        (as_dump([entity("P31", "instance of")]), "no usable item"),
        (b"", "no usable item"),
        (b'{"id": "Q1", "labels": {"en": "A"}}', "line 1: has `labels`"),
        (b'\n{"id": "Q1", "alias": ["A"]}', "line 2: unknown key 'alias'"),
        (b'{"id": "Q1", "aliases": "A"}', "`aliases` must be a list"),
        (b'{"label": "A"}', "`id` must be a string"),
        (b'{"id": "a", "label": "A"}\n{"id": "a"}', "line 2: the id 'a' is used twice"),
        (b'{"id": "a"}\n{"id": "b", "label": "\xe9"}', "line 2: not UTF-8"),
        (b'[{"id": "a", "label": "A"}]', "line 1: not a JSON object"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_source_is_named_and_leaves_the_old_cache(tmp_path, content, cause):
    source, output = tmp_path / "source", tmp_path / "kb.sqlite"
    source.write_bytes(content)
    output.write_text("old")
    with pytest.raises(FgnerError, match=cause) as caught:
        build_cache(source, output)
    assert str(caught.value).startswith(str(source))
    assert output.read_text() == "old"
    assert sorted(tmp_path.iterdir()) == [output, source]


def test_an_endless_line_is_refused(tmp_path, write_items, monkeypatch):
    monkeypatch.setattr(lines, "BLOCK_BYTES", 100)
    monkeypatch.setattr(lines, "MAX_LINE_BYTES", 100)
    with pytest.raises(FgnerError, match="line 2: longer than"):
        build_cache(write_items([{"id": "a"}, {"id": "b" * 300}]), tmp_path / "kb.sqlite")


def test_counts_as_pandas_writes_them(write_items, open_built):
    kb = open_built(write_items([{"id": "a", "label": "A", "aliases": None, "sitelinks": 3.0}]))
    assert kb.item("a") == Item("a", "A", sitelinks=3)


def test_a_file_saved_on_windows(tmp_path, open_built):
    source = tmp_path / "items.jsonl"
    source.write_text('{"id": "a", "label": "É\u2028x"}\n\n', "utf-8-sig", newline="\r\n")
    assert open_built(source).item("a").label == "É\u2028x"


def test_own_entities_come_first_and_replace_their_namesakes(write_items, open_built):
    path = open_built(write_items([{"id": "Q1", "label": "Acme"}])).path
    for label in ("Beta Corp", "Acme"):
        add_items(write_items([{"id": "crm:7", "label": label}], "own.jsonl"), path)
    kb = KnowledgeBase.open(path)
    assert [match.item.id for match in kb.lookup("Acme")] == ["crm:7", "Q1"]
    assert kb.lookup("Beta Corp") == kb.lookup_partial("Beta") == []
    assert kb.source == "items.jsonl (1 item) + own.jsonl (1 item)"


def test_a_faulty_addition_adds_nothing(write_items, open_built):
    kb = open_built(write_items([{"id": "Q1", "label": "Acme"}]))
    with pytest.raises(FgnerError, match="line 2"):
        add_items(write_items([{"id": "a", "label": "A"}, {"id": "a"}], "own.jsonl"), kb.path)
    assert kb.item("a") is None


@pytest.mark.parametrize("name", ["sample_wikidata_items.json.bz2", "short_stream.json.bz2"])
def test_pieces_of_the_real_dump(shared_data, open_built, name):
    source = shared_data / "wikidata" / "samples" / name
    with bz2.open(source) as file:
        entities = [json.loads(line.rstrip(b",\n")) for line in file if line.startswith(b"{")]
    first = next(each for each in entities if "en" in each["labels"])
    [match, *_] = open_built(source).lookup(first["labels"]["en"]["value"])
    assert match.item.id == first["id"]
    assert match.item.sitelinks == len(first["sitelinks"])
    assert match.item.instance_of
