# Real scores on two cores. The network's settings are the defaults of `training`.
encoder:
  name: transformer
  model: FacebookAI/roberta-base
  revision: e2da8e2f811d1448a5b465c236feacd80ffbac7b
  layers: 8
shards: 2
stand_ins:
  wikidata: wikidata/items.jsonl.gz
  vectors: word-vectors/explosion-30k.bin.gz
