from job import job

from fgner.experiment.predictions import find_mentions

with job(snakemake) as plan:
    find_mentions(plan, snakemake.threads)
