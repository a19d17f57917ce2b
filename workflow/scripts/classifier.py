from pathlib import Path

from job import job

from fgner.evaluation.baseline import cross_validated_typer

with job(snakemake) as plan:
    output, folds = snakemake.output, snakemake.params.folds
    cross_validated_typer(plan.test, Path(output.end_to_end), Path(snakemake.input.spans), folds)
    cross_validated_typer(plan.test, Path(output.given), None, folds)
