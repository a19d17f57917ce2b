"""The page that a results folder opens on."""

from dataclasses import replace

from fgner.report.figures import FIGURES
from fgner.report.rows import published, systems_table
from fgner.report.run import Run
from fgner.report.table import Table, escape


def readme(run: Run, tables: dict[str, Table]) -> str:
    main = {system.name for system in run.systems if system.base is None}
    first = [system.name for system in run.systems[:1]]

    def of_first_system(table: Table) -> str:
        rows = [r for r in table.rows if r["system"] in first and r["setting"] == "end_to_end"]
        return replace(table, rows=rows).markdown(2)

    links = [f"- [{t.title}]({name}.md) ([tsv]({name}.tsv))" for name, t in tables.items()]
    links += [f"- [{title}](figures/{name}.svg)" for name, title in FIGURES.items()]
    links += [
        "- [metrics.json](metrics.json): the figures behind the tables",
        "- [provenance.json](provenance.json): code, libraries, data, models and settings",
        "- `predictions/`: each system's output, as offsets without text",
        "- `work/report.html`: every error, with its sentence. It holds corpus text, so each run"
        " writes its own and none is committed",
    ]
    blocks = [
        f"# Results of the `{run.preset}` preset",
        f"> {escape(run.notice)}" if run.notice else "",
        f"Written by the workflow. “The paper” is *{published()['paper']}*.",
        f"![{FIGURES['comparison']}](figures/comparison.svg)",
        tables["table3_comparison"].markdown(2),
        systems_table(run, main).markdown(2),
        tables["table1_datasets"].markdown(2),
        of_first_system(tables["table2_by_root"]),
        of_first_system(tables["cross_validation"]),
        tables["other_measurements"].markdown(2) if tables["other_measurements"].rows else "",
        "## Where the errors arise",
        f"![{FIGURES['errors']}](figures/errors.svg)",
        "## In full",
        "\n".join(links),
    ]
    return "\n\n".join(block.strip() for block in blocks if block) + "\n"
