from job import job

from fgner.experiment.preflight import check_before_training

with job(snakemake) as plan:
    check_before_training(plan, plan.taggers[snakemake.wildcards.tagger])
