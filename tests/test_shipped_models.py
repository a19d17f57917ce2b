"""What users can count on from `fast` and `accurate`. Their scores are the benchmark's business."""

import shutil
import subprocess
import sys
from collections import defaultdict
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import fgner
from fgner.document import from_sentences, tokens_of
from fgner.encoders import load_encoder
from fgner.encoders.transformer import Checkpoint
from fgner.manifest import SHIPPED, read_manifest
from fgner.taxonomy import load_taxonomy
from fgner.training.sources import read_written
from tests.little_wikidata import resources

WRITTEN = Path(__file__).parents[1] / "workflow" / "written"


@pytest.fixture(scope="module")
def roberta():
    spec = read_manifest(SHIPPED / "accurate").encoder
    try:
        Checkpoint(spec["model"], spec["revision"])
    except fgner.FgnerError as error:
        pytest.skip(str(error))
    return spec


@pytest.fixture(scope="module", params=["fast", "accurate"])
def load(request):
    if request.param == "accurate":
        request.getfixturevalue("roberta")
    return partial(fgner.load, request.param)


@pytest.fixture(scope="module")
def tag(load, tmp_path_factory):
    return load(kb=resources(tmp_path_factory.mktemp("kb")).kb)


def deepest(document):
    return {entity.text: entity.types[-1] for entity in document.entities if entity.types}


def test_every_one_of_the_113_types_can_be_predicted(tag):
    # These are training sentences: the test shows that no type is out of reach, and no more.
    sentences = defaultdict(list)
    for path in sorted(WRITTEN.glob("*.txt")):
        for sentence in read_written(path):
            for entity in sentence.entities:
                sentences[entity.types[0]].append(sentence.text)
    types = load_taxonomy().types
    assert len(types) == 113
    unreached = [p for p in types if not any(p in deepest(tag(s)).values() for s in sentences[p])]
    assert unreached == []


@pytest.mark.parametrize(
    ("text", "item"),
    [
        ("Michael Jordan won six basketball titles with the Bulls.", "Q41421"),
        ("The Rams signed cornerback Michael Jordan before the football season.", "Q27069141"),
    ],
)
def test_the_cornerback_and_the_basketball_player_come_apart(tag, text, item):
    links = {e.text: e.kb_id for e in tag(f"{text} Jordan said that he was pleased.").entities}
    assert links["Michael Jordan"] == links["Jordan"] == item


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dana Whitlock scored 31 points and had nine rebounds.", "/person/athlete"),
        ("Sen. Dana Whitlock voted against the bill.", "/person/politician"),
        ("A neighbour, Dana Whitlock, heard the noise.", "/person"),
    ],
)
def test_a_persons_type_follows_the_text(tag, text, expected):
    assert deepest(tag(text))["Dana Whitlock"] == expected


def test_kinds_that_ontonotes_never_marks_have_no_coarse_type(tag):
    document = tag("Doctors treated her malaria with chloroquine.")
    assert deepest(document) == {"malaria": "/disease", "chloroquine": "/medicine/drug"}
    assert {entity.coarse for entity in document.entities} == {None}


def test_an_amount_has_no_type_and_says_why(tag):
    (entity,) = tag("Prices rose 12 percent.").entities
    assert (entity.types, entity.reason["type_evidence"]) == ([], ["tagged PERCENT"])


def test_a_nationality_is_no_place(tag):
    (entity,) = tag("She married a wealthy American businessman.").entities
    assert entity.coarse == "NORP"
    assert "/location" not in entity.types


@pytest.mark.parametrize("recase", [str.lower, str.upper])
def test_text_in_one_case(tag, recase):
    found = deepest(tag(recase("Angela Merkel flew to Paris for talks with the ministers.")))
    assert found[recase("Paris")] == "/location/city"
    assert found[recase("Angela Merkel")].startswith("/person")


def test_a_result_does_not_depend_on_its_batch_mates(load, tag):
    texts = ["Ryanair flies from Dublin to Oslo.", "", "Marie Curie studied radium. " * 30]
    alone = [load(kb=tag.kb)(texts[0]), *map(tag, texts[1:])]
    assert list(tag.pipe(texts[::-1])) == alone[::-1]


@pytest.fixture
def tag_music(load, tmp_path):
    path = tmp_path / "music.yaml"
    path.write_text("name: music\ntypes: [/band, /album, /city, /singer]\n")
    return load(taxonomy=path)


def test_a_taxonomy_of_bare_names_needs_no_training(tag_music):
    text = "The band Coldplay played in Lisbon after releasing the album Parachutes."
    expected = {"Coldplay": "/band", "Lisbon": "/city", "Parachutes": "/album"}
    assert deepest(tag_music(text)) == expected


def test_bare_names_close_together_in_the_text_are_told_apart(tag_music):
    text = "The rock band Radiohead recorded the album Amnesiac in Oxford."
    expected = {"Radiohead": "/band", "Amnesiac": "/album", "Oxford": "/city"}
    assert deepest(tag_music(text)) == expected


def test_a_model_without_the_next_word_clue_still_types_by_name(tmp_path):
    folder = shutil.copytree(SHIPPED / "fast", tmp_path / "older")
    manifest = read_manifest(folder)
    del manifest.context_typer.by_name["next_word"]
    manifest.save(folder)
    (tmp_path / "kinds.yaml").write_text("name: kinds\ntypes: [/band, /city]\n")
    tagged = fgner.load(folder, taxonomy=tmp_path / "kinds.yaml")("She flew to Lisbon.")
    assert deepest(tagged) == {"Lisbon": "/city"}


def test_the_first_word_of_a_text_keeps_its_meaning(roberta):
    encoder = load_encoder(roberta, Path(), threads=1)
    words = ["Markets", "took", "the", "result", "calmly", "."]
    alone, later = (
        encoder.encode([tokens_of(from_sentences(sentences))])
        for sentences in ([words], [["It", "rained", "."], words])
    )
    centre = later.mean(axis=0)
    assert np.corrcoef(alone[0] - centre, later[3] - centre)[0, 1] > 0.8


def test_fast_is_small_and_needs_no_extra():
    files = [*(SHIPPED / "fast").iterdir(), SHIPPED / "lexicon.npz"]
    assert sum(path.stat().st_size for path in files) <= 30_000_000
    program = "import fgner, sys; fgner.load()('Oslo'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"tensorflow", "onnx", "huggingface_hub", "scipy"}.isdisjoint(modules)
