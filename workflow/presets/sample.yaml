# A first run, and CI's: everything is in the repository or trained on the spot.
ontonotes: ./sample/ontonotes
wikigold: ./sample/exp.label
wikidata: ./sample/items.jsonl
vectors: trained
encoder: {name: tiny}
training: {units: 32, batch_size: 8, epochs: 12, learning_rate: 0.01}
sweep: [0.1, 0.5, 0.8]
further_tests: false
notice: >-
  The sample is written for this project and model-labelled. Its scores show only that the
  plumbing works; the real ones are in results/laptop/.

systems:
  accurate: {optional: true}  # it fetches its encoder
  figer: null
