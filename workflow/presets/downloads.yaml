# Every file that can be fetched, under its path within `mirror`. Wherever the config or a rule
# takes a file, it takes one of these names too.
downloads:
  # Wiki(gold), and the FIGER system's own outputs on it
  figer/exp.label:
    url: https://raw.githubusercontent.com/xiaoling/figer/ab0fa64676ed7d21035884dce34d07b8824a573d/aaai/exp.label
    sha256: 802c027ebc7deade86b46f72f141cc1d429d16cbb26d187e7e447499d1df54a6
  figer/outputs/exp.2014-end2end.out:
    url: https://raw.githubusercontent.com/xiaoling/figer/cec0d29baaadd6c893195988884ee340261388a4/aaai/exp.out
    sha256: d024b0eb91baa9958ca67a32646b3995fd8b855a0312f6777a83a88d968b3ff1
  figer/outputs/exp.2016-goldspans.out:
    url: https://raw.githubusercontent.com/xiaoling/figer/1c47d3f4b75422eb636a9afe74774c3bd9c9396e/aaai/exp.out
    sha256: 029ec6f4c6a55ebe0a6d2186264375b18dcc844c018acf4cc6ab7f4f051bfa4d
  # 1k-WFB-g and Wiki-Fair, to tune and check typing and linking
  1k-wfb-g/fner_dev.json:
    url: https://raw.githubusercontent.com/abhipec/HAnDS/ff9658d4226c78b96c02ccf3b91b7d2699f0e4cf/datasets/1k-WFB-g/fner_dev.json
    sha256: 6ccd759ab6283fc8f9f2ec8b18213cc3d3aef9a78561d6158a1eeb6527943c08
  1k-wfb-g/label_patch_fner_to_figer.txt:
    url: https://raw.githubusercontent.com/abhipec/HAnDS/ff9658d4226c78b96c02ccf3b91b7d2699f0e4cf/datasets/label_patch_fner_to_figer.txt
    sha256: 635d8088d25ebe88fab0ce07bce3c7a0fdb604ede0343a081d91156ee89c7b1a
  entity-linking/wiki-fair-no-coref.benchmark.jsonl:
    url: https://raw.githubusercontent.com/ad-freiburg/elevant/8df933fa0a8f54e3e682dc124761c01d48484359/benchmarks/wiki-fair-no-coref.benchmark.jsonl
    sha256: f80207fe17f096eeeb5ad6bd6258bc5f5e49f7d299949c8306e6868f54f8b522
  # The training sets of the shipped models
  few-nerd/inter-train-sample-a.bio.txt:
    url: https://raw.githubusercontent.com/antonioloison/structshot/e5549d081eee8bc7d452074228e038135aa86f5f/data/fewnerd/test.txt
    sha256: fa426070828fdadfb70bbd1647ed3c96931bf225760ecc2cf580428cb847f80d
  few-nerd/inter-train-sample-b.bio.txt:
    url: https://raw.githubusercontent.com/antonioloison/structshot/e5549d081eee8bc7d452074228e038135aa86f5f/data/fewnerd/dev.txt
    sha256: 79c5e0f708ea4fd8ca70caed0504c7b49e02f82f9c2dd5ebb4a5f701f6681767
  few-nerd/inter-dev.txt:
    url: https://raw.githubusercontent.com/wennaq/protoBERT-for-FewNERD/2c5b9963e738a1fa951f0870da1a5f2c77f015cb/data/val-inter-new.txt
    sha256: 468cc0505b0ff2f0c36c3266ff2e8fba6148d0b96c5e487131f310e3a5331043
  few-nerd/inter-test.txt:
    url: https://raw.githubusercontent.com/wennaq/protoBERT-for-FewNERD/2c5b9963e738a1fa951f0870da1a5f2c77f015cb/data/test-inter-new.txt
    sha256: a4300f52ade591648edcba4a09db0ba6888d4374510f3d5982791fafb40e55bd
  multiconer2/en-train90.conll:
    url: https://raw.githubusercontent.com/OMGarad/MultiCoNER-2/5b6ae49e3abb18cb558c69f0dbe8e12757e778e4/multiconer-baseline/en-train90.conll
    sha256: 3d6daf85e8437aa2215dbeed117702ff3d702eb0df0dce84ef131cfd4eb4e1f2
  multiconer2/en-train10.conll:
    url: https://raw.githubusercontent.com/OMGarad/MultiCoNER-2/5b6ae49e3abb18cb558c69f0dbe8e12757e778e4/multiconer-baseline/English/en-train10.conll
    sha256: 4021ece91564a715e7a1b8141435af9da5267ad9854d208cdf8ad54d729e85fb
  multiconer2/en-dev.conll:
    url: https://raw.githubusercontent.com/OMGarad/MultiCoNER-2/5b6ae49e3abb18cb558c69f0dbe8e12757e778e4/multiconer-baseline/English/en-dev.conll
    sha256: cef0633da09ab2ee3386576818acad0aef47e124ca7c7ec557e18de6974326df
  figer-entities/dev.tsv:
    url: https://raw.githubusercontent.com/studio-ousia/textent/2a73ef2f6a0d29d4d1c1085a75fa0b7592bdd376/dataset/entity_typing/dev.tsv
    sha256: 63cd98211b9670bb4bb97b51b95c9c4fae31b69013e708c94a7b2760bdcd948d
  figer-entities/test.tsv:
    url: https://raw.githubusercontent.com/studio-ousia/textent/2a73ef2f6a0d29d4d1c1085a75fa0b7592bdd376/dataset/entity_typing/test.tsv
    sha256: f295aa41d0812f0b5d6e9b48679a983de9ea2ec967deb869fb67331e137eeb8f
  # The paper's resources. Their publishers list no checksums.
  wikipedia2vec/enwiki_20180420_100d.txt.bz2:
    url: http://wikipedia2vec.s3.amazonaws.com/models/en/2018-04-20/enwiki_20180420_100d.txt.bz2
  wikidata/latest-all.json.gz:
    url: https://dumps.wikimedia.org/wikidatawiki/entities/latest-all.json.gz
  elmo/options.json:
    url: https://s3-us-west-2.amazonaws.com/allennlp/models/elmo/2x4096_512_2048cnn_2xhighway/elmo_2x4096_512_2048cnn_2xhighway_options.json
  elmo/weights.hdf5:
    url: https://s3-us-west-2.amazonaws.com/allennlp/models/elmo/2x4096_512_2048cnn_2xhighway/elmo_2x4096_512_2048cnn_2xhighway_weights.hdf5
  # The stand-ins behind results/laptop/. They have no public URL: only a mirror can hold them.
  wikidata/items.jsonl.gz:
    sha256: a826aa7d52bb3ddb0f8389622a0c7edb2a295657adff14238637bfb8fc0296e3
  word-vectors/explosion-30k.bin.gz:
    sha256: bf26b985c3b197bd095702d57b8cf050502acec5df030785f1d0a6c50f93fe09
