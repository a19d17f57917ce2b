"""The two SPARQL queries, and items from their answers.

Both are plain SPARQL 1.1 and start from a list of exact values, so each is a few index look-ups
on any engine.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from fgner.kb.item import LANGUAGES, QID, Item, make_item

ENTITY = "http://www.wikidata.org/entity/"
MAX_NAME_CHARACTERS = 400
"""No label or alias in Wikidata is longer."""

PREFIXES = f"""PREFIX wd: <{ENTITY}>
PREFIX wdt: <http://www.wikidata.org/prop/direct/>
PREFIX wikibase: <http://wikiba.se/ontology#>
PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
PREFIX skos: <http://www.w3.org/2004/02/skos/core#>
PREFIX schema: <http://schema.org/>
PREFIX owl: <http://www.w3.org/2002/07/owl#>
"""

_IN_OUR_LANGUAGES = f"FILTER(LANG(?value) IN ({', '.join(map(repr, LANGUAGES))}))"
_FIELDS = {
    "label": f"?item rdfs:label ?value {_IN_OUR_LANGUAGES}",
    "alias": f"?item skos:altLabel ?value {_IN_OUR_LANGUAGES}",
    "description": "?item schema:description ?value FILTER(LANG(?value) = 'en')",
    "instance_of": "?item wdt:P31 ?value",
    "occupation": "?item wdt:P106 ?value",
    "subclass_of": "?item wdt:P279 ?value",
    "sitelinks": "?item wikibase:sitelinks ?value",
    "enwiki": "?article schema:about ?item ; schema:name ?value "
    "FILTER(STRSTARTS(STR(?article), 'https://en.wikipedia.org/wiki/'))",
    "merged_into": "?item owl:sameAs ?value",
}
_NOT_IN_ANY_NAME = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class Value(NamedTuple):
    text: str
    language: str | None


Row = dict[str, Value]


def can_be_a_name(text: str) -> bool:
    return 0 < len(text) <= MAX_NAME_CHARACTERS and not _NOT_IN_ANY_NAME.search(text)


def literal(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    # Some engines expand \uXXXX before they parse, even after an escaped backslash.
    escaped = escaped.replace("\\u", "\\\\u0075").replace("\\U", "\\\\u0055")
    return f'"{escaped}"'


def names_query(names: Iterable[str]) -> str:
    values = " ".join(f"{literal(name)}@{language}" for name in names for language in LANGUAGES)
    patterns = [
        f"{{ VALUES ?name {{ {values} }} ?item {predicate} ?name }}"
        for predicate in ("rdfs:label", "skos:altLabel")
    ]
    return _select("?name ?item", patterns)


def items_query(ids: Iterable[str]) -> str:
    """A row for each fact: OPTIONAL patterns would multiply aliases by classes by occupations."""
    values = " ".join(f"wd:{id}" for id in ids)
    patterns = [
        f"{{ VALUES ?item {{ {values} }} {pattern} BIND('{field}' AS ?field) }}"
        for field, pattern in _FIELDS.items()
    ]
    return _select("?item ?field ?value", patterns)


def read_names(rows: Iterable[Row]) -> dict[str, set[str]]:
    """The ids that bear each name."""
    ids = defaultdict(set)
    for row in rows:
        ids[row["name"].text].update(_ids([row["item"]]))
    return ids


def read_items(rows: Iterable[Row]) -> tuple[dict[str, Item], dict[str, str]]:
    """The items by id, and the new id of each that has been merged into another."""
    facts: dict[str, dict[str, list[Value]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        for id in _ids([row["item"]]):
            facts[id][row["field"].text].append(row["value"])
    merged = {id: new for id, fields in facts.items() for new in _ids(fields["merged_into"])}
    return {id: _item(id, fields) for id, fields in facts.items() if id not in merged}, merged


def _select(variables: str, patterns: list[str]) -> str:
    union = "\nUNION ".join(patterns)
    return f"{PREFIXES}SELECT {variables} WHERE {{\n{union}\n}}"


def _item(id: str, fields: dict[str, list[Value]]) -> Item:
    def first(field: str) -> str | None:
        return min((value.text for value in fields[field]), default=None)

    labels = {value.language: value.text for value in fields["label"]}
    sitelinks = first("sitelinks")
    return make_item(
        id,
        [labels.get(language) for language in LANGUAGES],
        [value.text for value in fields["alias"]],
        first("description"),
        _ids(fields["instance_of"]),
        _ids(fields["occupation"]),
        _ids(fields["subclass_of"]),
        int(sitelinks) if sitelinks and sitelinks.isdecimal() else None,
        first("enwiki"),
    )


def _ids(values: Iterable[Value]) -> list[str]:
    """Q-ids alone: properties have labels too, and an unknown value is a blank node."""
    ids = [value.text.removeprefix(ENTITY) for value in values if value.text.startswith(ENTITY)]
    return [id for id in ids if QID.fullmatch(id)]
