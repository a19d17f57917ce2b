from pathlib import Path

from job import job

from fgner.experiment.shipping import ship

with job(snakemake) as plan:
    ship(
        plan,
        snakemake.wildcards.part,
        list(map(Path, snakemake.input.written)),
        Path(snakemake.input.relabelled),
        Path(snakemake.input.relabelled_tuning),
        snakemake.threads,
    )
