"""Wiki-Fair, and other linking benchmarks in ELEVANT's JSON Lines format."""

import re
from pathlib import Path
from typing import Any

import orjson

from fgner.document import Document, Entity
from fgner.errors import FgnerError
from fgner.files import read_text

_Q_ID = re.compile(r"Q\d+")
_NOT_NAMES = ("DATETIME", "QUANTITY")


def read_wiki_fair(path: Path) -> list[Document]:
    """The articles with their names: required, outermost labels that have a capital letter.

    A name that Wikidata lacks has no `kb_id`. Hyperlinks, which give answers away, are not read.
    """
    documents = []
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if not line.strip():
            continue
        try:
            documents.append(_article(orjson.loads(line)))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise FgnerError(
                f"{path}, line {number}: not a Wiki-Fair article ({error});"
                " a line needs text, and labels with span and entity_id"
            ) from None
    if not documents:
        raise FgnerError(f"{path}: no articles; give Wiki-Fair's benchmark.jsonl")
    return documents


def _article(record: dict[str, Any]) -> Document:
    text = record["text"]
    entities = []
    for label in record["labels"]:
        start, end = label["span"]
        if not 0 <= start < end <= len(text):
            raise ValueError(f"the span {start}, {end} is not within the text")
        name, target = text[start:end], label["entity_id"]
        is_required = label.get("parent") is None and not label.get("optional")
        if is_required and name != name.lower() and target not in _NOT_NAMES:
            kb_id = target if _Q_ID.fullmatch(target) else None
            entities.append(Entity(start, end, name, kb_id=kb_id))
    return Document(text, sorted(entities, key=lambda entity: entity.start), id=record.get("id"))
