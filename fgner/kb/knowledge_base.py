"""Finding items by name and by id."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Self

from fgner.errors import FgnerError
from fgner.kb.cache import Cache
from fgner.kb.item import Item, Match
from fgner.kb.names import name_key, partial_query_keys, spellings
from fgner.kb.schema import from_record

if TYPE_CHECKING:
    from fgner.kb.endpoint import Endpoint
    from fgner.kb.sparql import SparqlSource

MAX_PARTIAL_MATCHES = 8
REMEMBERED_NAMES = 10_000
REMEMBERED_ITEMS = 20_000
REMEMBERED_CLASSES = 5_000

_BY_NAME = """SELECT record, position, fetched FROM names JOIN items USING (number)
    WHERE key = ? ORDER BY number, position"""
_BY_PARTIAL_NAME = f"""SELECT obscurity, number, record FROM partial_names JOIN items USING (number)
    WHERE key = ? ORDER BY obscurity, number LIMIT {MAX_PARTIAL_MATCHES}"""


class KnowledgeBase:
    """A cache of items and, if there is one, the query service that fills its gaps."""

    def __init__(self, cache: Cache, service: "SparqlSource | None" = None) -> None:
        self._cache = cache
        self._service = service
        self._matches = lru_cache(REMEMBERED_NAMES)(self._read_matches)
        self._partial_matches = lru_cache(REMEMBERED_NAMES)(self._read_partial_matches)
        self._item = lru_cache(REMEMBERED_ITEMS)(self._read_item)
        self._ancestors = lru_cache(REMEMBERED_CLASSES)(self._walk_up)

    @classmethod
    def open(cls, path: str | Path | None, sparql: "str | Endpoint | None" = None) -> Self:
        """With `sparql`, answers are kept in `path`, or else in the user's cache folder."""
        if sparql is None:
            if path is None:
                raise FgnerError("no knowledge base: give a cache file or a SPARQL endpoint")
            return cls(Cache(Path(path)))
        from fgner.kb.endpoint import Endpoint
        from fgner.kb.sparql import SparqlSource

        endpoint = Endpoint(sparql) if isinstance(sparql, str) else sparql
        cache = Cache(Path(path or endpoint.default_cache), create=True)
        return cls(cache, SparqlSource(endpoint, cache))

    def close(self) -> None:
        self._cache.close()

    @property
    def path(self) -> Path:
        return self._cache.path

    @property
    def source(self) -> str:
        """Where the items came from, as a line for tables."""
        sources = self._cache.query("SELECT name, detail FROM sources ORDER BY rowid")
        return " + ".join(f"{name} ({detail})" for name, detail in sources) or "an empty cache"

    def prefetch(self, names: Iterable[str]) -> None:
        """Ask the query service for many names at once, instead of one at each look-up."""
        if self._service:
            self._service.fetch_names(names)

    @contextmanager
    def looking_up(self, names: Iterable[str]) -> Iterator[None]:
        """A run of look-ups, of which `names` are the likely ones. They go faster within it."""
        self.prefetch(names)
        with nullcontext() if self._service else self._cache.reading():
            yield

    def lookup(self, name: str) -> list[Match]:
        """A match for each label and alias that has the name's key, in the order of `id_number`."""
        return list(self._matches(name))

    def lookup_literal(self, name: str) -> list[Match]:
        """Only the matches that a query service finds too: the same ones from every source."""
        return [match for match in self._matches(name) if match.name in spellings(name)]

    def lookup_partial(self, name: str) -> list[Match]:
        """The items that the name may be short for, the most notable first."""
        return list(self._partial_matches(name))

    def item(self, id: str) -> Item | None:
        return self._item(id)

    def ancestors(self, class_id: str) -> dict[str, int]:
        """The class (at 0) and those above it, by their distance. Callers share the result."""
        return self._ancestors(class_id)

    def _read_matches(self, name: str) -> list[Match]:
        if self._service:
            self._service.fetch_names([name])
        matches = []
        for record, position, fetched in self._cache.query(_BY_NAME, name_key(name)):
            item = from_record(record)
            spelling = item.aliases[position - 1] if position else item.label or ""
            # An item fetched for some other name must not make results depend on earlier texts.
            if not fetched or spelling in spellings(name):
                matches.append(Match(item, spelling, "alias" if position else "label"))
        return matches

    def _read_partial_matches(self, name: str) -> list[Match]:
        keys = partial_query_keys(name)
        rows = {row for key in keys for row in self._cache.query(_BY_PARTIAL_NAME, key)}
        items = [from_record(record) for _, _, record in sorted(rows)[:MAX_PARTIAL_MATCHES]]
        return [
            Match(item, item.label or item.enwiki or item.aliases[0], "partial") for item in items
        ]

    def _read_item(self, id: str) -> Item | None:
        if self._service:
            self._service.fetch_ids([id])
        return self._cache.item(id)

    def _walk_up(self, class_id: str) -> dict[str, int]:
        distances = {class_id: 0}
        queue = [class_id]
        for id in queue:
            item = self._item(id)
            for parent in item.subclass_of if item else ():
                if parent not in distances:
                    distances[parent] = distances[id] + 1
                    queue.append(parent)
        return distances
