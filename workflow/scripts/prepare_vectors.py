from pathlib import Path

from job import job

from fgner.encoders.word_vectors import convert
from fgner.experiment.sample import train_word_vectors
from fgner.taxonomy import load_taxonomy

with job(snakemake) as plan:
    source = Path(snakemake.input[0])
    if snakemake.params.train:
        train_word_vectors(source, load_taxonomy(plan.config.taxonomy), plan.vectors)
    else:
        convert(source, plan.vectors)
