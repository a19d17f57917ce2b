import json

import pytest

from fgner import FgnerError
from fgner.experiment.config import Config, System
from fgner.training.settings import TaggerSettings


def own(**entry):
    return {"systems": {"mine": entry}}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"treshold": 0.2}, "unknown key `treshold`; did you mean `threshold`"),
        ({"preset": "huge"}, "no preset 'huge'; choose from sample"),
        ({"threshold": "high"}, "threshold is 'high'"),
        ({"training": {"epochs": "0"}}, "training.epochs is '0'"),
        ({"encoder": {"name": "glove"}}, "must be one of transformer"),
        ({"preset": "laptop"}, "set `ontonotes`.*tagger=shipped"),
        ({"mirror": "nowhere"}, "nowhere: no such folder"),
        ({"vectors": "nowhere.bin"}, "nowhere.bin: no such file or download; correct `vectors`"),
        ({"spacy_python": "nowhere"}, "correct `spacy_python`"),
        ({"also": "no_such"}, "also names no_such"),
        ({"downloads": {"a": {"sha": "0"}}}, "did you mean `sha256`"),
        (own(bas="paper"), "unknown key `systems.mine.bas`; did you mean `base`"),
        (own(description="nothing"), "give one of model, base"),
        (own(base="mine"), "mine builds on mine"),
        (own(base="spacy_sm"), "spacy_sm is not a model"),
        (own(base="fast", training={"epochs": 1}), "cannot train"),
        (own(base="paper", training={"epoch": 1}), "`systems.mine.training.epoch`; did you mean"),
        (own(base="paper", changes={"stage": {}}), "systems.mine.changes"),
        (own(base="paper", changes={"stages": {"root": 1}}), "systems.mine.changes"),
        (own(model="nowhere"), "nowhere: no model.json"),
        (own(predictions={"wikigold.given": "nowhere"}), "correct `systems.mine.predictions"),
        (own(predictions={"wikigold": "a.tsv"}), "systems.mine.predictions.wikigold is"),
        ({"systems": {"../up": {"base": "paper"}}}, "should match pattern"),
    ],
)
def test_a_bad_setting_is_named(plan_of, settings, message):
    with pytest.raises(FgnerError, match=message):
        plan_of(**settings)


def test_nested_strings_from_the_command_line_get_their_types(plan_of):
    changes = {"stages": {"lowest_qid": {"aliases": "false"}, "similarity": "null"}}
    plan = plan_of(
        training={"epochs": "3", "residual": "false"},
        encoder={"name": "transformer", "model": "a/b", "layers": "6"},
        **own(base="paper", changes=changes),
    )
    training = plan.config.training
    assert (training.epochs, training.residual, training.units) == (3, False, 32)
    assert plan.config.encoder["layers"] == 6
    stages = plan.recipes["mine"].changes["stages"]
    assert stages == {"lowest_qid": {"aliases": False}, "similarity": None}


def test_presets_train_as_documented(plan_of):
    assert plan_of(preset="laptop", tagger="shipped").config.training == TaggerSettings()
    full = plan_of(preset="full", tagger="shipped").config.training
    assert (full.units, full.dropout, full.batch_size, full.epochs) == (512, 0.2, 32, 30)


def test_an_encoder_that_is_named_anew_drops_the_presets_options(plan_of):
    files = {"options": "elmo/options.json", "weights": "elmo/weights.hdf5"}
    encoder = {"name": "elmo_allennlp", "files": files}
    plan = plan_of(preset="full", tagger="shipped", encoder=encoder)
    spec = plan.encoder(plan.taggers["main"])
    assert set(spec) == {"name", "files"}
    assert spec["files"]["weights"] == str(plan.download("elmo/weights.hdf5"))


def test_a_stand_in_is_used_only_from_the_mirror_and_never_over_a_choice(plan_of, tmp_path):
    laptop = {"preset": "laptop", "tagger": "shipped", "mirror": tmp_path}
    assert plan_of(**laptop).endpoint
    (tmp_path / "wikidata").mkdir()
    (tmp_path / "wikidata/items.jsonl.gz").touch()
    assert plan_of(**laptop).config.wikidata == "wikidata/items.jsonl.gz"
    assert plan_of(**laptop, wikidata="http://127.0.0.1/").endpoint == "http://127.0.0.1/"


def test_the_schema_file_is_current(root):
    saved = json.loads((root / "workflow/schemas/config.schema.json").read_text())
    assert saved["properties"].keys() == Config.model_fields.keys(), "run: make schema"
    for model in (System, TaggerSettings):
        assert saved["$defs"][model.__name__]["properties"].keys() == model.model_fields.keys()


def test_every_key_is_documented(root):
    page = (root / "docs/config.md").read_text()
    keys = [*Config.model_fields, *System.model_fields, *TaggerSettings.model_fields]
    assert [key for key in keys if f"`{key}`" not in page] == []
