import pytest

spacy = pytest.importorskip("spacy")

TEXT = "Michael Jordan visited Paris on Monday."


def test_the_entry_point_adds_fine_types_that_survive_saving(tiny_model, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("fgner", config={"model": str(tiny_model)})
    nlp.to_disk(tmp_path)
    doc = spacy.tokens.Doc(nlp.vocab).from_bytes(spacy.load(tmp_path)(TEXT).to_bytes())
    person = doc.ents[0]
    assert (person.text, person.label_) == ("Michael Jordan", "/person")
    assert (person._.fgner_types, person._.fgner_coarse) == (["/person"], "PERSON")
    assert [span.text for span in doc.spans["fgner"]] == ["Michael Jordan", "Paris", "Monday"]
    assert not nlp("").ents


@pytest.mark.parametrize(("set_ents", "label"), [(True, "/location"), (False, "MINE")])
def test_an_earlier_components_entities_can_be_typed(tiny_model, set_ents, label):
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "MINE", "pattern": "Paris"}])
    config = {"model": str(tiny_model), "given_mentions": True, "set_ents": set_ents}
    nlp.add_pipe("fgner", config=config)
    doc = nlp(TEXT)
    assert [(span.text, span.label_) for span in doc.ents] == [("Paris", label)]
    assert [span.label_ for span in doc.spans["fgner"]] == ["/location"]
