from job import job

from fgner.experiment.predictions import predict_whole

with job(snakemake) as plan:
    predict_whole(plan, snakemake.wildcards.system, snakemake.threads)
