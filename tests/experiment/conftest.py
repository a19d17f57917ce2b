from pathlib import Path

import pytest

from fgner.experiment.plan import Plan
from fgner.experiment.preflight import check_paths
from fgner.experiment.presets import load_config

ROOT = Path(__file__).parents[2]


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def plan_of(tmp_path):
    """The plan that the Snakefile would make of these settings."""

    def plan(**settings):
        plan = Plan(load_config({"results": tmp_path / "results"} | settings, ROOT / "workflow"))
        check_paths(plan)
        return plan

    return plan
