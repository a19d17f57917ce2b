"""Labelled JSON Lines: fgner's documents, and the shapes that other tools write."""

from pathlib import Path
from typing import Any

from fgner.document import Document, entity_at
from fgner.errors import FgnerError
from fgner.formats.jsonl import Record, parse_document, parse_record
from fgner.formats.labelled import Corpus, lines_of, split_labels
from fgner.formats.tags import decode_tags

_ENTITY_KEYS = ("entities", "mentions", "spans", "ents")
_LABEL_KEYS = ("types", "labels", "label", "type")
_TAG_KEYS = ("tags", "ner_tags", "labels")


def read_records(text: str, path: Path) -> Corpus:
    """A document a line. One with no `id` takes its line's place among the documents, from 1."""
    numbered = [(number, line) for number, line in enumerate(lines_of(text), 1) if line.strip()]
    places = [f"{path}, line {number}" for number, _ in numbered]
    records = [parse_record(line, place) for (_, line), place in zip(numbered, places, strict=True)]
    if not any(key in record for record in records for key in (*_ENTITY_KEYS, *_TAG_KEYS)):
        raise FgnerError(f'{places[0]}: no "entities", "mentions" or "tags" here or on any line')
    corpus = Corpus(path, [])
    in_tokens = _entities_count_tokens(records)
    if in_tokens:
        corpus.notes.append(f'{path}: "start" and "end" fit tokens, not characters; read as tokens')
    repairs: list[str] = []
    for record, place, (line, _) in zip(records, places, numbered, strict=True):
        document = _document(record, place, in_tokens)
        if not document.entities:
            repairs += _add_tagged(document, record, place)
        if any(entity.text.isspace() for entity in document.entities):
            raise FgnerError(f"{place}: an entity holds nothing but space; check its offsets")
        if document.id is None:
            document.id = len(corpus.documents) + 1
        corpus.documents.append(document)
        if document._tokens is None or document._tokens.words:
            corpus.lines.append(line)
    corpus.notes += [f"{note}; {len(repairs):,} such notes in the file" for note in repairs[:1]]
    return corpus


def _listed(record: Record) -> tuple[str, Any]:
    for key in _ENTITY_KEYS:
        if key in record:
            return key, record[key] or []
    return "entities", []


def _document(record: Record, place: str, in_tokens: bool) -> Document:
    key, entities = _listed(record)
    rest = dict(record)
    rest.pop(key, None)
    if isinstance(entities, list):
        in_tokens = "tokens" in record and (in_tokens or key == "mentions")
        entities = [_in_our_words(fields, in_tokens) for fields in entities]
        if "tokens" in record and any(isinstance(e, dict) and "start" not in e for e in entities):
            rest.pop("text", None)
    rest["entities"] = entities
    return parse_document(rest, place, read_entities=True)


def _in_our_words(fields: Any, in_tokens: bool) -> Any:
    if isinstance(fields, list) and len(fields) == 3:
        fields = dict(zip(("start", "end", "types"), fields, strict=True))
    if not isinstance(fields, dict) or (isinstance(fields.get("types"), list) and not in_tokens):
        return fields
    labels = next((fields[key] for key in _LABEL_KEYS if key in fields), None)
    fields = fields | {"types": split_labels(labels) if isinstance(labels, str) else labels}
    if in_tokens and "token_start" not in fields:
        fields["token_start"] = fields.pop("start", None)
        fields["token_end"] = fields.pop("end", None)
    return fields


def _entities_count_tokens(records: list[Record]) -> bool:
    """Whether offsets beside `tokens` alone would cut words as characters, yet fit as tokens."""
    cuts_a_word = False
    for record in records:
        if "text" in record or "mentions" in record:
            continue
        (_, entities), words = _listed(record), record.get("tokens")
        try:
            spans = [_in_our_words(e, False) for e in entities if "token_start" not in e]
            offsets = [(span["start"], span["end"]) for span in spans]
            padded = f" {' '.join(words or [])} " if offsets else ""
            for start, end in offsets:
                if not 0 <= start < end <= len(words or []):
                    return False
                cuts_a_word = cuts_a_word or padded[start] + padded[end + 1] != "  "
        except (KeyError, TypeError, IndexError):
            return False  # parse_document names the fault.
    return cuts_a_word


def _add_tagged(document: Document, record: Record, place: str) -> list[str]:
    """Read a tag a token, if the record has them."""
    key = next((key for key in _TAG_KEYS if record.get(key)), None)
    if key is None or any(name in record for name in _ENTITY_KEYS):
        return []
    tags, size = record[key], len(document._tokens.words) if document._tokens else 0
    if not isinstance(tags, list) or len(tags) != size or {type(tag) for tag in tags} != {str}:
        raise FgnerError(
            f'{place}: "{key}" must hold a tag such as B-ORG, not a number, for each of the'
            f' {size} "tokens"'
        )
    spans, repairs = decode_tags(tags, [size], lambda _: place)
    document.entities = [entity_at(document, start, end, types=t) for start, end, t in spans]
    return repairs
