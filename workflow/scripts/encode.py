from job import job

from fgner.training.corpus import tagger_corpus
from fgner.training.features import encode_shard

with job(snakemake) as plan:
    documents = tagger_corpus(
        *plan.training_splits(), plan.taggers[snakemake.wildcards.tagger].training
    )
    shard = int(snakemake.wildcards.shard), plan.config.shards
    encode_shard(documents, snakemake.params.encoder, plan.workdir, *shard, snakemake.threads)
