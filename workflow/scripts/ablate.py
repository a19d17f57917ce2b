from job import job

from fgner.experiment.predictions import predict_ablation

with job(snakemake) as plan:
    predict_ablation(plan, snakemake.wildcards.system, snakemake.threads)
