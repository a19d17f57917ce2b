"""The SQLite file that every source fills and every look-up reads."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from fgner.errors import FgnerError
from fgner.kb.item import Item, id_number
from fgner.kb.schema import APPLICATION_ID, FORMAT_VERSION, SCHEMA, Rows, from_record, to_rows

SECONDS_TO_WAIT_FOR_A_WRITER = 120
PAGE_CACHE_KIB = 32_000
_REMEDY = "make one with `fgner kb build SOURCE -o FILE`"


class Cache:
    """Threads may share one, and processes may share its file."""

    def __init__(self, path: Path, create: bool = False) -> None:
        self.path = path
        self._lock = threading.RLock()
        if path.is_dir() or not (create or path.exists()):
            raise FgnerError(f"{path}: no such knowledge-base file; {_REMEDY}")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                path, SECONDS_TO_WAIT_FOR_A_WRITER, isolation_level=None, check_same_thread=False
            )
        except (OSError, sqlite3.Error) as error:
            raise FgnerError(f"{path}: cannot open a knowledge base here: {error}") from None
        if create and self._is_blank():
            self._create_tables()
        self._check_format()
        self.query(f"PRAGMA cache_size = -{PAGE_CACHE_KIB}")

    def close(self) -> None:
        self._connection.close()

    def query(self, statement: str, *values: object) -> list[Any]:
        try:
            with self._lock:
                return self._connection.execute(statement, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise self._explain(error) from None

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Keep the file's read lock over many queries. Taking it costs more than a look-up does."""
        with self._lock:
            self.query("BEGIN")
            try:
                yield
            finally:
                self._connection.rollback()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._connection as connection:
                connection.execute("BEGIN IMMEDIATE")
                yield connection
        except sqlite3.DatabaseError as error:
            raise self._explain(error) from None

    def item(self, id: str) -> Item | None:
        found = self.query("SELECT record FROM items WHERE number = ?", id_number(id))
        return from_record(found[0][0]) if found else None

    def insert_new(self, rows: Rows) -> bool:
        """Store an item without its names, unless its id is taken. Call it within a transaction."""
        statement = "INSERT OR IGNORE INTO items VALUES (?, ?, NULL)"
        return self._connection.execute(statement, (rows.number, rows.record)).rowcount == 1

    def put(self, rows: Rows, fetched: str | None = None) -> None:
        """Store an item in place of any with its id. Call it within a transaction."""
        write = self._connection.executemany
        for (record,) in self.query("SELECT record FROM items WHERE number = ?", rows.number):
            old = to_rows(from_record(record))
            write("DELETE FROM names WHERE (key, number, position) = (?, ?, ?)", old.names)
            write(
                "DELETE FROM partial_names WHERE (key, obscurity, number) = (?, ?, ?)",
                old.partial_names,
            )
        self.query("REPLACE INTO items VALUES (?, ?, ?)", rows.number, rows.record, fetched)
        write("INSERT INTO names VALUES (?, ?, ?)", rows.names)
        write("INSERT INTO partial_names VALUES (?, ?, ?)", rows.partial_names)

    def note_source(self, name: str, detail: str) -> None:
        self.query(
            "INSERT INTO sources VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET detail = ?2",
            name,
            detail,
        )

    def _is_blank(self) -> bool:
        return not self.query("SELECT 1 FROM sqlite_master")

    def _create_tables(self) -> None:
        with self.transaction() as connection:
            # Another process may have got the lock first.
            if self._is_blank():
                for statement in SCHEMA:
                    connection.execute(statement)

    def _check_format(self) -> None:
        if self.query("PRAGMA application_id") != [(APPLICATION_ID,)]:
            raise FgnerError(f"{self.path}: not an fgner knowledge base; {_REMEDY}")
        [(version,)] = self.query("PRAGMA user_version")
        if version != FORMAT_VERSION:
            raise FgnerError(
                f"{self.path}: knowledge base of format {version}, but this fgner reads format "
                f"{FORMAT_VERSION}; delete it and {_REMEDY}"
            )

    def _explain(self, error: sqlite3.DatabaseError) -> FgnerError:
        code = getattr(error, "sqlite_errorcode", None)
        if code == sqlite3.SQLITE_NOTADB:
            return FgnerError(f"{self.path}: not an fgner knowledge base; {_REMEDY}")
        if code == sqlite3.SQLITE_CORRUPT:
            return FgnerError(f"{self.path}: damaged or cut short; delete it and {_REMEDY}")
        return FgnerError(
            f"{self.path}: {error}; check that it is writable, that the disk has room "
            "and that no other program holds it"
        )
