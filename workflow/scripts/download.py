from job import job

from fgner.experiment.downloads import fetch

with job(snakemake) as plan:
    name, config = snakemake.wildcards.name, plan.config
    fetch(name, config.downloads[name], config.mirror, plan.download(name))
