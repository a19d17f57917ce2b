# Figures that others published. None is measured here, and the tables mark each as published.
# Datasets go by the names that a run gives them; a list means the first that the run has.
paper: Fine-Grained Named Entity Recognition using ELMo and Wikidata

# The paper's Table 1.
datasets:
  ontonotes_train: {paper_types: 18, paper_labels: 239617}
  ontonotes_v12: {paper_types: 18, paper_labels: 23325}
  wikigold: {paper_types: 112, paper_labels: 5943}

# The paper's Table 2, end to end.
by_root:
  ontonotes: &ontonotes
    /person: {paper_share: 14, paper_f1: 90}
    /location: {paper_share: 14, paper_f1: 93}
    /organization: {paper_share: 24, paper_f1: 85}
    /event: {paper_share: 1, paper_f1: 70}
    /product: {paper_share: 1, paper_f1: 56}
    /building: {paper_share: 1, paper_f1: 65}
    /art: {paper_share: 2, paper_f1: 54}
    all: {paper_f1: 88.7}
  ontonotes_v12: *ontonotes
  wikigold:
    /person: {paper_share: 23, paper_precision: 79, paper_recall: 59, paper_f1: 66}
    /location: {paper_share: 37, paper_precision: 62, paper_recall: 47, paper_f1: 54}
    /organization: {paper_share: 26, paper_precision: 45, paper_recall: 16, paper_f1: 23}
    /event: {paper_share: 2, paper_precision: 81, paper_recall: 17, paper_f1: 28}
    /product: {paper_share: 2, paper_precision: 44, paper_recall: 4, paper_f1: 8}
    /building: {paper_share: 4, paper_precision: 81, paper_recall: 17, paper_f1: 11}
    /art: {paper_share: 0, paper_precision: 0, paper_recall: 0, paper_f1: 0}
    all: {paper_f1: 52.8}

comparison:
  - system: the paper
    datasets: [wikigold]
    setting: end_to_end
    source: its Table 3
    figures: {micro_f1: 52.8}
  - system: Ling and Weld (2012)
    datasets: [wikigold]
    setting: end_to_end
    source: aaai/aaai.log in github.com/xiaoling/figer
    figures: {strict_f1: 47.3, loose_macro_f1: 63.5, micro_f1: 60.2}
  - system: Ling and Weld (2012)
    datasets: [wikigold]
    setting: given
    source: the paper's Table 3; it seems to be a strict score on given mentions
    figures: {strict_f1: 53.2}
  - system: the paper
    datasets: [ontonotes_v12, ontonotes]
    setting: end_to_end
    source: its Table 3; probably per token, on v12's test split
    figures: {token_f1: 88.7}
  - system: Akbik et al. (2018)
    datasets: [ontonotes]
    setting: end_to_end
    source: the paper's Table 3
    figures: {micro_f1: 89.7}
