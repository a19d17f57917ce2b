import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fgner import FgnerError
from fgner.taxonomy import TypeSpec, load_taxonomy

MUSIC = """name: music
types:
  /band: {description: a group of musicians}
  /album: {description: a released collection, wikidata: [Q482994], refines: [WORK_OF_ART]}
  /album/live:
  /single: {group: /album}
  /label/indie: {}
"""


@pytest.fixture
def load(tmp_path):
    def load(text):
        path = tmp_path / "mine.yaml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_taxonomy(path)

    return load


def test_a_parent_is_emitted_only_when_the_path_shows_it_and_it_is_a_type(load):
    music = load(MUSIC)
    assert music.with_parents("/album/live") == ["/album", "/album/live"]
    assert music.with_parents("/single") == ["/single"]
    assert music.with_parents("/label/indie") == ["/label/indie"]
    assert music.root_of("/single") == "/album"


def test_refines_is_inherited_from_parent_and_group(load):
    assert load(MUSIC).refined_from("WORK_OF_ART") == ["/album", "/album/live", "/single"]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + MUSIC.replace("\n", "\r\n"),
        "# mine\n---\n" + MUSIC.replace("\n", "\n\n"),
        MUSIC.replace("[Q482994]", "q482994").replace("[WORK_OF_ART]", "work_of_art"),
        MUSIC.replace("types:", "Types:").replace("description", "Description"),
        MUSIC.replace("{description: a group of musicians}", "a group of musicians"),
        MUSIC.replace("  /", "  - /"),
    ],
)
def test_other_ways_of_saving_give_the_same_taxonomy(load, saved):
    assert load(saved) == load(MUSIC)


def test_names_alone_are_enough_and_stay_text(load):
    taxonomy = load("types: [/band, no, 1984]")
    assert taxonomy.name == "mine"
    assert taxonomy.types == dict.fromkeys(["/band", "no", "1984"], TypeSpec())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: no types"),
        ("name: x\ntypes:\n", "line 1: no types"),
        ("name: x\ntypse:\n  /a:\n", "line 2: unknown key 'typse'"),
        ("types:\n  /a:\n    descripton: x\n", "line 3: unknown key 'descripton'"),
        ("types:\n  /a: {description: big, loud}\n", "line 2: .*quote text that has a comma"),
        ("types:\n  /a:\n  /b:\n  /a:\n", "line 4: /a is listed twice"),
        ("types:\n  /a:\n    group: /a\n    group: /b\n", "line 4: group is given twice"),
        ("types:\n  /a:\n    wikidata:\n      - Q1\n      - P31\n", "line 5: 'P31' should be"),
        ("types:\n  /a: {refines: [PLACE]}\n", "line 2: 'PLACE' should be one of PERSON"),
        ("types:\n  /a:\n  /b: {group: /c}\n", "line 3: the group /c is no root"),
        ("types:\n  /a: {group: /b}\n  /b: {group: /a}\n", "line 2: the group /b is no root"),
        ("types:\n  /a:\n  /b:\n  /a/c: {group: /b}\n", "line 4: /a/c has a parent"),
        ("types:\n  /a,b:\n", "line 2: '/a,b' is no type name"),
        ("types:\n  /a:\n    /b:\n", "line 3: unknown key '/b'"),
        ("types:\n  /a: {description: [x]}\n", "line 2: expected text"),
        ("types:\n\t/a:\n", "line 2: not valid YAML"),
        ("types:\n  /a: \x00\n", "line 2: a control character"),
        ("types:\n  /café:\n".encode("cp1252"), "line 2: not UTF-8"),
        pytest.param("- " * 1500, "line 1: nested too deeply", id="deep"),
    ],
)
def test_a_faulty_file_gets_one_line_with_its_line(load, text, message):
    with pytest.raises(FgnerError, match=rf"mine\.yaml, {message}") as raised:
        load(text)
    assert "\n" not in str(raised.value)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.integers(0, len(MUSIC)), st.integers(0, 9), st.text("/:-{}[],&*!?'\n a", max_size=3))
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, place, cut, inserted):
    path = tmp_path_factory.getbasetemp() / "damaged.yaml"
    path.write_text(MUSIC[:place] + inserted + MUSIC[place + cut :])
    try:
        taxonomy = load_taxonomy(path)
    except FgnerError as error:
        assert ", line " in str(error)
    else:
        assert all(taxonomy.root_of(name) in taxonomy.types for name in taxonomy.types)


def test_figer_is_filed_as_in_the_papers_figure():
    figer = load_taxonomy()
    roots = [path for path in figer.types if figer.subtypes(path)]
    assert (len(figer.types), len(roots)) == (113, 7)
    assert sum(1 + len(figer.subtypes(root)) for root in roots) == 83
    assert sum(spec.group is not None for spec in figer.types.values()) == 20
    assert all(spec.description and spec.wikidata for spec in figer.types.values())


def test_figer_has_the_published_names_and_real_classes(shared_data):
    figer = load_taxonomy()
    lines = (shared_data / "figer" / "types.map").read_text().splitlines()
    assert set(figer.types) == {line.split("\t")[1] for line in lines}
    with gzip.open(shared_data / "wikidata" / "items.jsonl.gz", "rt", encoding="utf-8") as items:
        ids = {line.split('"', 4)[3] for line in items}
    assert {id for spec in figer.types.values() for id in spec.wikidata} <= ids
