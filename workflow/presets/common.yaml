# What the three presets share. docs/config.md explains the keys.
wikigold: figer/exp.label
wikidata: https://query.wikidata.org/sparql
vectors: wikipedia2vec/enwiki_20180420_100d.txt.bz2
sweep: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6]
further_tests: true

systems:
  paper:
    description: the paper's method, with the lowest Q-id and the nearest subtype by word vectors
    changes: {stages: {lowest_qid: {}, similarity: {}}}
  accurate:
    description: the shipped `accurate` model
    model: accurate
  fast:
    description: the shipped `fast` model as it is installed, with no knowledge base
    model: fast
    kb: false
  fast_with_kb:
    description: the shipped `fast` model with the knowledge base
    model: fast

  # Baselines
  coarse_only:
    description: the tagger of `paper`, giving each mention its root type alone
    changes: {stages: {root: {}}}
    kb: false
  figer:
    description: the FIGER system's own outputs (2014 end to end, 2016 on given mentions), rescored
    predictions:
      wikigold.end_to_end: figer/outputs/exp.2014-end2end.out
      wikigold.given: figer/outputs/exp.2016-goldspans.out
  trained_on_wikigold:
    description: >-
      logistic regression trained on Wiki(gold), or the test set in its place, and
      cross-validated; end to end, it types the spans of `paper`
    classifier: paper
  spacy_sm:
    description: spaCy's en_core_web_sm, given split sentences; root types alone
    spacy: en_core_web_sm
    optional: true
  spacy_lg:
    description: spaCy's en_core_web_lg, given split sentences; root types alone
    spacy: en_core_web_lg
    optional: true
  spacy_trf:
    description: spaCy's en_core_web_trf, given split sentences; root types alone
    spacy: en_core_web_trf
    optional: true

  # Ablations of the paper's method
  no_aliases:
    description: labels only, no aliases
    base: paper
    changes: {stages: {lowest_qid: {aliases: false}}}
  no_neckar:
    description: no NECKAr narrowing
    base: paper
    changes: {stages: {lowest_qid: {neckar: false}}}
  occupation_only:
    description: always compare the occupation
    base: paper
    changes: {stages: {similarity: {text: occupation}}}
  instance_of_only:
    description: always compare instance-of
    base: paper
    changes: {stages: {similarity: {text: instance_of}}}
  description_only:
    description: always compare the description
    base: paper
    changes: {stages: {similarity: {text: description}}}
  mean_of_cosines:
    description: the mean of cosines, not the cosine of mean vectors
    base: paper
    changes: {stages: {similarity: {cosine: mean_of_pairs}}}
  no_kb:
    description: no knowledge base
    base: paper
    kb: false

  # Ablations of `accurate`
  accurate_no_kb:
    description: no knowledge base
    base: accurate
    kb: false
  accurate_no_context_typer:
    description: no typing from context
    base: accurate
    changes: {context_typer: null}
  accurate_no_extra_mentions:
    description: only the kinds of mention that OntoNotes marks
    base: accurate
    changes: {tagger: {keep_extra: false}}
  accurate_no_structure:
    description: no types from Wikidata's classes
    base: accurate
    changes: {stages: {structure: null}}
  accurate_lowest_qid:
    description: the lowest Q-id, not ranking in context
    base: accurate
    changes: {stages: {context_linker: {rank: lowest_qid}}}
  accurate_no_partial_names:
    description: no candidates by partial names
    base: accurate
    changes: {stages: {context_linker: {partial_names: false}}}
  accurate_no_coreference:
    description: no link to a name given earlier
    base: accurate
    changes: {stages: {context_linker: {coreference: false}}}
  accurate_no_back_off:
    description: never stop at the parent type
    base: accurate
    changes: {stages: {decide: {threshold: 0}}}

  # Ablations of the tagger. Each trains one, so they are small, and outside `all`.
  small_tagger:
    description: a tenth of the training documents, 4 epochs
    base: paper
    training: {fraction: 0.1, epochs: 4}
    optional: true
  no_residual:
    description: no residual connection
    base: small_tagger
    training: {residual: false}
    optional: true
  other_encoder:
    description: all-MiniLM-L6-v2 as the encoder
    base: small_tagger
    encoder:
      name: transformer
      model: sentence-transformers/all-MiniLM-L6-v2
      revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
      layers: 6
    optional: true
