from job import job

from fgner.experiment.results import run_of
from fgner.report.build import write_results

with job(snakemake) as plan:
    write_results(run_of(plan), plan.results)
