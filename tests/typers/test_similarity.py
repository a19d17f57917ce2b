import pytest
from gensim.models import KeyedVectors

from fgner import FgnerError
from fgner.encoders.word_vectors import convert
from fgner.linking.lowest_qid import LowestQidLinker
from fgner.typers.root import RootTyper
from fgner.typers.similarity import SimilarityTyper
from tests.little_wikidata import annotated, marked, resources

VECTORS = """computer 1 0 0 0 0
computers 0.9 0.1 0 0 0
tablet 0.6 0 0 0 0.5
line 0 0 0.1 0 1
software 0.5 0 0 0.8 0
athlete 0 1 0 0 0
basketball 0 0.8 0 0 0.3
player 0.1 0.9 0 0 0
businessman 0 0 0 4 0
politician 0 0 0 1 0.2
city 0 0 1 0 0
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    (folder / "words.txt").write_text(VECTORS)
    convert(folder / "words.txt", folder / "vectors")
    return folder


@pytest.fixture(scope="module")
def wikidata(folder):
    return resources(folder)


def typed(wikidata, sentence, **options):
    stages = LowestQidLinker(wikidata), SimilarityTyper(wikidata, **options)
    return annotated(marked(sentence), *stages)


def test_the_papers_ipad_is_a_computer_by_gensims_cosine(wikidata, folder):
    (ipad,) = typed(wikidata, "Apple 's [iPad|PRODUCT]")
    assert (ipad.kb_id, ipad.types) == ("Q2796", ["/product", "/product/computer"])
    words = KeyedVectors.load_word2vec_format(folder / "words.txt", no_header=True)
    described = ["line", "tablet", "computers"]
    assert ipad.score == pytest.approx(words.n_similarity(described, ["computer"]), abs=1e-3)
    assert "line of tablet computers" in ipad.reason["type_evidence"][-1]

    (ipad,) = typed(wikidata, "[iPad|PRODUCT]", cosine="mean_of_pairs")
    pairs = [words.similarity(word, "computer") for word in described]
    assert ipad.score == pytest.approx(sum(pairs) / 3, abs=1e-3)


def test_the_papers_ipad_with_real_vectors(shared_data, tmp_path):
    convert(shared_data / "word-vectors" / "explosion-30k.bin.gz", tmp_path / "vectors")
    (ipad,) = typed(resources(tmp_path), "[iPad|PRODUCT]")
    assert ipad.types == ["/product", "/product/computer"]


def test_people_are_typed_by_occupation_and_places_by_class(wikidata):
    jordan, city = typed(wikidata, "[Michael Jeffrey Jordan|PERSON] in [San Jose|GPE]")
    assert jordan.types == ["/person", "/person/athlete"]
    assert city.types == ["/location", "/location/city"]
    (jordan,) = typed(wikidata, "[Michael Jordan|PERSON]", text="description")
    assert jordan.types == ["/person", "/person/politician"]


def test_below_the_threshold_or_with_nothing_to_compare_the_root_stands_alone(wikidata):
    sentence = "[iPad|PRODUCT] [Nelson Mandela|PERSON] [Nowhere|GPE]"
    entities = typed(wikidata, sentence, threshold=0.9)
    assert [e.types for e in entities] == [["/product"], ["/person"], ["/location"]]
    assert [e.score for e in entities] == [None] * 3


def test_only_the_seven_roots_are_typed_also_without_a_knowledge_base(folder):
    offline = resources(folder, kb=False)
    kinds = ["PERSON", "GPE", "LOC", "ORG", "EVENT", "PRODUCT", "FAC", "WORK_OF_ART"]
    sentence = " ".join(f"[x|{kind}]" for kind in [*kinds, "DATE", "NORP", "LAW", ""])
    roots = [
        "person",
        "location",
        "location",
        "organization",
        "event",
        "product",
        "building",
        "art",
    ]
    expected = [[f"/{root}"] for root in roots] + [[]] * 4
    assert [e.types for e in typed(offline, sentence)] == expected
    assert [e.types for e in annotated(marked(sentence), RootTyper(offline))] == expected


def test_a_flat_taxonomy_is_typed_too(folder, tmp_path):
    flat = resources(tmp_path, "types: [/city, /athlete, /computer]")
    entities = typed(
        flat, "[San Jose|GPE] [iPad|PRODUCT] [Nowhere|GPE]", vectors=folder / "vectors"
    )
    assert [e.types for e in entities] == [["/city"], ["/computer"], []]


def test_an_unknown_option_value_is_named(wikidata):
    with pytest.raises(FgnerError, match="cosine is 'mean'; choose from of_means"):
        SimilarityTyper(wikidata, cosine="mean")
