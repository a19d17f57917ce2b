"""Documents as JSON Lines."""

import json
from bisect import bisect_left, bisect_right
from pathlib import Path
from typing import Any

from fgner.document import Document, Entity, entity_at, from_sentences, tokens_of
from fgner.errors import FgnerError
from fgner.files import read_text

Record = dict[str, Any]
_LABEL_KINDS: dict[str, tuple[type, ...]] = {
    "coarse": (str,),
    "types": (list,),
    "score": (float, int),
    "kb_id": (str,),
}


def read_documents(path: Path) -> list[Document]:
    """Every document of a file, with its entities."""
    documents = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            place = f"{path}, line {number}"
            documents.append(parse_document(parse_record(line, place), place, read_entities=True))
    return documents


def parse_record(line: str, place: str) -> Record:
    # Unlike orjson, json keeps long ids exact, and takes NaN and the half emoji of cut-off posts.
    try:
        record = json.loads(line, parse_constant=lambda _: None)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "too large or too deeply nested").removesuffix(" at")
        raise FgnerError(f"{place}: not JSON ({cause}); write one whole object a line") from None
    if not isinstance(record, dict):
        raise FgnerError(f'{place}: not a JSON object; write one a line, as in {{"text": "..."}}')
    return record


def parse_document(record: Record, place: str, read_entities: bool) -> Document:
    """The document in a record. Keys that the format does not name go to `meta`."""
    rest = dict(record)
    document = _take_text(rest, place)
    document.id = rest.pop("id", None)
    if not isinstance(document.id, str | int | None):
        raise FgnerError(f'{place}: "id" must be a string or a whole number')
    entities = rest.pop("entities", None)
    if read_entities and entities is not None:
        if not isinstance(entities, list):
            raise FgnerError(f'{place}: "entities" must be a list')
        document.entities = [
            _parse_entity(fields, document, f"{place}, entity {number}")
            for number, fields in enumerate(entities, 1)
        ]
    meta = rest.get("meta") or {}
    if isinstance(meta, dict) and meta.keys().isdisjoint(rest):
        rest.pop("meta", None)
        rest = meta | rest
    document.meta = rest
    return document


def _take_text(record: Record, place: str) -> Document:
    text, words = record.pop("text", None), record.get("tokens")
    if text is None and words is None:
        keys = ", ".join(f"{key!r:.30}" for key in list(record)[:8]) or "nothing"
        raise FgnerError(
            f'{place}: "text" is missing or null (it has {keys}); add it, or use --text-field'
        )
    if not isinstance(text, str | None):
        raise FgnerError(f"{place}: the text must be a string, not {type(text).__name__}")
    if isinstance(words, list) and all(isinstance(word, str) and word for word in words):
        document = from_sentences([words])
        if text is None or text == document.text:
            del record["tokens"]
            return document
    if text is None:
        raise FgnerError(f'{place}: "tokens" must be a list of strings, none of them empty')
    return Document(text)


def _parse_entity(fields: Any, document: Document, place: str) -> Entity:
    if not isinstance(fields, dict):
        raise FgnerError(f'{place}: must be an object, as in {{"start": 0, "end": 5}}')
    tokens = document._tokens
    if tokens and "start" not in fields and "token_start" in fields:
        entity = entity_at(document, *_range(fields, "token_", len(tokens.words), place))
    else:
        start, end = _range(fields, "", len(document.text), place)
        entity = Entity(start, end, document.text[start:end])
        if tokens:
            entity.token_start = bisect_right(tokens.starts, start) - 1
            entity.token_end = bisect_left(tokens.starts, end)
    if fields.get("text") not in (None, entity.text):
        raise FgnerError(
            f"{place}: its offsets give {entity.text!r:.60}, not {fields['text']!r:.60};"
            " count code points from 0, the end exclusive"
        )
    for key, kinds in _LABEL_KINDS.items():
        if fields.get(key) is not None:
            if not isinstance(fields[key], kinds):
                raise FgnerError(f'{place}: "{key}" must be a {kinds[0].__name__}, or null')
            setattr(entity, key, fields[key])
    if not all(isinstance(name, str) for name in entity.types):
        raise FgnerError(f'{place}: "types" must be a list of strings')
    return entity


def _range(fields: Record, prefix: str, length: int, place: str) -> tuple[int, int]:
    start, end = fields.get(f"{prefix}start"), fields.get(f"{prefix}end")
    if type(start) is not int or type(end) is not int:
        raise FgnerError(f'{place}: needs "{prefix}start" and "{prefix}end", as whole numbers')
    if not 0 <= start < end <= length:
        raise FgnerError(
            f"{place}: {start} to {end} is no span; keep 0 <= {prefix}start < {prefix}end"
            f" <= {length}"
        )
    return start, end


def to_record(document: Document, explain: bool = False) -> Record:
    is_split = document._tokens is not None and document._tokens.given
    record: Record = {"id": document.id, "text": document.text}
    if is_split:
        record["tokens"] = tokens_of(document).words
    record["meta"] = document.meta
    record["entities"] = [_entity_record(entity, is_split, explain) for entity in document.entities]
    return record


def _entity_record(entity: Entity, is_split: bool, explain: bool) -> Record:
    record: Record = {
        "start": entity.start,
        "end": entity.end,
        "text": entity.text,
        "coarse": entity.coarse,
        "types": entity.types,
        "score": entity.score,
        "kb_id": entity.kb_id,
    }
    if is_split:
        record |= {"token_start": entity.token_start, "token_end": entity.token_end}
    if explain:
        record["reason"] = entity.reason
    return record


def to_line(document: Document, explain: bool = False) -> str:
    """One line of JSON, which any reader sees as one line and can store as UTF-8."""
    line = json.dumps(to_record(document, explain), ensure_ascii=False, default=float)
    if not line.isascii():
        for line_end in "\x85\u2028\u2029":
            line = line.replace(line_end, f"\\u{ord(line_end):04x}")
        line = line.encode("utf-8", "backslashreplace").decode()
    return line + "\n"
