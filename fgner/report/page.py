"""The HTML report: one page that needs no other file and no network."""

from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from fgner.evaluation.bootstrap import differences
from fgner.evaluation.results import by_type, estimates
from fgner.evaluation.scorable import Scorable
from fgner.files import write_text
from fgner.report.blame import STAGES
from fgner.report.mistakes import Mistakes, find_mistakes
from fgner.report.outputs import Output
from fgner.report.rows import F1_COLUMNS, bounded
from fgner.report.table import SECTION, Bounded, Row, Table, Verbatim, for_people
from fgner.taxonomy import Taxonomy


@dataclass
class Page:
    title: str
    notes: list[str]
    comparison: Table
    mistakes: list[Mistakes]
    figures: dict[str, str]
    """SVG, by title."""
    tables: list[Table]


def write_page(path: Path, page: Page) -> None:
    environment = Environment(
        loader=PackageLoader("fgner.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"default": vars, "separators": (",", ":")}
    environment.filters["for_people"] = for_people
    environment.filters["base64"] = lambda text: b64encode(text.encode()).decode()
    environment.tests["bounded"] = lambda cell: isinstance(cell, Bounded)
    environment.tests["text"] = lambda cell: type(cell) is str
    html = environment.get_template("report.html").render(page=page, stages=STAGES)
    write_text(path, html.encode("utf-8", "backslashreplace").decode())


def write_score_page(
    path: Path, gold: Path, files: Scorable, systems: list[Path], taxonomy: Taxonomy
) -> None:
    """The report of `fgner score`."""
    outputs = [(str(s), Output(files.gold, d)) for s, d in zip(systems, files.systems, strict=True)]
    totals: list[Row] = []
    types: list[Row] = []
    for name, output in outputs:
        scores = estimates(output.counts)
        totals.append({"system": name, **{F1_COLUMNS[m][0]: bounded(s) for m, s in scores.items()}})
        types += [
            {SECTION: name, "type": label, **score.model_dump(), "F1": bounded(score)}
            for label, score in by_type(output.counts).items()
        ]
    type_keys = ("type", "gold", "predicted", "precision", "recall", "F1")
    tables = [Table("f1_by_type", "F1 by type", {key: key for key in type_keys}, types)]
    if len(outputs) == 2:
        tables.insert(0, _paired_test(outputs[0][1], outputs[1][1]))
    note = "F1 in percent, with 95% bootstrap intervals."
    columns = {"system": "system"} | dict(F1_COLUMNS.values())
    comparison = Table("comparison", "Comparison", columns, totals, [note])
    mistakes = [find_mistakes(name, output, taxonomy) for name, output in outputs]
    write_page(
        path, Page(f"fgner score: {gold.name}", files.notes, comparison, mistakes, {}, tables)
    )


def _paired_test(first: Output, second: Output) -> Table:
    rows: list[Row] = [
        {"metric": metric, "difference": Bounded(*gap[:3]), "p": Verbatim(f"{gap.p_value:.3f}")}
        for metric, gap in differences(first.counts, second.counts).items()
    ]
    note = "The first system less the second, with a paired 95% bootstrap interval."
    return Table("paired_test", "Paired test", {key: key for key in rows[0]}, rows, [note])
