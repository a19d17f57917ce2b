"""Filling the cache from a query service, a batch at a time, asking for nothing twice."""

import threading
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from fgner.kb import queries
from fgner.kb.cache import Cache
from fgner.kb.endpoint import Endpoint
from fgner.kb.item import QID, Item, id_number
from fgner.kb.names import spellings
from fgner.kb.schema import to_rows

NAMES_PER_QUERY = 200
ITEMS_PER_QUERY = 200


class SparqlSource:
    def __init__(self, endpoint: Endpoint, cache: Cache) -> None:
        self._endpoint = endpoint
        self._cache = cache
        self._one_query_at_a_time = threading.Lock()
        self._walked_classes: set[str] = set()

    def fetch_names(self, names: Iterable[str]) -> None:
        """Cache the items that bear these names, and every class above them."""
        literals = {
            spelling
            for name in names
            if len(name) <= queries.MAX_NAME_CHARACTERS
            for spelling in spellings(name)
            if queries.can_be_a_name(spelling)
        }
        with self._one_query_at_a_time:
            for batch in _batches(self._unanswered("name", literals), NAMES_PER_QUERY):
                bearers = queries.read_names(self._endpoint.select(queries.names_query(batch)))
                self._fetch_with_classes({id for ids in bearers.values() for id in ids})
                # Last, so that an answered name never lacks anything that its look-up needs.
                with self._cache.transaction():
                    self._note_answers("name", {name: len(bearers[name]) for name in batch})

    def fetch_ids(self, ids: Iterable[str]) -> None:
        with self._one_query_at_a_time:
            self._fetch_items(ids)

    def _fetch_with_classes(self, ids: set[str]) -> None:
        """Walk up a level a query. Cached items are passed too, in case a walk was interrupted."""
        self._fetch_items(ids)
        level = {id for item in self._cached(ids) for id in item.classes}
        walked = set(self._walked_classes)
        while level := level - walked:
            walked |= level
            self._fetch_items(level)
            level = {id for item in self._cached(level) for id in item.subclass_of}
        self._walked_classes = walked

    def _fetch_items(self, ids: Iterable[str]) -> None:
        missing = {id for id in ids if QID.fullmatch(id) and self._cache.item(id) is None}
        for batch in _batches(self._unanswered("id", missing), ITEMS_PER_QUERY):
            items, merged = self._select_items(batch)
            rows = [
                # Which items a short name finds must not depend on what was fetched before.
                to_rows(item)._replace(partial_names=[])
                for item in items.values()
                if not item.is_wikimedia_page
            ]
            rows += [to_rows(item, linkable=False) for item in self._stand_ins(merged)]
            stored = {row.number for row in rows}
            with self._cache.transaction():
                for row in rows:
                    self._cache.put(row, fetched=_today())
                self._note_answers("id", {id: int(id_number(id) in stored) for id in batch})

    def _stand_ins(self, merged: dict[str, str]) -> list[Item]:
        """Statements still point at merged ids; each acts as a subclass of its successor."""
        if not merged:
            return []
        successors, _ = self._select_items(set(merged.values()))
        return [
            successors[new]._replace(id=old, subclass_of=(new,))
            for old, new in merged.items()
            if new in successors
        ]

    def _select_items(self, ids: Iterable[str]) -> tuple[dict[str, Item], dict[str, str]]:
        return queries.read_items(self._endpoint.select(queries.items_query(ids)))

    def _cached(self, ids: set[str]) -> Iterator[Item]:
        return filter(None, map(self._cache.item, ids))

    def _unanswered(self, kind: str, questions: set[str]) -> list[str]:
        asked = "SELECT 1 FROM answers WHERE kind = ? AND question = ?"
        return sorted(each for each in questions if not self._cache.query(asked, kind, each))

    def _note_answers(self, kind: str, found: dict[str, int]) -> None:
        today = _today()
        for question, count in found.items():
            self._cache.query(
                "REPLACE INTO answers VALUES (?, ?, ?, ?)", kind, question, count, today
            )
        self._cache.note_source(self._endpoint.url, f"SPARQL, last asked {today}")


def _batches(values: list[str], size: int) -> Iterator[list[str]]:
    return (values[start : start + size] for start in range(0, len(values), size))


def _today() -> str:
    return datetime.now(UTC).date().isoformat()
