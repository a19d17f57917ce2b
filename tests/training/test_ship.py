"""The whole of `ship`'s training, on a small encoder and a little text."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import fgner
from fgner.document import tokens_of
from fgner.kb.build import build_cache
from fgner.training import fast, finder, typer
from fgner.training.accurate import train_accurate
from fgner.training.curriculum import Curriculum
from fgner.training.settings import TaggerSettings
from fgner.training.ship_data import ShipData
from fgner.training.sources import label_map, read_written
from fgner.training.standoff import sentence_key
from fgner.training.tagger import train_tagger
from tests.tiny_transformer import write_checkpoint

WRITTEN = Path(__file__).parents[2] / "workflow" / "written"


def write_columns(path, sentences, label_of):
    lines = []
    for sentence in sentences:
        words = tokens_of(sentence).words
        tags = ["O"] * len(words)
        for entity in sentence.entities:
            if label := label_of(entity):
                start, end = entity._span
                tags[start:end] = [f"B-{label}"] + [f"I-{label}"] * (end - start - 1)
        lines += [*map("\t".join, zip(words, tags, strict=True)), ""]
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def write_mapped(path, sentences, name):
    labels = {t: label for label, (_, *types) in label_map(name).items() for t in types}
    return write_columns(path, sentences, lambda entity: labels.get(entity.types[0]))


@pytest.fixture
def data(toy_corpus, tmp_path):
    (tmp_path / "ontonotes").mkdir()
    for split in ("train", "development", "test"):
        write_columns(tmp_path / "ontonotes" / f"{split}.bio", toy_corpus, lambda e: e.coarse)
    sentences = read_written(WRITTEN / "encyclopaedia.txt")[::12]
    (tmp_path / "written.txt").write_text("[Marie Curie|doctor] had [malaria|disease].\n" * 60)
    mention = {"start": 0, "end": 1, "labels": ["/location", "/location/city"]}
    record = {"fileid": "2", "tokens": ["Paris", "grew"], "mentions": [mention]}
    (tmp_path / "wfb.json").write_text(json.dumps(record))
    (tmp_path / "patch.txt").write_text("")
    item = {"id": "Q90", "label": "Paris", "instance_of": ["Q515"]}
    (tmp_path / "items.jsonl").write_text(json.dumps(item))
    build_cache(tmp_path / "items.jsonl", tmp_path / "kb.sqlite")
    words = tokens_of(sentences[0]).words
    (tmp_path / "relabelled.tsv").write_text(f"{sentence_key(words)}\t0 1 person\n")
    first = tokens_of(toy_corpus[0]).sentences()[0]
    (tmp_path / "relabelled-tuning.tsv").write_text(f"{sentence_key(first)}\t0 1 person\n")
    return ShipData(
        tmp_path / "ontonotes",
        [write_mapped(tmp_path / "few-nerd.txt", sentences, "few_nerd")],
        [write_mapped(tmp_path / "multiconer.txt", sentences[:20], "multiconer")],
        [tmp_path / "written.txt"],
        *(tmp_path / name for name in ("written.txt", "relabelled.tsv", "relabelled-tuning.tsv")),
        *(tmp_path / name for name in ("wfb.json", "patch.txt", "items.jsonl", "kb.sqlite")),
    )


def test_both_models_learn_a_kind_that_ontonotes_lacks(data, tmp_path, monkeypatch):
    monkeypatch.setattr(finder, "_LEARNING_RATE", 0.02)
    monkeypatch.setattr(typer, "_EPOCHS", 3)
    monkeypatch.setattr(fast, "ROUNDS", [replace(one, epochs=2) for one in fast.ROUNDS])
    write_checkpoint(tmp_path, data.lexicon_text())
    encoder = {"name": "transformer", "model": str(tmp_path), "revision": None, "layers": 1}
    settings = TaggerSettings(units=16, layers=1, batch_size=16, epochs=2, learning_rate=0.02)
    splits = data.annotated("train"), data.annotated("development")
    train_tagger(*splits, encoder, settings, tmp_path / "work", tmp_path / "tagger")
    curriculum = Curriculum(data, tmp_path / "tagger", settings, tmp_path / "work")
    train_accurate(curriculum, tmp_path / "accurate")
    fast.train_fast(curriculum, tmp_path / "accurate", tmp_path / "fast")
    for name in ("accurate", "fast"):
        entities = fgner.load(tmp_path / name)("Marie Curie had malaria.").entities
        assert [(e.text, e.coarse, e.types) for e in entities] == [
            ("Marie Curie", "PERSON", ["/person", "/person/doctor"]),
            ("malaria", None, ["/disease"]),
        ]
