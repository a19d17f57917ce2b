from copy import deepcopy

from fgner.linking.learnt import shipped_weights
from fgner.training.link_weights import FOLDING_PRIOR, RANKING_PRIOR, fit_folding, fit_ranking
from tests.little_wikidata import marked, resources


def labelled(sentence, **answer):
    seen = [marked(sentence) for _ in range(10)]
    gold = deepcopy(seen)
    for document in gold:
        for name, value in answer.items():
            setattr(document.entities[0], name, value)
    return gold, seen


def test_ranking_learns_to_trust_or_distrust_a_kind_of_match(tmp_path):
    wikidata = resources(tmp_path)
    right = fit_ranking(wikidata, *labelled("[Mandela|PERSON]", kb_id="Q8023"))
    wrong = fit_ranking(wikidata, *labelled("[Mandela|PERSON]", kb_id=None))
    assert right["partial"] > RANKING_PRIOR["partial"][0] > wrong["partial"]
    assert right["alias"] == wrong["alias"] == RANKING_PRIOR["alias"][0]


def test_folding_learns_how_far_an_occupation_counts(tmp_path):
    wikidata, ranking = resources(tmp_path), shipped_weights().ranking

    def weight(*types):
        examples = labelled("[Michael Jordan|PERSON]", types=list(types))
        return fit_folding(wikidata, ranking, *examples)["occupation"]

    assert weight("/person", "/person/athlete") > FOLDING_PRIOR["occupation"][0] > weight("/person")
