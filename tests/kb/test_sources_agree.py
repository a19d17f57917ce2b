"""The slice of Wikidata gives the same results from a query service as from its file."""

from fgner import load
from fgner.encoders.word_vectors import convert
from fgner.evaluation.predict import predict
from fgner.formats.corpus import read_corpus
from fgner.formats.predictions import write_predictions
from fgner.kb import KnowledgeBase
from fgner.kb.build import build_cache
from fgner.manifest import SHIPPED, derive
from tests.sparql_server import serve_items

PAPER = {"stages": {"lowest_qid": {}, "similarity": {"vectors": "vectors", "threshold": 0.1}}}


def test_paper_predictions_on_wiki_gold(shared_data, tmp_path):
    items, model = shared_data / "wikidata" / "items.jsonl.gz", tmp_path / "paper"
    convert(shared_data / "word-vectors" / "explosion-30k.bin.gz", tmp_path / "vectors")
    derive(SHIPPED / "laptop_tagger", model, PAPER, {"vectors": tmp_path / "vectors"})
    gold = read_corpus(shared_data / "figer" / "exp.label")

    def predictions(kb):
        documents = predict(load(model, kb=kb, threads=1), gold, "end_to_end")
        assert sum(bool(entity.kb_id) for each in documents for entity in each.entities) > 100
        write_predictions(tmp_path / "predictions.tsv", documents)
        return (tmp_path / "predictions.tsv").read_text().splitlines()

    build_cache(items, tmp_path / "file.sqlite")
    with serve_items(items, tmp_path / "server") as url:
        served = predictions(KnowledgeBase.open(tmp_path / "served.sqlite", url))
    assert served == predictions(tmp_path / "file.sqlite")
