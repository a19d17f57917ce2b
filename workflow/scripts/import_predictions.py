from pathlib import Path

from job import job

from fgner.evaluation.outside import import_predictions

with job(snakemake) as plan:
    found, output = Path(snakemake.input.found), Path(snakemake.output[0])
    dataset = plan.corpora[snakemake.wildcards.dataset]
    import_predictions(found, dataset, output, snakemake.params.coarse, plan.config.taxonomy)
