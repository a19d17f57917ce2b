import os
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from fgner.document import entity_at, from_sentences
from fgner.manifest import derive
from fgner.training.settings import TaggerSettings

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public corpora, which is not part of the repository."""
    folder = Path(os.environ.get("FGNER_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("needs the public corpora: set FGNER_DATA to their folder")
    return folder


@pytest.fixture(scope="session")
def toy_corpus():
    """Documents of one sentence, labelled with OntoNotes' types."""
    people = ["Michael Jordan", "Ada Lovelace", "Marie Curie", "Jordan", "Nelson Mandela"]
    places = ["San Jose", "Paris", "the United States", "Kenya"]
    documents = []
    for person, verb, place in product(people, ["in", "visited", "flew to"], places):
        for ending in ([], ["on", "Monday", "."]):
            words = f"{person} {verb} {place}".split()
            document = from_sentences([words + ending])
            spans = [(0, len(person.split()), "PERSON")]
            spans += [(len(words) - len(place.split()), len(words), "GPE")]
            spans += [(len(words) + 1, len(words) + 2, "DATE")] if ending else []
            document.entities = [entity_at(document, s, e, coarse=label) for s, e, label in spans]
            documents.append(document)
    return documents


@pytest.fixture(scope="session")
def tiny_encoder(toy_corpus, tmp_path_factory):
    words = sorted({word for document in toy_corpus for word in document.text.lower().split()})
    path = tmp_path_factory.mktemp("encoder") / "vectors.npz"
    vectors = np.random.default_rng(0).normal(size=(len(words), 16)).astype(np.float32)
    np.savez(path, words=words, vectors=vectors)
    return {"name": "tiny", "files": {"vectors": str(path)}}


@pytest.fixture(scope="session")
def tiny_model(toy_corpus, tiny_encoder, tmp_path_factory):
    """A model folder, really trained on `toy_corpus`, that gives each mention its root type."""
    from fgner.training.tagger import train_tagger

    folder = tmp_path_factory.mktemp("tiny")
    settings = TaggerSettings(units=16, layers=1, batch_size=8, epochs=5, learning_rate=0.03)
    train_tagger(toy_corpus, toy_corpus, tiny_encoder, settings, folder, folder / "tagger")
    derive(folder / "tagger", folder / "model", {"name": "tiny", "stages": {"root": {}}})
    return folder / "model"
