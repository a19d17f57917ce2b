import json
import re
import sqlite3
import time
from contextlib import closing
from email.utils import formatdate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fgner.errors import FgnerError
from fgner.kb import KnowledgeBase, endpoint, sparql
from fgner.kb.build import add_items, build_cache
from fgner.kb.endpoint import Endpoint
from fgner.kb.queries import can_be_a_name, literal
from tests.sparql_server import FaultyProxy, serve_items

AWKWARD_NAMES = ['Say "hi"', "a } UNION { ?item ?p ?name", "back\\slash\\", "\\u0022 x", "# %s {0}"]
ITEMS = [
    {
        "id": "Q100",
        "label": "Ada King",
        "aliases": ["Countess", "A. K."],
        "description": "mathematician",
        "instance_of": ["Q5"],
        "occupation": ["Q31", "Q4"],
        "sitelinks": 12,
        "enwiki": "Ada King (writer)",
    },
    {"id": "Q99", "label": "countess", "subclass_of": ["Q5"]},
    {"id": "Q101", "label": "Hewlett-Packard"},
    {"id": "Q102", "label": "Ada King", "instance_of": ["Q4167410"]},
    {"id": "Q5", "label": "human", "subclass_of": ["Q6"]},
    {"id": "Q6", "label": "being", "subclass_of": ["Q5", "Q404"]},
    {"id": "Q31", "label": "writer"},
    *({"id": f"Q{200 + number}", "label": name} for number, name in enumerate(AWKWARD_NAMES)),
]
ONLY_IN_RDF = """
wd:Q300 rdfs:label "Bo"@mul, "Bö"@de ; skos:altLabel "Bobo"@mul ;
    wdt:P31 [], <http://www.wikidata.org/.well-known/genid/1f>, wd:Q301 .
wd:Q301 owl:sameAs wd:Q5 .
wd:P31 rdfs:label "Bo"@en .
wd:Q302 rdfs:label "Munich"@en, "München"@mul .
"""


@pytest.fixture(scope="module")
def oxigraph(tmp_path_factory):
    with serve_items(ITEMS, tmp_path_factory.mktemp("sparql"), ONLY_IN_RDF) as url:
        yield url


@pytest.fixture
def proxy(oxigraph):
    with FaultyProxy(oxigraph) as proxy:
        yield proxy


@pytest.fixture
def connect(proxy, tmp_path):
    def open_kb(**options):
        service = Endpoint(proxy.url, **{"attempts": 2, "first_wait": 0.001} | options)
        return KnowledgeBase.open(tmp_path / "kb.sqlite", service)

    return open_kb


def ids(matches):
    return [match.item.id for match in matches]


def answers(kb):
    with closing(sqlite3.connect(kb.path)) as connection:
        return connection.execute("SELECT question, found, date FROM answers").fetchall()


def test_the_service_gives_what_the_file_gives(connect, write_items, open_built):
    served, filed = connect(), open_built(write_items(ITEMS))
    for name in ["Ada King", "ADA KING", "Countess", "Hewlett - Packard", *AWKWARD_NAMES]:
        assert served.lookup(name) == filed.lookup_literal(name) != []
    assert served.ancestors("Q99") == filed.ancestors("Q99")


def test_mul_names_unknown_values_and_merged_ids(connect):
    kb = connect()
    [match] = kb.lookup("Bobo")
    assert (match.item.label, match.item.instance_of) == ("Bo", ("Q301",))
    assert ids(kb.lookup("Bo")) == ["Q300"]
    assert kb.lookup("Bö") == []
    assert (kb.item("Q301").label, kb.ancestors("Q301")["Q5"]) == ("human", 1)
    assert ids(kb.lookup("human")) == ["Q5"]
    assert kb.lookup("München")[0].item.label == "Munich"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(st.sampled_from("\\uU02\"'{}#") | st.characters()).filter(can_be_a_name))
def test_any_name_stays_a_name(oxigraph, name):
    [row] = Endpoint(oxigraph).select(f"SELECT ?x WHERE {{ VALUES ?x {{ {literal(name)} }} }}")
    assert row["x"].text == name


def test_what_cannot_be_a_name_is_not_asked(connect, proxy):
    kb = connect()
    kb.prefetch(["", "x" * 500, "a\0b", "\ud800"])
    assert kb.item("staff:1") is None
    assert proxy.received == []


def test_results_do_not_depend_on_earlier_lookups(connect):
    kb = connect()
    kb.prefetch(["Ada King"])
    assert kb.lookup("AdaKing") == kb.lookup_partial("King") == []


