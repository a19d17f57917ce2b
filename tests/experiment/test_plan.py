import shutil

import pytest

from fgner import FgnerError
from fgner.encoders.word_vectors import convert
from fgner.experiment import predictions
from fgner.experiment.preflight import check_before_training, check_disk
from fgner.experiment.results import run_of
from fgner.manifest import SHIPPED


def test_the_shipped_tagger_needs_no_ontonotes(plan_of):
    plan = plan_of(preset="laptop", tagger="shipped")
    assert plan.source(plan.recipes["paper"]) == SHIPPED / "laptop_tagger"
    assert {key.dataset for key in plan.keys("paper")} == {"wikigold"}


def test_ontonotes_is_tagged_once_for_each_tagger(plan_of):
    plan = plan_of(also=["no_residual"])
    keys = [key for name in plan.chosen for key in plan.keys(name)]
    tagged = [key.system for key in keys if key.dataset == "ontonotes"]
    assert tagged == ["paper", "fast", "small_tagger", "no_residual"]


def test_a_tagger_ablation_differs_from_its_reference_in_one_setting(plan_of):
    taggers = plan_of().taggers
    reference = taggers["small_tagger"].training
    assert (reference.fraction, reference.epochs) == (0.1, 4)
    assert taggers["no_residual"].training == reference.model_copy(update={"residual": False})
    assert taggers["other_encoder"].training == reference


def test_skipping_a_system_skips_what_builds_on_it(plan_of):
    assert plan_of(skip="paper").chosen == ["fast", "fast_with_kb", "coarse_only"]


def test_spacy_joins_when_its_python_is_named(plan_of):
    assert "spacy_lg" not in plan_of().chosen
    assert "spacy_lg" in plan_of(spacy_python=shutil.which("sh")).chosen


def test_an_own_corpus_and_taxonomy_replace_wikigold(plan_of, tiny_model, tmp_path):
    (tmp_path / "types.yaml").write_text("types:\n  /place: {refines: [GPE]}\n")
    (tmp_path / "mine.bio").write_text("Jordan O\nvisited O\nParis B-/place\n")
    entry = {"model": str(tiny_model), "kb": False}
    plan = plan_of(
        preset="laptop",
        tagger="shipped",
        corpus=str(tmp_path / "mine.bio"),
        taxonomy=tmp_path / "types.yaml",
        systems={"mine": entry},
        skip=["paper", "coarse_only", "accurate", "fast", "fast_with_kb"],
    )
    assert (plan.chosen, plan.without_data, list(plan.corpora)) == (["mine"], ["figer"], ["corpus"])
    predictions.predict_whole(plan, "mine", threads=1)
    run = run_of(plan)
    assert run.taxonomy == tmp_path / "types.yaml"
    assert run.predictions[0].read_text().splitlines()[1:] == ["mine\t0\t2\t3\t/place\t\t"]


@pytest.fixture
def check(plan_of, tiny_encoder, tmp_path):
    def check(**settings):
        plan = plan_of(**{"encoder": tiny_encoder, "skip": ["fast", "fast_with_kb"]} | settings)
        (tmp_path / "vectors.txt").write_text("city 1 0\nhotel 0 1\n")
        convert(tmp_path / "vectors.txt", plan.vectors)
        check_before_training(plan, plan.taggers["main"])

    return check


def test_a_wrong_stage_option_is_found_before_training(check):
    entry = {"base": "paper", "changes": {"stages": {"lowest_qid": {"alias": False}}}}
    with pytest.raises(FgnerError, match=r"systems\.mine\.changes: stage lowest_qid .*'alias'"):
        check(systems={"mine": entry})


def test_a_wrong_encoder_option_is_found_before_training(check, tiny_encoder):
    with pytest.raises(FgnerError, match=r"wrong options for the encoder tiny.*'layers'"):
        check(encoder=tiny_encoder | {"layers": 2})


def test_a_taxonomy_that_does_not_fit_the_test_set_is_found_before_training(check, tmp_path):
    (tmp_path / "types.yaml").write_text("types:\n  /band: {}\n")
    with pytest.raises(FgnerError, match="none of its labels is a type"):
        check(taxonomy=tmp_path / "types.yaml")


def test_features_that_cannot_fit_are_refused(tmp_path):
    check_disk(tmp_path, 0)
    with pytest.raises(FgnerError, match=r"GB are free; set `workdir`"):
        check_disk(tmp_path, shutil.disk_usage(tmp_path).total)
