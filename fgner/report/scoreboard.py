"""Every figure of a run, as metrics.json holds them. Tables and plots are drawn from it alone."""

import json
from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel

from fgner.evaluation.bootstrap import Difference, differences
from fgner.evaluation.cross_validation import cross_validate
from fgner.evaluation.measurements import Measurement
from fgner.evaluation.metrics import Counts
from fgner.evaluation.results import Estimate, Share, TypeScore, by_type, estimates, share_of
from fgner.evaluation.statistics import Statistics
from fgner.files import read_text
from fgner.report.outputs import TRIMMED, Output
from fgner.report.roots import Roots
from fgner.report.run import Key, Run
from fgner.taxonomy import load_taxonomy

_DECIMALS = 6


class _Keyed(BaseModel):
    system: str
    dataset: str
    setting: str

    @property
    def key(self) -> Key:
        return Key(self.system, self.dataset, self.setting)


class Result(_Keyed):
    scores: dict[str, Estimate]
    by_root: dict[str, Share] = {}
    by_type: dict[str, TypeScore] = {}


class Gap(BaseModel):
    difference: float
    low: float
    high: float
    p_value: float


class Comparison(_Keyed):
    """An oracle is compared with its own system end to end; others keep their setting."""

    kind: Literal["ablation", "oracle", "system"]
    base: str
    gaps: dict[str, Gap]


class Validated(_Keyed):
    thresholds: list[float | None]
    """As chosen for each fold; null where nothing was tuned."""
    folds: list[dict[str, float]]
    pooled: dict[str, float]


class Epoch(BaseModel):
    epoch: int
    loss: float
    development_f1: float


class Scoreboard(BaseModel):
    format_version: int = 1
    results: list[Result]
    comparisons: list[Comparison]
    cross_validation: list[Validated]
    datasets: list[Statistics]
    measurements: list[Measurement]
    training: dict[str, list[Epoch]]

    def result(self, key: Key) -> Result:
        return next(result for result in self.results if result.key == key)


def score_run(run: Run, outputs: dict[Key, Output]) -> Scoreboard:
    roots = Roots(load_taxonomy(run.taxonomy))
    board = Scoreboard(
        results=[_result(run, key, output.counts, roots) for key, output in outputs.items()],
        comparisons=list(_comparisons(run, outputs)),
        cross_validation=list(_validations(run, outputs)),
        datasets=[Statistics.model_validate_json(read_text(path)) for path in run.statistics],
        measurements=[Measurement.model_validate_json(read_text(p)) for p in run.measurements],
        training=_training_curves(run),
    )
    # The last digits of a sum differ from one processor to the next.
    rounded = json.loads(board.model_dump_json(), parse_float=lambda x: round(float(x), _DECIMALS))
    return Scoreboard.model_validate(rounded)


def _result(run: Run, key: Key, counts: Counts, roots: Roots) -> Result:
    result = Result(**key._asdict(), scores=estimates(counts, run.seed))
    if run.is_main(key) and not key.dataset.endswith(TRIMMED):
        groups = roots.group(counts.labels) | {"all": counts.labels}
        result.by_root = {root: share_of(counts, labels) for root, labels in groups.items()}
        result.by_type = by_type(counts, run.seed)
    return result


def _comparisons(run: Run, outputs: dict[Key, Output]) -> Iterator[Comparison]:
    for key, output in outputs.items():
        base = run.system(key.system).base
        bases: dict[Literal["ablation", "oracle", "system"], Key] = {}
        if base:
            bases["ablation"] = key._replace(system=base)
        elif run.is_main(key):
            bases["system"] = next(k for k in outputs if k[1:] == key[1:] and run.is_main(k))
        # An outside system's two settings may come from different versions of it.
        is_ours = run.system(key.system).encoder or key._replace(setting="gold_roots") in outputs
        if is_ours and not base and key.setting != "end_to_end":
            bases["oracle"] = key._replace(setting="end_to_end")
        for kind, other in bases.items():
            gaps: dict[str, Difference] = {}
            if other in outputs and other != key:
                gaps = differences(output.counts, outputs[other].counts, run.seed)
            named = {metric: Gap(**gap._asdict()) for metric, gap in gaps.items()}
            yield Comparison(**key._asdict(), kind=kind, base=other.system, gaps=named)


def sweep_of(run: Run, key: Key) -> dict[float, Key]:
    """The keys of a system's threshold sweep, the nearest to its own threshold first."""
    own = run.system(key.system).threshold
    found = {
        system.threshold: key._replace(system=system.name)
        for system in run.systems
        if system.base == key.system and system.threshold is not None
    }
    if found and own is not None:
        found[own] = key
    present = set(map(Key.of, run.predictions))
    nearest_first = sorted(found, key=lambda threshold: abs(threshold - (own or 0)))
    sweep = {t: found[t] for t in nearest_first if found[t] in present}
    return sweep if len(sweep) > 1 else {}


def _validations(run: Run, outputs: dict[Key, Output]) -> Iterator[Validated]:
    fine = {dataset.name for dataset in run.datasets_with("fine")}
    for key, output in outputs.items():
        if key.dataset in fine and run.is_main(key):
            sweep: list[tuple[float | None, Key]] = [*sweep_of(run, key).items()] or [(None, key)]
            options = {threshold: outputs[k].predicted for threshold, k in sweep}
            found = cross_validate(output.gold, options, run.folds)
            *folds, pooled = (
                {metric: score.f1 for metric, score in scores.items()}
                for scores in [*found.folds, found.pooled]
            )
            yield Validated(
                **key._asdict(), thresholds=found.thresholds, folds=folds, pooled=pooled
            )


def _training_curves(run: Run) -> dict[str, list[Epoch]]:
    """Each tagger's curve, under the name of the first system that has that tagger."""
    curves: dict[str, list[Epoch]] = {}
    for system in run.systems:
        if system.model and (path := system.model / "training.json").is_file():
            curve = [Epoch(**epoch) for epoch in json.loads(read_text(path))["epochs"]]
            if curve not in curves.values():
                curves[system.name] = curve
    return curves
