from job import job

from fgner.evaluation.outside import export_sentences

with job(snakemake) as plan:
    dataset, setting = snakemake.wildcards.dataset, snakemake.wildcards.setting
    export_sentences(plan.corpora[dataset], plan.export(dataset, setting), setting == "given")
