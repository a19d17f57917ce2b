"""`fgner score`."""

import gc
import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from fgner.errors import FgnerError
from fgner.evaluation.bootstrap import differences
from fgner.evaluation.metrics import METRICS, Counts, count
from fgner.evaluation.results import by_type, estimates
from fgner.evaluation.scorable import read_scorable
from fgner.taxonomy import load_taxonomy

_Record = dict[str, Any]


def score(
    gold: Annotated[Path, typer.Argument(metavar="GOLD", help="The right answers.")],
    predicted: Annotated[Path, typer.Argument(metavar="PREDICTED", help="A system's output.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print unrounded JSON.")] = False,
    taxonomy: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The expected types. Default: FIGER's.")
    ] = None,
    compare: Annotated[
        Path | None, typer.Option(metavar="OTHER", help="A second system, for a paired test.")
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write an HTML page of the errors.")
    ] = None,
    trim: Annotated[
        bool, typer.Option("--trim", help="Drop leading articles and possessives on both sides.")
    ] = False,
) -> None:
    """Score a system's mentions and types against the gold ones.

    Reads a token a line (IO, IOB1, BIO, BIOES, BILOU, FIGER's multi-label tags), JSON Lines,
    OntoNotes and fgner's predictions files. Invalid tag sequences are repaired as conlleval
    repairs them: an I- or E- tag that continues nothing starts a mention, and a mention with no
    closing tag ends at its last token. Files that do not line up are refused.
    """
    paths = [predicted, *([compare] if compare else [])]
    if report and report.resolve() in {path.resolve() for path in [gold, *paths]}:
        raise FgnerError(f"{report}: this is an input; give the report a file of its own")
    types = load_taxonomy(taxonomy)
    # Reading makes millions of objects and no cycles; collecting would double its time.
    gc.disable()
    try:
        files = read_scorable(gold, paths, types, trim)
        counts = [count(files.gold, documents) for documents in files.systems]
    finally:
        gc.freeze()
        gc.enable()
    for note in files.notes:
        print("warning:", note, file=sys.stderr)
    record = _record(counts[0])
    if compare:
        gaps = differences(counts[0], counts[1])
        record["compare"] = {
            metric: {"other_f1": other.f1, **gaps[metric]._asdict()}
            for metric, other in counts[1].scores().items()
        }
    if report:
        from fgner.report.page import write_score_page

        write_score_page(report, gold, files, paths, types)
    print(json.dumps(record, indent=1) if as_json else _readable(record, predicted, compare))


def _record(counts: Counts) -> _Record:
    predicted, gold = counts.mentions[:, :2].sum(0)
    return {metric: estimate.model_dump() for metric, estimate in estimates(counts).items()} | {
        "mentions": {"gold": int(gold), "predicted": int(predicted)},
        "by_type": {label: scores.model_dump() for label, scores in by_type(counts).items()},
    }


def _readable(record: _Record, predicted: Path, other: Path | None) -> str:
    """By type first, so that a terminal ends on the totals."""
    heading = ["precision", "recall", "F1", "95% interval"]
    types = [
        [label, *_figures(row), str(row["gold"]), str(row["predicted"])]
        for label, row in record["by_type"].items()
    ]
    blocks = [
        _aligned([["type", *heading, "gold", "predicted"], *types]),
        _aligned([["metric", *heading], *([m, *_figures(record[m])] for m in METRICS)]),
        "{gold:,} gold mentions, {predicted:,} predicted.".format(**record["mentions"]),
    ]
    if other:
        rows = [
            [
                metric,
                f"{record[metric]['f1']:.1f}",
                f"{gap['other_f1']:.1f}",
                f"{gap['difference']:+.1f}",
                f"{gap['low']:+.1f} to {gap['high']:+.1f}",
                f"{gap['p_value']:.3f}",
            ]
            for metric, gap in record["compare"].items()
        ]
        table = _aligned([["F1", "A", "B", "difference", "95% interval", "p"], *rows])
        blocks.append(f"Paired bootstrap test. A is {predicted}, B is {other}.\n{table}")
    return "\n\n".join(blocks)


def _figures(row: _Record) -> list[str]:
    figures = [f"{row[name]:.1f}" for name in ("precision", "recall", "f1")]
    return [*figures, f"{row['low']:.1f} to {row['high']:.1f}"]


def _aligned(rows: list[list[str]]) -> str:
    rows = [[cell if cell.isprintable() else repr(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for name, *cells in rows
    )
