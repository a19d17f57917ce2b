# Settings here, or after --config, override those of the preset (workflow/presets/).
# docs/config.md lists every key.

preset: sample  # sample, laptop or full

# ontonotes: /data/conll-2012  # your licensed copy; laptop and full train on it
# tagger: shipped              # use the package's laptop tagger instead: no OntoNotes, no training
# mirror: /data/mirror         # searched before any download
# workdir: /data/fgner         # features and checkpoints; outside the checkout, they outlive it
