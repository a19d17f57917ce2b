from job import job

from fgner.experiment.predictions import measure

with job(snakemake) as plan:
    measure(plan, snakemake.wildcards.system, snakemake.wildcards.kind, snakemake.threads)
