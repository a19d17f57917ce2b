from job import job

from fgner.experiment.sample import train_tiny_encoder

with job(snakemake) as plan:
    train, _ = plan.training_splits()
    train_tiny_encoder(train, plan.tiny_encoder)
