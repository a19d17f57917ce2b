from job import job

from fgner.experiment.predictions import predict_held_out

with job(snakemake) as plan:
    predict_held_out(plan, snakemake.wildcards.system, snakemake.threads)
