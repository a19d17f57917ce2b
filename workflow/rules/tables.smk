# Scoring: the tables, the figures and the report. Also a target for each system.

from fgner.report.build import FILES

REPORT_SECTIONS = {".html": "Report", ".md": "Tables", ".svg": "Figures"}
SHOWN = [name for name in FILES if Path(name).suffix in REPORT_SECTIONS and name != "README.md"]


rule tables:
    input:
        [path for name in plan.chosen for path in plan.outputs(name)],
        [plan.statistics(name) for name in plan.corpora],
        # These are read too, and a fresh checkout has predictions without them.
        [model_files(plan.folder(name)) for name in plan.chosen if name in plan.whole],
        [model_files(plan.source(plan.recipes[n])) for n in plan.chosen if n in plan.recipes],
        [plan.reasons(n, plan.test.name, END_TO_END) for n in plan.chosen if n in plan.whole],
        code("report", "evaluation", "experiment/results.py"),
    output:
        [plan.results / name for name in FILES if name not in SHOWN],
        [
            report(
                str(plan.results / name),
                caption=f"../report/{REPORT_SECTIONS[Path(name).suffix].lower()}.rst",
                category=REPORT_SECTIONS[Path(name).suffix],
                labels={"name": Path(name).stem},
            )
            for name in SHOWN
        ],
    log:
        log_of("tables"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=4000,
        runtime=60,
    params:
        shown=settings.model_dump(mode="json", include={"folds", "seed", "notice", "systems"}),
    script:
        "../scripts/write_tables.py"


for system in plan.systems:

    rule:
        name:
            system
        input:
            plan.outputs(system),
