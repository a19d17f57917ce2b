import json
import shutil
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import h5py
import numpy as np
import pytest
import tensorflow as tf

from fgner import FgnerError
from fgner.encoders import load_encoder
from fgner.encoders.elmo_allennlp import read_elmo
from fgner.tagging.tokenizer import tokenize
from tests.tiny_elmo import write_tiny_hub_elmo

DOCUMENTS = [
    tokenize(text) for text in ("Hi. Zoë flew to " + "é" * 40 + " today. So?", "", "Bye for now")
]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return write_tiny_hub_elmo(tmp_path_factory.mktemp("elmo")).parent


def from_files(folder):
    files = {"options": "options.json", "weights": "weights.hdf5"}
    return load_encoder({"name": "elmo_allennlp", "files": files}, folder, 1)


def from_hub(handle):
    return load_encoder({"name": "elmo_hub", "handle": str(handle)}, Path(), 1)


@pytest.fixture(scope="module")
def encoder(tiny):
    return from_files(tiny)


@pytest.fixture(scope="module")
def reference(shared_data):
    folder = shared_data / "elmo-fixtures"
    return folder, read_elmo(folder / "options.json", folder / "lm_weights.hdf5")


def stored(path):
    with h5py.File(path) as file:
        return {name: array[()] for name, array in file.items()}


def sentences_of(folder):
    lists = json.loads((folder / "sentences.json").read_text(encoding="utf-8"))
    return [[sentence.split() for sentence in sentences] for sentences in lists]


def test_token_vectors_match_the_reference(reference):
    folder, elmo = reference
    words = (folder / "vocab_test.txt").read_text(encoding="utf-8").split()
    vectors = elmo.embed(words).numpy()
    vectors[[words.index("<S>"), words.index("</S>")]] = elmo.embed_frame()
    expected = stored(folder / "elmo_token_embeddings.hdf5")["embedding"]
    np.testing.assert_allclose(vectors, expected, atol=1e-4, rtol=0)


def test_a_padded_batch_matches_the_references_first_sentences(reference):
    folder, elmo = reference
    batch = [sentences[0] for sentences in sentences_of(folder)]
    lengths = [len(words) for words in batch]
    top = elmo.tokens(tf.ragged.constant(batch).to_tensor(), lengths)["lstm_outputs2"].numpy()
    for row, length in enumerate(lengths):
        expected = np.hstack(list(stored(folder / f"lm_embeddings_{row}.hdf5")["0"]))
        np.testing.assert_allclose(top[row, :length], expected, atol=1e-4, rtol=0)


@pytest.mark.parametrize(("direction", "step"), [(0, 1), (1, -1)])
def test_sentences_read_as_one_stream_match_the_reference(reference, direction, step):
    folder, elmo = reference
    start, end = elmo.embed_frame().numpy()
    for number, sentences in enumerate(sentences_of(folder)):
        framed = [np.vstack([start, elmo.embed(words), end])[::step] for words in sentences]
        top = elmo.run_stack(direction, np.vstack(framed)[None])[1].numpy()[0]
        expected = stored(folder / f"lm_embeddings_{number}.hdf5")
        for index, part in enumerate(np.split(top, np.cumsum([len(x) for x in framed[:-1]]))):
            np.testing.assert_allclose(
                part[::step][1:-1], expected[str(index)][direction], atol=1e-4, rtol=0
            )


def test_each_word_gets_the_row_that_its_sentence_alone_would_give(encoder):
    together = encoder.encode(DOCUMENTS)
    alone = [tokenize(" ".join(words)) for tokens in DOCUMENTS for words in tokens.sentences()]
    assert together.shape == (13, encoder.dimension) == (13, 32)
    np.testing.assert_allclose(together, encoder.encode(alone), atol=1e-5)


def test_a_hub_folder_gives_the_same_vectors(tiny, encoder):
    vectors = from_hub(tiny / "hub").encode(DOCUMENTS)
    np.testing.assert_allclose(vectors, encoder.encode(DOCUMENTS), atol=1e-5)


def test_a_handle_is_downloaded_and_a_damaged_download_is_named(tiny, tmp_path, monkeypatch):
    monkeypatch.setenv("TFHUB_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    Path(shutil.make_archive(tmp_path / "elmo", "gztar", tiny / "hub")).rename(tmp_path / "3")
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}"
    try:
        assert from_hub(f"{address}/3").dimension == 32
        next(tmp_path.glob("cache/*/saved_model.pb")).unlink()
        with pytest.raises(FgnerError, match="delete it to download it again"):
            from_hub(f"{address}/3")
        with pytest.raises(FgnerError, match=r"cannot fetch ELMo .*404.* into a folder"):
            from_hub(f"{address}/4")
    finally:
        server.shutdown()
        server.server_close()


def test_wrong_files_are_named(tiny, tmp_path):
    with pytest.raises(FgnerError, match="no such folder"):
        from_hub(tmp_path / "absent")
    options = (tiny / "options.json").read_text().replace('"dim": 24', '"dim": 25')
    (tmp_path / "options.json").write_text(options)
    weights = (tiny / "weights.hdf5").read_bytes()
    (tmp_path / "weights.hdf5").write_bytes(weights)
    with pytest.raises(FgnerError, match=r"does not describe .*W_0 has the shape"):
        from_files(tmp_path)
    (tmp_path / "weights.hdf5").write_bytes(weights[:5000])
    with pytest.raises(FgnerError, match=r"weights\.hdf5: missing, cut short"):
        from_files(tmp_path)
