import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fgner.kb import KnowledgeBase
from fgner.kb.build import add_items
from fgner.linking.in_context import ContextLinker
from tests.little_wikidata import annotated, belief, item, marked, resources, write_items


@pytest.fixture(scope="module")
def wikidata(tmp_path_factory):
    return resources(tmp_path_factory.mktemp("kb"))


def links(wikidata, *sentences, **options):
    return [e.kb_id for e in annotated(marked(*sentences), ContextLinker(wikidata, **options))]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("[Michael Jordan|PERSON] won six basketball titles with the Bulls .", "Q41421"),
        ("[Michael Jordan|PERSON] spoke .", "Q41421"),
        ("The Rams signed cornerback [Michael Jordan|PERSON] .", "Q27069141"),
        ("[Michael Jordan|PERSON] played football as a cornerback in the NFL .", "Q27069141"),
    ],
)
def test_the_cornerback_and_the_basketball_player_come_apart(wikidata, sentence, expected):
    assert links(wikidata, sentence) == [expected]
    assert links(wikidata, sentence, rank="lowest_qid") == ["Q41421"]


def test_the_text_tells_places_of_one_name_apart(wikidata):
    assert links(wikidata, "She flew to [Paris|GPE] .") == ["Q90"]
    assert links(wikidata, "[Paris|GPE] is the seat of Lamar County , Texas .") == ["Q830149"]


def test_the_type_tells_a_cheese_from_a_town(tmp_path):
    namesakes = [item("Q7000", "Brie", under="Q2095"), item("Q70000", "Brie", of="Q515")]
    wikidata = resources(tmp_path, more=namesakes)
    document = marked("[Brie|] and [Brie|]")
    for entity, path in zip(document.entities, ["/food", "/location/city"], strict=True):
        entity._evidence.belief = belief(wikidata.taxonomy, {path: 1})
    assert [e.kb_id for e in annotated(document, ContextLinker(wikidata))] == ["Q7000", "Q70000"]


@pytest.mark.parametrize(
    ("mention", "expected"),
    [
        ("[Mandela|PERSON]", "Q8023"),
        ("[Nelson R. Mandela|PERSON]", "Q8023"),
        ("[President Nelson Mandela|PERSON]", "Q8023"),
        ("[French|NORP]", "Q142"),
        ("[Jordanians|NORP]", "Q810"),
        ("[iPads|PRODUCT]", "Q2796"),
        ("[Danube|LOC]", "Q1653"),
        ("[Ryanair Ltd.|ORG]", "Q170614"),
    ],
)
def test_partial_and_inflected_names(wikidata, mention, expected):
    assert links(wikidata, mention) == [expected]
    assert links(wikidata, mention, partial_names=False) == [None]


def test_a_short_name_stands_for_the_full_one_before_it(wikidata):
    story = (
        "The Rams signed cornerback [Michael Jordan|PERSON] .",
        "[Jordan|PERSON] then flew to [Jordan|GPE] .",
    )
    full, short, country = annotated(marked(*story), ContextLinker(wikidata))
    assert (full.kb_id, short.kb_id, country.kb_id) == ("Q27069141", "Q27069141", "Q810")
    assert short.reason["short_for"] == "Michael Jordan"
    assert links(wikidata, *story, coreference=False)[1] != "Q27069141"


def test_a_stranger_is_not_taken_for_a_famous_namesake(wikidata):
    assert links(wikidata, "[Zindi Mandela|PERSON] came .", "[Mandela|PERSON] left .") == [None] * 2


def test_nothing_fits(wikidata):
    sentence = "[Ryanair|PERSON] met [Zorblat|ORG] in [1994|DATE] ."
    misfit, unknown, date = annotated(marked(sentence), ContextLinker(wikidata))
    assert (misfit.kb_id, unknown.kb_id, date.kb_id) == (None, None, None)
    assert [one["id"] for one in misfit.reason["candidates"]] == ["Q170614"]
    assert misfit.reason["matched_name"] is None


def test_a_users_own_entities_are_linked_before_their_namesakes(tmp_path):
    ours = resources(tmp_path)
    own = [
        item("staff:7", "Michael Jordan", "our accountant", "Q5"),
        item("staff:8", "Priya Raman", aliases=["Pri"]),
        item("acme", "Acme Rockets Inc."),
    ]
    add_items(write_items(tmp_path / "own.jsonl", own), tmp_path / "kb")
    ours.kb = KnowledgeBase.open(tmp_path / "kb")
    sentence = "[Michael Jordan|PERSON] and [Pri|PERSON] of [Acme Rockets|ORG]"
    assert links(ours, sentence) == ["staff:7", "staff:8", "acme"]


def test_a_missing_field_is_no_sign_for_or_against(tmp_path):
    twins = [item("Q700000", "Twin", "the other one", aliases=["Double"]), item("Q700001", "Twin")]
    (twin,) = annotated(marked("[Twin|]"), ContextLinker(resources(tmp_path, more=twins)))
    first, second = twin.reason["candidates"]
    assert first["score"] == pytest.approx(second["score"], abs=0.002)


def test_without_a_knowledge_base_a_firm_passes_on_its_type_and_a_person_does_not(tmp_path):
    offline = resources(tmp_path, kb=False)
    index = offline.taxonomy.index
    document = marked("[Kite Air Lines|ORG] hired [Jo Park|PERSON] . [Kite|ORG] [Park|PERSON]")
    kinds = ["/organization/airline", "/person/athlete", "/organization", "/person"]
    for entity, kind in zip(document.entities, kinds, strict=True):
        entity._evidence.belief = belief(offline.taxonomy, {kind: 1})
    *_, kite, park = annotated(document, ContextLinker(offline))
    assert kite._evidence.belief[index["/organization/airline"]] > 0.4
    assert park._evidence.belief[index["/person/athlete"]] < 0.01
    assert [e.kb_id for e in document.entities] == [None] * 4


WORDS = ["Michael", "Jordan", "the", "The", "Jr.", ",", "(", "'s", "{}", "s", "Paris", "of", "É"]
MENTIONS = st.tuples(
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join),
    st.sampled_from(["PERSON", "GPE", "NORP", "ORG", "LOC", ""]),
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(MENTIONS, max_size=5))
def test_a_link_is_the_first_candidate_whatever_was_linked_before(wikidata, mentions):
    sentence = " ".join(f"[{name}|{coarse}]" for name, coarse in mentions)
    used = ContextLinker(wikidata)
    annotated(marked("[Michael Jordan|PERSON] in [Paris|GPE] , Texas"), used)
    entities = annotated(marked(sentence), used)
    assert [e.kb_id for e in entities] == links(wikidata, sentence)
    for entity in entities:
        assert entity.kb_id is None or entity.kb_id == entity.reason["candidates"][0]["id"]
        assert sum(one["score"] for one in entity.reason["candidates"]) <= 1.005
