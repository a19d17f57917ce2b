from pathlib import Path

from job import job

from fgner.experiment.shipping import ship

with job(snakemake) as plan:
    labels = (list(map(Path, snakemake.input[name])) for name in ("written", "relabelled"))
    ship(plan, snakemake.wildcards.part, *labels, snakemake.threads)
