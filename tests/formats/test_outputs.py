from xml.etree import ElementTree

from fgner import Document, Entity
from fgner.document import entity_at, from_sentences
from fgner.formats.html import fragment
from fgner.formats.outputs import OutputFormat


def test_conll_has_a_column_for_each_label():
    document = from_sentences([["San", "Jose", "won"], ["two"]], id="a b")
    document.entities = [
        entity_at(document, 0, 2, coarse="GPE", types=["/place", "/place/city"], kb_id="Q1"),
        entity_at(document, 3, 4, coarse="CARDINAL"),
    ]
    assert OutputFormat.CONLL.render(document, explain=False).split("\n\n") == [
        "-DOCSTART-\tO\ta_b\tO",
        "San\tB-GPE\tQ1\tB-/place,/place/city\nJose\tI-GPE\tQ1\tI-/place,/place/city\nwon\tO\t_\tO",
        "two\tB-CARDINAL\t_\tO",
        "",
    ]


def test_a_table_aligns_wide_letters_and_passes_no_control_codes():
    entities = [Entity(0, 2, "東京", "GPE"), Entity(3, 9, "a\n\x1b[2J", "ORG")]
    table = OutputFormat.TABLE.render(Document("東京 a\n\x1b[2J", entities), explain=False)
    assert table.splitlines()[2:4] == ["東京     0-2   GPE", "a [2J    3-9   ORG"]


def test_html_shows_markup_as_text_and_overlapping_mentions_once():
    text = "<b>Acme & Co</b> won"
    entities = [
        Entity(3, 12, "Acme & Co", types=["/<i>"], kb_id='"><i>'),
        Entity(3, 7, "Acme", "ORG", kb_id="Q1"),
    ]
    page = ElementTree.fromstring(f"<div>{fragment(Document(text, entities, id='<u>'))}</div>")
    assert {node.tag for node in page.iter()}.isdisjoint("biu")
    assert page.find("section/h2").text == "<u>"
    assert [node.get("href") for node in page.iter("a")] == ["https://www.wikidata.org/wiki/Q1"]
    assert [node.text for node in page.iter("small")] == ["/<i>", "Acme: ORG"]
    for label in page.iter("small"):
        label.clear()
    assert "".join(page.find("section/p").itertext()) == text
