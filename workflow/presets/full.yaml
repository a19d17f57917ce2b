# The paper as written. See docs/full-run.md.
encoder:
  name: elmo_hub
  handle: https://tfhub.dev/google/elmo/3
training:
  units: 512
  layers: 2
  projection: false
  residual: true
  dropout: 0.2
  batch_size: 32
  epochs: 30
  learning_rate: 0.001  # Adam's default, as the paper gives none
  decay: false
shards: 8
gpus: 1
