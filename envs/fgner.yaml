# Every rule but spaCy's. fgner.post-deploy.sh adds the locked packages and fgner itself.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - pip
