"""One system on one thread, for test_tag.py: python tag_probe.py TEXTS.jsonl SYSTEM MODEL [KB].

It loads the model and says "ready". Given a line, it tags every text and prints what it found.
"""

import json
import sys
from importlib.metadata import version
from pathlib import Path


def load_spacy(model):
    import spacy

    # The small models' NER has its own embedding layer; only the transformer is shared.
    nlp = spacy.load(model, enable=["transformer", "ner"] if "trf" in model else ["ner"])
    return lambda texts: sum(len(doc.ents) for doc in nlp.pipe(texts))


def load_fgner(model, kb=None):
    import fgner

    pipeline = fgner.load(model, kb=kb, threads=1)
    return lambda texts: sum(len(document.entities) for document in pipeline.pipe(texts))


if __name__ == "__main__":
    source, system, *arguments = sys.argv[1:]
    texts = [json.loads(line)["text"] for line in Path(source).read_bytes().splitlines()]
    count_entities = {"spacy": load_spacy, "fgner": load_fgner}[system](*arguments)
    count_entities(["A first call warms the model up, in Oslo on Monday."])
    print("ready", version(system), flush=True)
    input()
    print(count_entities(texts), flush=True)
