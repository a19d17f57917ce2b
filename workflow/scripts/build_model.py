from job import job

from fgner.experiment.predictions import build_model

with job(snakemake) as plan:
    build_model(plan, snakemake.wildcards.system, plan.model(snakemake.wildcards.system))
