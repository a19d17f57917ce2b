import numpy as np
import pytest

import fgner
from fgner.experiment.shared_vectors import share_vectors
from fgner.training.settings import TaggerSettings
from fgner.training.tagger import train_tagger
from tests.tiny_transformer import write_checkpoint

TEXT = "Marie Curie flew to Paris on Monday."


@pytest.fixture
def model(toy_corpus, tmp_path):
    write_checkpoint(tmp_path, (document.text for document in toy_corpus))
    encoder = {"name": "transformer", "model": str(tmp_path), "revision": None, "layers": 1}
    settings = TaggerSettings(units=16, layers=1, batch_size=8, epochs=3, learning_rate=0.03)
    train_tagger(toy_corpus, toy_corpus, encoder, settings, tmp_path / "train", tmp_path / "model")
    return tmp_path / "model"


def test_a_second_system_reads_the_first_ones_vectors(model, tmp_path):
    def tag(text):
        return share_vectors(fgner.load(model), model, tmp_path / "work")(text)

    alone = fgner.load(model)(TEXT)
    assert alone.entities
    assert tag(TEXT) == alone
    (saved,) = (tmp_path / "work").rglob("*.npy")
    np.save(saved, np.load(saved)[::-1])
    assert tag(TEXT) != alone
    assert tag("Ada Lovelace in Kenya") == fgner.load(model)("Ada Lovelace in Kenya")
