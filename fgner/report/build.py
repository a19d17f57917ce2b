"""From a run's predictions to everything in its results folder."""

import json
from dataclasses import replace
from pathlib import Path

from fgner.files import write_text
from fgner.report import paper_tables, study_tables
from fgner.report.figures import FIGURES, draw_figures
from fgner.report.mistakes import find_mistakes
from fgner.report.outputs import heading, read_outputs
from fgner.report.page import Page, write_page
from fgner.report.provenance import provenance
from fgner.report.readme import readme
from fgner.report.rows import systems_table
from fgner.report.run import Run
from fgner.report.scoreboard import Scoreboard, score_run
from fgner.report.table import Table, escape
from fgner.taxonomy import load_taxonomy

TABLES = {
    "table1_datasets": paper_tables.datasets,
    "table2_by_root": paper_tables.by_root,
    "table3_comparison": paper_tables.comparison,
    "f1_by_type": paper_tables.by_type,
    "cross_validation": study_tables.cross_validation,
    "ablations": study_tables.ablations,
    "other_measurements": study_tables.other_measurements,
}
REPORT = "work/report.html"
FILES = (
    *(f"{name}.{suffix}" for name in TABLES for suffix in ("tsv", "md")),
    *(f"figures/{name}.svg" for name in FIGURES),
    "metrics.json",
    "provenance.json",
    "README.md",
    REPORT,
)
"""What `write_results` always writes, within its folder. Only `REPORT` holds corpus text."""


def write_results(run: Run, folder: Path) -> None:
    outputs = read_outputs(run)
    board = score_run(run, outputs)
    tables = {name: make(run, board) for name, make in TABLES.items()}
    taxonomy = load_taxonomy(run.taxonomy)
    fine = {dataset.name for dataset in run.datasets_with("fine")}
    mistakes = {
        key: find_mistakes(f"{key.system}: {heading(run, *key[1:])}", output, taxonomy)
        for key, output in outputs.items()
        if key.dataset in fine and run.is_main(key)
    }
    places = [key[1:] for key in mistakes]
    headline = {key.system: found for key, found in mistakes.items() if key[1:] == places[0]}
    figures = draw_figures(run, board, headline)
    files = table_files(run, board) | {f"figures/{name}.svg": svg for name, svg in figures.items()}
    files["metrics.json"] = board.model_dump_json(indent=1) + "\n"
    files["provenance.json"] = json.dumps(provenance(run, outputs), indent=1, default=str) + "\n"
    files["README.md"] = readme(run, tables)
    for name, text in files.items():
        write_text(folder / name, text)
    page = Page(
        title=f"fgner results: {run.preset}",
        notes=[run.notice] if run.notice else [],
        comparison=tables.pop("table3_comparison"),
        mistakes=list(mistakes.values()),
        figures={FIGURES[name]: figures[name] for name in FIGURES if name != "confusions"},
        tables=[*tables.values(), systems_table(run, {system.name for system in run.systems})],
    )
    write_page(folder / REPORT, page)


def table_files(run: Run, board: Scoreboard) -> dict[str, str]:
    """Each table's two files, by name."""
    files: dict[str, str] = {}
    for name, make in TABLES.items():
        table = make(run, board)
        files |= {f"{name}.tsv": table.tsv(), f"{name}.md": _standalone(run, table)}
    return files


def _standalone(run: Run, table: Table) -> str:
    preset = f"Preset `{run.preset}`. {escape(run.notice)}".strip()
    names = {str(row.get("system")) for row in table.rows}
    systems = systems_table(run, names)
    if not systems.rows:
        systems = systems_table(run, {system.name for system in run.systems[:1]})
    return f"{replace(table, notes=[preset, *table.notes]).markdown()}\n{systems.markdown(2)}"