def test_a_rerun_is_offline_misses_included(connect, proxy):
    connect().prefetch(["Ada King", "Nobody"])
    proxy.received.clear()
    for kb in (connect(), KnowledgeBase.open(connect().path)):
        assert (ids(kb.lookup("Ada King")), kb.lookup("Nobody")) == (["Q100"], [])
        assert (kb.item("Q31").label, kb.ancestors("Q5")["Q404"]) == ("writer", 2)
    assert proxy.received == []
    assert ("Nobody", 0, time.strftime("%Y-%m-%d", time.gmtime())) in answers(kb)
    assert kb.source.startswith(proxy.url)


def test_names_are_batched_and_the_client_says_who_it_is(connect, proxy):
    connect(contact="me@example.org").prefetch(f"Name {number}" for number in range(60))
    [request] = proxy.received
    assert re.fullmatch(r"fgner/\S+ \(me@example.org\) SPARQLWrapper/\S+", request.user_agent)


@pytest.mark.parametrize("answered", range(1, 6))
def test_an_interrupted_run_resumes(connect, proxy, monkeypatch, answered):
    monkeypatch.setattr(sparql, "NAMES_PER_QUERY", 1)
    proxy.faults += ["pass"] * answered + ["500"]
    with pytest.raises(FgnerError):
        connect(attempts=1).prefetch(["Ada King"])
    done = {request.query for request in proxy.received[:answered]}
    proxy.received.clear()
    connect().prefetch(["Ada King"])
    assert len(done & {request.query for request in proxy.received}) <= 1
    assert KnowledgeBase.open(connect().path).ancestors("Q5") == {"Q5": 0, "Q6": 1, "Q404": 2}


FAULTS = {
    "429 0": "HTTP 429",
    "500": "HTTP 500",
    "503": "HTTP 503",
    "cut": "cut off",
    "short": "cut off",
    "text": "Please set a user agent",
    "hang up": "connection failed",
    "stall": "no whole answer",
    "trickle": "no whole answer",
}


@pytest.mark.parametrize(("fault", "cause"), FAULTS.items())
def test_a_fault_is_retried_and_never_taken_for_a_miss(connect, proxy, fault, cause):
    proxy.faults += [fault] * 2
    kb = connect(timeout=1 if fault in ("stall", "trickle") else 60)
    with pytest.raises(FgnerError, match=cause):
        kb.lookup("Ada King")
    assert (len(proxy.received), answers(kb)) == (2, [])
    proxy.faults.append("500")
    assert ids(connect().lookup("Ada King")) == ["Q100"]


@pytest.mark.parametrize("form", ["seconds", "date", "absent"])
def test_retry_after_is_obeyed(connect, proxy, monkeypatch, form):
    monkeypatch.setattr(endpoint, "SECONDS_AFTER_A_BARE_429", 1)
    start = time.time()
    header = {"seconds": "1", "date": formatdate(start + 2, usegmt=True), "absent": ""}[form]
    proxy.faults.append(f"429 {header}")
    assert ids(connect().lookup("writer")) == ["Q31"]
    assert proxy.received[1].time >= start + 1


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("403", "FGNER_CONTACT"), ("404", "SPARQL query endpoint"), ("429 86400", "86400 s")],
)
def test_a_refusal_is_not_retried(connect, proxy, fault, cause):
    proxy.faults.append(fault)
    with pytest.raises(FgnerError, match=cause):
        connect().lookup("Ada King")
    assert len(proxy.received) == 1


@pytest.mark.parametrize("url", ["", "notes.txt", "ftp://127.0.0.1/", "http://127.0.0.1:x/"])
def test_an_endpoint_is_a_web_address(url):
    with pytest.raises(FgnerError, match="http or https"):
        Endpoint(url)


def test_without_a_file_answers_go_to_the_users_cache_folder(proxy, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    kb = KnowledgeBase.open(None, proxy.url)
    assert ids(kb.lookup("writer")) == ["Q31"]
    assert kb.path.is_relative_to(tmp_path)
    assert kb.path != Endpoint(proxy.upstream).default_cache


def test_the_service_adds_to_a_file_and_overwrites_nothing(connect, write_items, tmp_path):
    build_cache(write_items([{"id": "Q100", "label": "Countess"}]), tmp_path / "kb.sqlite")
    add_items(write_items([{"id": "own", "label": "Countess"}]), tmp_path / "kb.sqlite")
    kb = connect()
    assert ids(kb.lookup("Countess")) == ["own", "Q99", "Q100"]
    assert kb.item("Q100").label == "Countess"


def test_replies_of_the_real_service(shared_data):
    samples = shared_data / "wikidata" / "samples"
    reply = (samples / "sparql_single_var.json").read_bytes()
    assert len(endpoint._read_rows(reply)) == len(json.loads(reply)["results"]["bindings"])
    with pytest.raises(Exception, match="cut off"):
        endpoint._read_rows(reply[:200] + (samples / "wdqs_timeout_fragment.txt").read_bytes())
