# The spaCy baselines.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - spacy=3.8.11
  - spacy-model-en_core_web_sm=3.8.0
  - spacy-model-en_core_web_lg=3.8.0
  - spacy-model-en_core_web_trf=3.8.0
  - pytorch=*=cpu*
  - srsly=2.5.1  # later ones cannot read en_core_web_trf
  - click  # spaCy imports it, but does not ask for it
