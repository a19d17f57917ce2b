import numpy as np
import pytest
from scipy.special import erf, softmax
from tokenizers import Tokenizer

from fgner import FgnerError
from fgner.document import from_sentences, tokens_of
from fgner.encoders import load_encoder
from fgner.encoders.spelling import readable, spaced
from tests.tiny_transformer import HEADS, LAYERS, WIDTH, write_checkpoint

WORDS = ["Marie", "Curie", "visited", "Paris", "and", "Kenya"]


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory):
    folder = tmp_path_factory.mktemp("roberta")
    return folder, write_checkpoint(folder, [" " + " ".join(WORDS)] * 3)


@pytest.fixture(scope="module")
def encoder(checkpoint):
    folder, _ = checkpoint
    return load_encoder({"name": "transformer", "model": str(folder), "layers": LAYERS}, folder, 1)


def tokens(*sentences):
    return tokens_of(from_sentences(sentences))


def reference(weights, ids):
    def dense(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    rows = {"word": ids, "position": np.arange(len(ids)) + 2, "token_type": 0}
    x = sum(weights[f"embeddings.{name}_embeddings.weight"][row] for name, row in rows.items())
    x = norm(x, "embeddings")
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        q, k, v = (
            dense(x, f"{layer}.attention.self.{role}").reshape(len(ids), HEADS, -1)
            for role in ("query", "key", "value")
        )
        attention = softmax(np.einsum("ihd,jhd->hij", q, k) / np.sqrt(WIDTH / HEADS), axis=2)
        mixed = np.einsum("hij,jhd->ihd", attention, v).reshape(len(ids), -1)
        x = norm(x + dense(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        inner = dense(x, f"{layer}.intermediate.dense")
        inner = inner * (1 + erf(inner / np.sqrt(2))) / 2
        x = norm(x + dense(inner, f"{layer}.output.dense"), f"{layer}.output")
    return x


def test_the_8_bit_graph_follows_the_full_precision_arithmetic(checkpoint, encoder):
    folder, weights = checkpoint
    ids = Tokenizer.from_file(str(folder / "tokenizer.json")).encode(". " + " ".join(WORDS)).ids
    expected = reference(weights, ids)[2:-1]
    assert np.sqrt(np.mean((encoder.encode([tokens(WORDS)]) - expected) ** 2)) < 0.05


def test_neighbouring_sentences_are_context_but_other_documents_are_not(encoder):
    alone = encoder.encode([tokens(WORDS)])
    assert np.array_equal(encoder.encode([tokens(WORDS), tokens(["Kenya"])])[:-1], alone)
    assert not np.allclose(encoder.encode([tokens(WORDS, ["Kenya"])])[:-1], alone)


def test_every_word_gets_a_vector_whatever_it_holds(encoder):
    words = ["\u200b", "😀" * 500, "<s>", "\ud800", *["zyx"] * 900]
    vectors = encoder.encode([tokens(words)])
    assert vectors.shape == (len(words), WIDTH)
    assert np.isfinite(vectors).all()


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(FgnerError, match=r"no config\.json"):
        load_encoder({"name": "transformer", "model": str(tmp_path), "layers": 1}, tmp_path, 1)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("“ Ann ’s ” -LRB- well - known -RRB- /.", ' "Ann\'s" (well-known).'),
        ("OBAMA VISITS NEW YORK", " obama visits new york"),
        ("NASA and IBM", " NASA and IBM"),
    ],
)
def test_words_are_read_as_prose(written, read):
    assert "".join(spaced(readable(written.split()))) == read
