"""Why each predicted entity got its types: a side file from which errors are blamed on stages."""

import json
from pathlib import Path
from typing import Any

from fgner.document import Document, Entity
from fgner.files import read_text, write_text
from fgner.kb import KnowledgeBase
from fgner.taxonomy import Taxonomy


def write_reasons(
    path: Path, documents: list[Document], taxonomy: Taxonomy, kb: KnowledgeBase | None
) -> None:
    """A line an entity. Each candidate gains the types that its Wikidata classes stand for."""
    lines = [
        json.dumps([str(d.id), *e._span, _reason(e, taxonomy, kb)], default=float) + "\n"
        for d in documents
        for e in d.entities
    ]
    write_text(path, "".join(lines))


def add_reasons(path: Path, documents: list[Document]) -> None:
    rows = map(json.loads, read_text(path).splitlines())
    reasons = {(name, start, end): reason for name, start, end, reason in rows}
    for document in documents:
        for entity in document.entities:
            entity.reason = reasons.get((str(document.id), *entity._span), {})


def _reason(entity: Entity, taxonomy: Taxonomy, kb: KnowledgeBase | None) -> dict[str, Any]:
    reason: dict[str, Any] = entity.reason | {"coarse": entity.coarse}
    if kb is not None and "candidates" in reason:
        reason["candidates"] = [
            candidate | {"types": _types_by_class(candidate["id"], taxonomy, kb)}
            for candidate in reason["candidates"]
        ]
    return reason


def _types_by_class(item_id: str, taxonomy: Taxonomy, kb: KnowledgeBase) -> list[str]:
    item = kb.item(item_id)
    own = {*item.instance_of, *item.occupation} if item else set()
    classes = own.union(*map(kb.ancestors, own))
    return [path for path, spec in taxonomy.types.items() if classes.intersection(spec.wikidata)]
