#!/usr/bin/env bash
# Snakemake runs this in the new environment, from its working directory: start it in the clone.
set -euo pipefail
"$CONDA_PREFIX/bin/python" -m pip install --quiet --no-deps --requirement envs/requirements.txt
"$CONDA_PREFIX/bin/python" -m pip install --quiet --no-deps --editable .
