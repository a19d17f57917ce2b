from job import job

from fgner.experiment.predictions import tag_ontonotes

with job(snakemake) as plan:
    tag_ontonotes(plan, snakemake.wildcards.system, snakemake.threads)
