import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fgner.errors import FgnerError
from fgner.kb import KnowledgeBase
from fgner.kb.knowledge_base import MAX_PARTIAL_MATCHES
from fgner.kb.names import name_key, spellings

ITEMS = [
    {"id": "Q1000", "label": "Mercury", "aliases": ["mercury"]},
    {"id": "Q99", "label": "Hermes", "aliases": ["Mercury"]},
    {"id": "Q7", "label": "Hewlett-Packard"},
    {"id": "Q8", "label": "São Paulo"},
    {"id": "Q9", "label": "McDonald’s"},
    {"id": "Q10", "label": "C++"},
    {"id": "Q11", "label": "Martin Luther King Jr.", "instance_of": ["Q5"]},
    {"id": "Q12", "label": "World Health Organization"},
    {"id": "Q13", "label": "Acme Holdings, Inc."},
    {"id": "Q14", "label": "Springfield (Oregon)"},
    {"id": "Q15", "label": "The Who", "enwiki": "Who Band (group)"},
    {"id": "Q20", "subclass_of": ["Q21", "Q22"]},
    {"id": "Q21", "subclass_of": ["Q22"]},
    {"id": "Q22", "subclass_of": ["Q20", "Q404"]},
]


@pytest.fixture
def kb(write_items, open_built):
    return open_built(write_items(ITEMS))


def ids(matches):
    return [match.item.id for match in matches]


def test_matches_come_in_numeric_order_with_their_own_spelling(kb):
    assert [(match.item.id, match.name, match.kind) for match in kb.lookup("MERCURY")] == [
        ("Q99", "Mercury", "alias"),
        ("Q1000", "Mercury", "label"),
        ("Q1000", "mercury", "alias"),
    ]


@pytest.mark.parametrize(
    ("mention", "expected"),
    [
        ("Hewlett - Packard", ["Q7"]),
        ("sao\npaulo", ["Q8"]),
        ("McDonald 's", ["Q9"]),
        ("Springfield -LRB- Oregon -RRB-", ["Q14"]),
        ("c++", ["Q10"]),
        ("C", []),
        ("", []),
        ("...", []),
        ("' OR 1=1 --", []),
        ("\ud800\0", []),
    ],
)
def test_lookup_forgives_tokenising_case_accents_and_quotes(kb, mention, expected):
    assert ids(kb.lookup(mention)) == expected


@pytest.mark.parametrize(
    ("mention", "literal"),
    [
        ("`` Blue Moon ''", "Blue Moon"),
        ("A.B. Cole", "A. B. Cole"),
        ("Ann ’s Shop , Inc .", "Ann's Shop, Inc."),
        ("BANK OF ELM", "Bank of Elm"),
        ("nato", "NATO"),
    ],
)
def test_literals_undo_tokenising_and_casing(mention, literal):
    assert literal in spellings(mention)


def test_literal_lookup_is_stricter(kb):
    assert ids(kb.lookup_literal("HEWLETT - PACKARD")) == ["Q7"]
    assert kb.lookup_literal("Sao Paulo") == []


@pytest.mark.parametrize(
    ("mention", "expected"),
    [
        ("King", ["Q11"]),
        ("Martin King", ["Q11"]),
        ("W.H.O.", ["Q12"]),
        ("Who", []),
        ("Organization", []),
        ("Acme", ["Q13"]),
        ("Springfield", ["Q14"]),
        ("Who Band", ["Q15"]),
    ],
)
def test_partial_names(kb, mention, expected):
    assert ids(kb.lookup_partial(mention)) == expected


def test_a_common_surname_gives_the_most_notable(write_items, open_built):
    smiths = [
        {"id": f"Q{number}", "label": "Ann Smith", "instance_of": ["Q5"], "sitelinks": number}
        for number in range(1, 51)
    ]
    found = open_built(write_items(smiths)).lookup_partial("Smith")
    assert ids(found) == [f"Q{50 - rank}" for rank in range(MAX_PARTIAL_MATCHES)]


def test_ancestors_survive_cycles_and_missing_classes(kb):
    assert kb.ancestors("Q20") == {"Q20": 0, "Q21": 1, "Q22": 1, "Q404": 2}
    assert kb.item("Q404") is None


def test_threads_share_a_knowledge_base(kb):
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(kb.lookup, [f"Hermes{' ' * spaces}" for spaces in range(200)])
    assert [ids(matches) for matches in found] == [["Q99"]] * 200


@settings(derandomize=True, max_examples=200)
@given(st.text(st.sampled_from("aAıİß é.,-'’()&") | st.characters()))
def test_every_literal_has_the_key_of_its_mention(mention):
    assert mention in spellings(mention)
    assert {name_key(spelling) for spelling in spellings(mention)} == {name_key(mention)}


def test_a_file_of_another_format_version_is_refused(kb):
    with closing(sqlite3.connect(kb.path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(FgnerError, match=r"format 99.*fgner kb build"):
        KnowledgeBase.open(kb.path)


def test_files_that_are_no_cache_are_refused(kb, tmp_path):
    (tmp_path / "cut.sqlite").write_bytes(kb.path.read_bytes()[:6000])
    (tmp_path / "empty.sqlite").touch()
    causes = {
        "items.jsonl": "not an fgner knowledge base",
        "empty.sqlite": "not an fgner knowledge base",
        "cut.sqlite": "damaged",
        "absent.sqlite": "no such",
    }
    for name, cause in causes.items():
        with pytest.raises(FgnerError, match=f"{name}: {cause}"):
            KnowledgeBase.open(tmp_path / name)
    assert not (tmp_path / "absent.sqlite").exists()
