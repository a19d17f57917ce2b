import pytest

from fgner.linking.lowest_qid import LowestQidLinker
from tests.little_wikidata import annotated, marked, resources


@pytest.fixture(scope="module")
def wikidata(tmp_path_factory):
    return resources(tmp_path_factory.mktemp("kb"))


def links(wikidata, sentence, **options):
    return [e.kb_id for e in annotated(marked(sentence), LowestQidLinker(wikidata, **options))]


def test_the_papers_example_links_through_its_alias(wikidata):
    document = marked("[Michael Jeffrey Jordan|PERSON] in [San Jose|GPE]")
    jordan, city = annotated(document, LowestQidLinker(wikidata))
    assert (jordan.kb_id, city.kb_id) == ("Q41421", "Q16553")
    assert jordan.reason["matched_name"] == "Michael Jeffrey Jordan"
    assert links(wikidata, "[Michael Jeffrey Jordan|PERSON]", aliases=False) == [None]


def test_a_name_always_links_to_its_lowest_qid_as_a_number(wikidata):
    assert links(wikidata, "cornerback [Michael Jordan|PERSON]") == ["Q41421"]


def test_labels_come_before_aliases_and_neckar_keeps_food_from_places(wikidata):
    (gouda,) = annotated(marked("[Gouda|GPE]"), LowestQidLinker(wikidata))
    assert [one["id"] for one in gouda.reason["candidates"]] == ["Q9000", "Q10000", "Q800"]
    assert links(wikidata, "[Gouda|GPE]", neckar=False) == ["Q900"]


def test_neckar_narrows_three_types_and_no_others(wikidata):
    sentence = "[Jordan|PERSON] [Jordan|ORG] [Jordan|GPE] [Ryanair|ORG] [Gouda|PRODUCT]"
    assert links(wikidata, sentence) == [None, None, "Q810", "Q170614", "Q900"]


def test_dates_are_not_linked(wikidata):
    assert links(wikidata, "[1994|DATE] [1994|WORK_OF_ART]") == [None, "Q1994"]
