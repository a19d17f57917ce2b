import json

import pytest

from fgner.training import features, loop
from fgner.training.settings import TaggerSettings
from fgner.training.tagger import train_tagger

SETTINGS = TaggerSettings(units=8, layers=2, batch_size=16, epochs=3, learning_rate=0.02)


def test_a_killed_run_resumes_to_the_same_weights(toy_corpus, tiny_encoder, tmp_path, monkeypatch):
    def train(name):
        folder = tmp_path / name
        train_tagger(toy_corpus, toy_corpus, tiny_encoder, SETTINGS, folder, folder / "model")
        return (folder / "model" / "tagger.onnx").read_bytes()

    uninterrupted = train("whole")
    track, begun = loop.track, []

    def killed_in_the_second_epoch(batches, label):
        begun.append(label)
        if len(begun) == 2:
            raise KeyboardInterrupt
        return track(batches, label)

    monkeypatch.setattr(loop, "track", killed_in_the_second_epoch)
    with pytest.raises(KeyboardInterrupt):
        train("killed")
    assert not (tmp_path / "killed" / "model").exists()
    assert train("killed") == uninterrupted
    assert [label.split()[2] for label in begun] == ["1", "2", "2", "3"]


def test_the_best_epoch_is_recorded(tiny_model):
    record = json.loads((tiny_model / "training.json").read_text())
    scores = [epoch["development_f1"] for epoch in record["epochs"]]
    assert record["best_epoch"] == scores.index(max(scores)) + 1
    assert max(scores) > 95


def test_shards_share_the_work_and_none_is_redone(toy_corpus, tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.setattr(features, "_CHUNK_WORDS", 100)
    counts = []
    for shard in range(2):
        features.encode_shard(toy_corpus, tiny_encoder, tmp_path, shard, 2)
        counts.append(len(list(tmp_path.rglob("*.npy"))))
    assert 0 < counts[0] < counts[1]
    monkeypatch.setattr(features, "load_encoder", None)
    rows = features.sentence_features(toy_corpus, tiny_encoder, tmp_path, 1)
    assert [len(row) for row in rows] == [len(d.text.split()) for d in toy_corpus]
