from job import job

from fgner.evaluation.statistics import write_statistics

with job(snakemake) as plan:
    for name, dataset in plan.corpora.items():
        write_statistics(dataset, plan.statistics(name))
