import bz2
import hashlib
import json

import numpy as np
from ruamel.yaml import YAML

from fgner.document import split_sentences, tokens_of
from fgner.experiment.plan import WFB, WFB_PATCH, WIKI_FAIR
from fgner.formats.ontonotes import read_split
from fgner.taxonomy import load_taxonomy, plain_name
from tests.file_server import FileServer
from tests.sparql_server import serve_items
from tests.tiny_elmo import write_tiny_hub_elmo


def write_conll_tree(bio, root):
    for split in ("train", "development", "test"):
        lines = []
        for sentence in (s for d in read_split(bio, split) for s in split_sentences(d)):
            words = tokens_of(sentence).words
            tags = ["*"] * len(words)
            for entity in sentence.entities:
                tags[entity.token_start] = f"({entity.coarse}*"
                tags[entity.token_end - 1] += ")"
            rows = zip(words, tags, strict=True)
            lines += [f"nw/{split}/00/a 0 0 {word} X * - - - - {tag} -" for word, tag in rows] + [
                ""
            ]
        path = root / "data" / split / "data/english/annotations/nw" / split / "00/a.v4_gold_conll"
        path.parent.mkdir(parents=True)
        path.write_text("\n".join(lines))
    return root


def local_files(sample):
    """A small counterpart of each file that the preset downloads."""
    words = sorted({word for path in load_taxonomy().types for word in plain_name(path).split()})
    random = np.random.default_rng(0)
    rows = [" ".join([word, *map(str, random.normal(size=32))]) for word in [*words, "ENTITY/Oslo"]]
    sentence = {
        "tokens": ["She", "flew", "to", "Oslo", "."],
        "mentions": [{"start": 3, "end": 4, "labels": ["/location", "/location/city"]}],
    }
    article = {"text": "She flew to Oslo.", "labels": [{"span": [12, 16], "entity_id": "Q585"}]}
    gold = (sample / "exp.label").read_bytes()
    return {
        "figer/exp.label": gold,
        "figer/outputs/exp.2014-end2end.out": gold,
        "figer/outputs/exp.2016-goldspans.out": gold,
        "wikipedia2vec/enwiki_20180420_100d.txt.bz2": bz2.compress(
            "\n".join([f"{len(rows)} 32", *rows, ""]).encode()
        ),
        WFB: "\n".join(json.dumps(sentence | {"fileid": n}) for n in range(10)).encode(),
        WFB_PATCH: b"/location/park,/location /park\n",
        WIKI_FAIR: "\n".join([json.dumps(article)] * 2).encode(),
    }


def test_the_whole_dag_runs_on_local_resources(checkout):
    folder, sample = checkout.folder, checkout.folder / "workflow/sample"
    files = local_files(sample)
    with FileServer(files) as server, serve_items(sample / "items.jsonl", folder / "rdf") as sparql:
        config = {
            "preset": "full",
            "ontonotes": str(write_conll_tree(sample / "ontonotes", folder / "conll-2012")),
            "encoder": {"handle": str(write_tiny_hub_elmo(folder / "elmo"))},
            "wikidata": sparql,
            "shards": 2,
            "downloads": {
                name: {"url": f"{server.url}/{name}", "sha256": hashlib.sha256(body).hexdigest()}
                for name, body in files.items()
            },
            # The same stages as `accurate`, with an encoder that needs no download.
            "systems": {"accurate": {"model": "fast"}},
        }
        YAML().dump(config, folder / "config.yaml")
        checkout.snakemake("all", "--config", "training={epochs: 2}")
    assert sorted(server.asked) == sorted(files)

    model = folder / "results/full/models/paper"
    assert len(json.loads((model / "training.json").read_text())["epochs"]) == 2
    rows = {
        (row["system"], row["dataset"], row["setting"]): row
        for row in checkout.table("results/full/table3_comparison")
    }
    paper = rows["paper", "wikigold", "given"]
    assert paper["encoder"] == "elmo_hub" and sparql in paper["wikidata"]
    assert paper["vectors"] == "enwiki_20180420_100d.txt.bz2"
    assert rows["figer", "wikigold", "end_to_end"]["micro_f1"] == "100.0"
    assert ("accurate", "wfb_held_out", "end_to_end") in rows
    links = {
        row["kb_id"] for row in checkout.table("results/full/predictions/no_neckar.wikigold.given")
    }
    assert "Q41421" in links
    ablations = {row["system"] for row in checkout.table("results/full/ablations")}
    assert {"no_aliases", "threshold_0.3", "accurate_no_structure"} < ablations
    measured = {row["figure"] for row in checkout.table("results/full/other_measurements")}
    assert {"loss in lower case", "lowest Q-id"} < measured
