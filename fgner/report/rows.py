"""What the rows of every table share: whose they are, and what stands behind them."""

from functools import cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from fgner.evaluation.results import Estimate
from fgner.files import read_text
from fgner.report.outputs import heading
from fgner.report.run import Key, Run
from fgner.report.table import SECTION, Bounded, Row, Table

PLACE = {"dataset": "", "setting": ""}
RESOURCES = {"encoder": "", "wikidata": "", "vectors": ""}
F1_COLUMNS = {
    "micro": ("micro_f1", "micro F1"),
    "type_macro": ("macro_f1", "macro F1"),
    "strict": ("strict_f1", "strict"),
    "loose_macro": ("loose_macro_f1", "loose macro"),
    "span": ("span_f1", "span"),
    "token_micro": ("token_f1", "per token"),
}
"""From metric to column key and title."""


@cache
def published() -> Any:
    return YAML(typ="safe").load(read_text(Path(__file__).with_name("published.yaml")))


def row_for(run: Run, key: Key) -> Row:
    resources = run.system(key.system).model_dump(include=set(RESOURCES))
    return {SECTION: heading(run, key.dataset, key.setting), **key._asdict(), **resources}


def bounded(estimate: Estimate) -> Bounded:
    return Bounded(estimate.f1, estimate.low, estimate.high)


def systems_table(run: Run, names: set[str]) -> Table:
    columns = {"name": "system", "description": "what it is", "encoder": "encoder"}
    columns |= {"wikidata": "Wikidata source", "vectors": "word vectors"}
    rows: list[Row] = [system.model_dump() for system in run.systems if system.name in names]
    return Table("systems", "Systems, and the resources behind them", columns, rows)
