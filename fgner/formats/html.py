"""Documents as HTML with their entities highlighted: a page of its own, or a notebook's display."""

import re
import zlib
from collections.abc import Iterator
from functools import cache
from typing import Any

from fgner.document import Document, Entity
from fgner.formats.reasons import reasons_of

_ITEM_ID = re.compile(r"Q[1-9][0-9]*")


def fragment(document: Document) -> str:
    """One document with its styles, to stand inside another page."""
    return str(_macros().styles()) + section(document, explain=False)


def page_frame() -> tuple[str, str]:
    return str(_macros().page_start()), str(_macros().page_end())


def section(document: Document, explain: bool) -> str:
    return str(_macros().section(document.id, _pieces(document, explain)))


@cache
def _macros() -> Any:
    from jinja2 import Environment, PackageLoader

    environment = Environment(loader=PackageLoader(__package__, ""), autoescape=True)
    return environment.get_template("entities.html.jinja").module


def _pieces(document: Document, explain: bool) -> Iterator[tuple[str, dict[str, Any] | None]]:
    """Plain text and the mention that follows it, by turns."""
    position = 0
    for entity in sorted(document.entities, key=lambda entity: (entity.start, -entity.end)):
        yield document.text[position : entity.start], _mention(document, entity, position, explain)
        position = max(position, entity.end)
    yield document.text[position:], None


def _mention(document: Document, entity: Entity, position: int, explain: bool) -> dict[str, Any]:
    label = entity.types[-1] if entity.types else entity.coarse or ""
    family = label.strip("/").partition("/")[0]
    score = None if entity.score is None else f"score {entity.score:.2f}"
    facts = [" ".join(entity.types), entity.coarse, score, entity.kb_id]
    return {
        # The text is shown once, so a mention inside an earlier one is named in its label.
        "text": document.text[max(position, entity.start) : entity.end],
        "label": label if entity.start >= position else f"{entity.text}: {label}",
        "hue": zlib.crc32(family.encode()) % 360,
        "details": "\n".join(filter(None, [*facts, *(reasons_of(entity) if explain else [])])),
        "item": entity.kb_id if _ITEM_ID.fullmatch(entity.kb_id or "") else None,
    }
