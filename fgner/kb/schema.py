"""The cache's tables, and an item as their rows."""

from typing import NamedTuple

import orjson

from fgner.kb.item import Item, id_number
from fgner.kb.names import name_key, partial_keys

APPLICATION_ID = int.from_bytes(b"fgkb")
FORMAT_VERSION = 1
"""Covers the tables, the record's fields and the keys of `names.py`."""

SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
    # `fetched` is the date on which a query service gave the item; null if a file did.
    "CREATE TABLE items (number INTEGER PRIMARY KEY, record BLOB NOT NULL, fetched TEXT)",
    # `position` is 0 for the label, and counts the aliases from 1.
    """CREATE TABLE names (key TEXT, number INTEGER, position INTEGER,
        PRIMARY KEY (key, number, position)) WITHOUT ROWID""",
    # Sorted by notability within a key, so that a common surname costs no more than a rare one.
    """CREATE TABLE partial_names (key TEXT, obscurity INTEGER, number INTEGER,
        PRIMARY KEY (key, obscurity, number)) WITHOUT ROWID""",
    # What a query service was asked for (a name or an id), when, and how many items it had.
    """CREATE TABLE answers (kind TEXT, question TEXT, found INTEGER NOT NULL, date TEXT NOT NULL,
        PRIMARY KEY (kind, question)) WITHOUT ROWID""",
    "CREATE TABLE sources (name TEXT PRIMARY KEY, detail TEXT NOT NULL)",
)


class Rows(NamedTuple):
    """What one item adds to `items`, `names` and `partial_names`."""

    number: int
    record: bytes
    names: list[tuple[str, int, int]]
    partial_names: list[tuple[str, int, int]]


def to_rows(item: Item, linkable: bool = True) -> Rows:
    """An item that is not linkable is found by its id alone."""
    number = id_number(item.id)
    record = orjson.dumps(tuple(item))
    if not linkable:
        return Rows(number, record, [], [])
    keys = [name_key(item.label or ""), *map(name_key, item.aliases)]
    names = [(key, number, position) for position, key in enumerate(keys) if key]
    partial = partial_keys(item).difference(keys)
    return Rows(
        number, record, names, [(key, -_notability(item, number), number) for key in partial]
    )


def from_record(record: bytes) -> Item:
    id, label, aliases, description, classes, occupations, parents, sitelinks, title = orjson.loads(
        record
    )
    return Item(
        id,
        label,
        tuple(aliases),
        description,
        tuple(classes),
        tuple(occupations),
        tuple(parents),
        sitelinks,
        title,
    )


def _notability(item: Item, number: int) -> int:
    """Sitelinks. Where they are unknown, a guess from the id: famous things were entered first."""
    if number < 0:
        return 1000
    if item.sitelinks is not None:
        return item.sitelinks
    return round(200 / (1 + float((number / 1000) ** 0.4)))
