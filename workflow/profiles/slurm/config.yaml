# snakemake all --profile workflow/profiles/slurm --config preset=full ontonotes=... workdir=...
# The clone and `workdir` must be on a file system that the nodes share.
executor: slurm
jobs: 16
local-cores: 4
latency-wait: 60
rerun-incomplete: true

# Fill in what your cluster needs.
# default-resources:
#   slurm_account: my-account
#   slurm_partition: cpu
# set-resources:
#   encode: {slurm_partition: gpu}
#   train: {slurm_partition: gpu}
