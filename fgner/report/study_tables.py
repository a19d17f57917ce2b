"""The tables that go beyond the paper's: cross-validation, ablations and other measurements."""

from statistics import fmean, stdev

from fgner.report.outputs import heading
from fgner.report.rows import F1_COLUMNS, PLACE, RESOURCES, row_for
from fgner.report.run import Run
from fgner.report.scoreboard import Comparison, Scoreboard, Validated
from fgner.report.table import SECTION, Bounded, Row, Table, Verbatim, escape

_VALIDATED = ("micro", "type_macro", "strict", "loose_macro")
_KINDS = {"ablation": "ablations", "oracle": "oracles", "system": "whole systems"}
_ORACLES = {"given": "gold spans", "gold_roots": "gold spans and gold roots"}


def cross_validation(run: Run, board: Scoreboard) -> Table:
    columns = PLACE | {"system": "system", "part": "part", "threshold": "threshold"}
    columns |= dict(F1_COLUMNS[metric] for metric in _VALIDATED) | RESOURCES
    rows = [row for found in board.cross_validation for row in _fold_rows(run, board, found)]
    note = (
        f"{run.folds} contiguous folds of sentences. Where a system has a threshold sweep, each"
        " fold takes the threshold with the best micro F1 on the other folds. `whole set` is the"
        " untuned score of Table 3, and `spread` is the folds' standard deviation."
    )
    return Table("cross_validation", "Cross-validation", columns, rows, [note])


def _fold_rows(run: Run, board: Scoreboard, found: Validated) -> list[Row]:
    def row(part: str, threshold: float | None, f1: dict[str, float]) -> Row:
        written = None if threshold is None else Verbatim(f"{threshold:g}")
        figures = {F1_COLUMNS[metric][0]: f1[metric] for metric in _VALIDATED}
        return row_for(run, found.key) | {"part": part, "threshold": written} | figures

    whole = {metric: estimate.f1 for metric, estimate in board.result(found.key).scores.items()}
    columns = {metric: [fold[metric] for fold in found.folds] for metric in _VALIDATED}
    folds = enumerate(zip(found.thresholds, found.folds, strict=True), 1)
    return [
        row("whole set", run.system(found.system).threshold, whole),
        *(row(f"fold {number}", *fold) for number, fold in folds),
        row("mean", None, {metric: fmean(column) for metric, column in columns.items()}),
        row("spread", None, {metric: stdev(column) for metric, column in columns.items()}),
        row("pooled", None, found.pooled),
    ]


def ablations(run: Run, board: Scoreboard) -> Table:
    columns = PLACE | {"kind": "", "system": "system", "change": "change", "base": "against"}
    columns |= {"precision": "", "recall": "recall"}
    columns |= dict(F1_COLUMNS[metric] for metric in ("micro", "type_macro", "strict"))
    columns |= {"micro_f1_difference": "difference in micro F1", "p_value": "p"}
    columns |= {"recall_difference": "difference in recall"} | RESOURCES
    ordered = sorted(board.comparisons, key=lambda found: list(_KINDS).index(found.kind))
    note = (
        "A difference is the row's score less that of the system it is set against, in points,"
        " with a paired 95% bootstrap interval. An oracle is set against its own system end to"
        " end, so its difference is what the stages that it replaces lose."
    )
    rows = [_ablation_row(run, board, found) for found in ordered]
    return Table("ablations", "Ablations and oracles", columns, rows, [note])


def _ablation_row(run: Run, board: Scoreboard, found: Comparison) -> Row:
    scores = board.result(found.key).scores
    row = row_for(run, found.key) | {"kind": found.kind}
    row |= scores["micro"].model_dump(include={"precision", "recall"})
    row |= {F1_COLUMNS[metric][0]: estimate.f1 for metric, estimate in scores.items()}
    setting = "end_to_end" if found.kind == "oracle" else found.setting
    row[SECTION] = f"{heading(run, found.dataset, setting)}: {_KINDS[found.kind]}"
    if found.kind == "ablation":
        row["change"] = run.system(found.system).description
    elif found.kind == "oracle":
        row["change"] = _ORACLES[found.setting]
    if found.gaps:
        f1, recall = found.gaps["micro"], found.gaps["micro_recall"]
        row |= {"base": found.base, "p_value": Verbatim(f"{f1.p_value:.3f}")}
        row["micro_f1_difference"] = Bounded(f1.difference, f1.low, f1.high)
        row["recall_difference"] = Bounded(recall.difference, recall.low, recall.high)
    return row


def other_measurements(run: Run, board: Scoreboard) -> Table:
    columns = {"measurement": "", "method": "", "system": "system", "figure": "figure"}
    resources = {s.name: s.model_dump(include=set(RESOURCES)) for s in run.systems}
    rows: list[Row] = [
        {SECTION: m.title, "measurement": m.title, "method": m.method, "system": m.system}
        | {"figure": name, "value": value}
        | resources.get(m.system, {})
        for m in board.measurements
        for name, value in m.figures.items()
    ]
    methods = dict.fromkeys(
        f"**{escape(m.title)}.** {escape(m.method)}" for m in board.measurements
    )
    columns |= {"value": "value"} | RESOURCES
    return Table("other_measurements", "Other measurements", columns, rows, list(methods))
