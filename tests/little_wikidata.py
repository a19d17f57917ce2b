"""A few dozen items, and sentences with their mentions marked, for linkers and typers."""

import json
import re

import numpy as np

from fgner.document import entity_at, from_sentences
from fgner.kb import KnowledgeBase
from fgner.kb.build import build_cache
from fgner.stage import Resources
from fgner.taxonomy import load_taxonomy


def item(id, label, description=None, of="", job="", under="", **fields):
    lists = {"instance_of": of.split(), "occupation": job.split(), "subclass_of": under.split()}
    return {"id": id, "label": label, "description": description, **lists, **fields}


CLASSES = [
    item("Q5", "human"),
    item("Q2221906", "geographic location"),
    item("Q43229", "organization"),
    item("Q2095", "food"),
    item("Q515", "city", under="Q486972"),
    item("Q486972", "human settlement", under="Q2221906 Q515"),  # a cycle
    item("Q6256", "country", under="Q2221906"),
    item("Q4022", "river", under="Q2221906"),
    item("Q10943", "cheese", under="Q2095 Q2221906"),
    item("Q4830453", "business", under="Q43229"),
    item("Q46970", "airline", under="Q4830453"),
    item("Q215380", "musical group", under="Q43229"),
    item("Q5741069", "rock band", under="Q215380"),
    item("Q482994", "album"),
    item("Q208569", "studio album", under="Q482994"),
    item("Q2066131", "athlete"),
    item("Q3665646", "basketball player", under="Q2066131"),
    item("Q19204627", "American football player", under="Q2066131"),
]
THINGS = [
    item(
        "Q41421",
        "Michael Jordan",
        "American basketball player and businessman",
        "Q5",
        "Q3665646",
        aliases=["Michael Jeffrey Jordan"],
        sitelinks=120,
    ),
    item(
        "Q27069141",
        "Michael Jordan",
        "American football cornerback",
        "Q5",
        "Q19204627",
        sitelinks=3,
    ),
    item("Q810", "Jordan", "country in the Middle East", "Q6256"),
    item("Q142", "France", "country in Western Europe", "Q6256"),
    item("Q155", "Brazil", "country in South America", "Q6256", aliases=["Brazilian"]),
    item("Q90", "Paris", "capital of France", "Q515"),
    item("Q830149", "Paris", "city in Lamar County, Texas", "Q515"),
    item("Q16553", "San Jose", "city in California", "Q515"),
    item("Q2796", "iPad", "line of tablet computers"),
    item("Q1653", "Danube River", "river in Europe", "Q4022"),
    item("Q900", "Gouda", "Dutch cheese", "Q10943"),
    item("Q9000", "Gouda", "city in the Netherlands", "Q515"),
    item("Q10000", "Gouda", "village in South Africa", "Q515"),
    item("Q800", "Ter Gouw", None, "Q515", aliases=["Gouda"]),
    item("Q170614", "Ryanair", "Irish low-cost carrier", "Q46970"),
    item("Q44190", "Radiohead", None, "Q5741069"),
    item("Q220726", "Kid A", None, "Q208569"),
    item("Q1994", "1994"),
    item("Q8023", "Nelson Mandela", "President of South Africa", "Q5", sitelinks=250),
]


def write_items(path, items):
    path.write_text("".join(json.dumps(one) + "\n" for one in items), encoding="utf-8")
    return path


def resources(folder, taxonomy=None, more=(), kb=True):
    """`taxonomy` is the text of a YAML file."""
    path = None
    if taxonomy:
        path = folder / "taxonomy.yaml"
        path.write_text(taxonomy, encoding="utf-8")
    if not kb:
        return Resources(folder, load_taxonomy(path), None)
    build_cache(write_items(folder / "items.jsonl", [*CLASSES, *THINGS, *more]), folder / "kb")
    return Resources(folder, load_taxonomy(path), KnowledgeBase.open(folder / "kb"))


def marked(*sentences, taxonomy=None):
    """A document from `[Michael Jordan|PERSON] won`. Beliefs follow the coarse types."""
    taxonomy = taxonomy or load_taxonomy()
    split, spans, count = [], [], 0
    for sentence in sentences:
        split.append([])
        for name, coarse, word in re.findall(r"\[([^|]+)\|(\w*)\]|(\S+)", sentence):
            words = (name or word).split()
            spans += [(count, count + len(words), coarse or None)] if name else []
            split[-1] += words
            count += len(words)
    document = from_sentences(split)
    for start, end, coarse in spans:
        entity = entity_at(document, start, end, coarse=coarse)
        fitting = taxonomy.refined_from(coarse) or list(taxonomy.types)
        entity._evidence.belief = belief(taxonomy, dict.fromkeys(fitting, 1))
        document.entities.append(entity)
    return document


def belief(taxonomy, shares):
    vector = np.full(len(taxonomy.types) + 1, 1e-5, dtype=np.float32)
    for path, share in shares.items():
        vector[taxonomy.index[path]] = share
    return vector / vector.sum()


def annotated(document, *stages):
    for stage in stages:
        stage.annotate(document)
    return document.entities
