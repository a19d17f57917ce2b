from job import job

from fgner.training.tagger import train_tagger

with job(snakemake) as plan:
    tagger = plan.taggers[snakemake.wildcards.tagger]
    places = plan.workdir, plan.trained(tagger.name)
    encoder, threads = snakemake.params.encoder, snakemake.threads
    train_tagger(*plan.training_splits(), encoder, tagger.training, *places, threads)
