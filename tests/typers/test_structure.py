import pytest

from fgner.linking.in_context import ContextLinker
from fgner.typers.structure import StructureTyper
from tests.little_wikidata import annotated, belief, item, marked, resources


@pytest.fixture(scope="module")
def wikidata(tmp_path_factory):
    described = [item("Q5000", "Oxbow", "village in Maine")]
    return resources(tmp_path_factory.mktemp("kb"), more=described)


def folded(wikidata, mention, before=None):
    """The likeliest type afterwards, and the entity."""
    taxonomy = wikidata.taxonomy
    document = marked(mention, taxonomy=taxonomy)
    if before:
        document.entities[0]._evidence.belief = belief(taxonomy, before)
    (entity,) = annotated(document, ContextLinker(wikidata), StructureTyper(wikidata))
    assert entity._evidence.belief.sum() == pytest.approx(1, abs=1e-4)
    return [*taxonomy.types, None][entity._evidence.belief.argmax()], entity


def test_the_linked_items_class_settles_a_doubt(wikidata):
    doubt = {"/organization": 0.3, "/organization/company": 0.5, "/organization/airline": 0.2}
    best, ryanair = folded(wikidata, "[Ryanair|ORG]", doubt)
    assert best == "/organization/airline"
    assert "Q170614 is /organization/airline" in ryanair.reason["type_evidence"][0]


def test_a_description_stands_in_for_a_missing_class(wikidata):
    assert folded(wikidata, "[Oxbow|GPE]")[0] == "/location/city"


def test_a_persons_subtype_must_be_shown_by_the_text(wikidata):
    plain = {"/person": 0.9, "/person/athlete": 0.1}
    best, jordan = folded(wikidata, "[Michael Jordan|PERSON]", plain)
    assert (best, jordan.kb_id) == ("/person", "Q41421")


def test_the_type_follows_the_use(wikidata):
    as_a_team = {"/organization/sports_team": 0.9, "/location/city": 0.1}
    assert folded(wikidata, "[San Jose|ORG] won", as_a_team)[0] == "/organization/sports_team"


@pytest.mark.parametrize("demonym", ["French", "Brazilian"])
def test_a_demonym_is_linked_to_its_country_but_is_none(wikidata, demonym):
    before = {"/people/ethnicity": 0.6, "/location/country": 0.4}
    best, entity = folded(wikidata, f"[{demonym}|NORP]", before)
    assert entity.kb_id is not None
    assert best == "/people/ethnicity"


def test_a_users_classes_work_without_training(tmp_path):
    taxonomy = """types:
      /x: {wikidata: [Q215380]}
      /y: {wikidata: [Q482994]}
      /z: {wikidata: [Q2066131]}
    """
    ours = resources(tmp_path, taxonomy)
    mentions = ["[Radiohead|ORG]", "[Kid A|WORK_OF_ART]", "[Michael Jordan|PERSON]"]
    assert [folded(ours, mention)[0] for mention in mentions] == ["/x", "/y", "/z"]


def test_with_no_classes_the_items_words_are_compared_with_the_type_names(tmp_path):
    ours = resources(tmp_path, "types: [/town, /band, /album, /river]")
    mentions = ["[Radiohead|ORG]", "[Kid A|WORK_OF_ART]", "[Danube|LOC]", "[San Jose|GPE]"]
    assert [folded(ours, m)[0] for m in mentions] == ["/band", "/album", "/river", "/town"]


def test_without_a_knowledge_base_the_belief_stays(tmp_path):
    offline = resources(tmp_path, kb=False)
    _, entity = folded(offline, "[Paris|GPE]", {"/location": 1})
    assert (entity._evidence.belief == belief(offline.taxonomy, {"/location": 1})).all()
