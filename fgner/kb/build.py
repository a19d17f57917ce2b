"""Making a cache from a file, and adding a file's items to one."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from fgner.errors import FgnerError
from fgner.files import atomic
from fgner.kb.cache import Cache
from fgner.kb.parsing import Parsed, parse_source
from fgner.kb.schema import Rows, from_record

NAME_TABLES = ("names", "partial_names")


@dataclass
class Summary:
    items: int = 0
    names: int = 0
    dropped: Counter[str] = field(default_factory=Counter)

    def __str__(self) -> str:
        dropped = ", ".join(f"{count:,} {why}" for why, count in sorted(self.dropped.items()))
        kept = f"{_counted(self.items, 'item')}, {_counted(self.names, 'name')}"
        return f"{kept}; left out {dropped}" if dropped else kept


def build_cache(
    source: str | Path,
    output: str | Path,
    workers: int = 1,
    min_sitelinks: int = 0,
    on_progress: Callable[[int, int], None] = lambda bytes_read, items: None,
) -> Summary:
    """Stream a Wikidata JSON dump or JSON Lines items into a new cache."""
    source, output = Path(source), Path(output)
    if output.is_dir() or output.resolve() == source.resolve():
        raise FgnerError(f"{output}: is a folder or the source itself; name a new file")
    summary = Summary()
    with atomic(output) as draft, closing(Cache(draft, create=True)) as cache:
        # Names arrive in no order; sorting them once is far quicker than keeping them sorted.
        cache.query("ATTACH ? AS unsorted", f"{draft}.unsorted")
        cache.query("PRAGMA journal_mode = OFF")
        cache.query("PRAGMA unsorted.synchronous = OFF")
        for table in NAME_TABLES:
            cache.query(f"CREATE TABLE unsorted.{table} AS SELECT * FROM main.{table}")
        blocks = parse_source(
            source, workers, min_sitelinks, lambda position: on_progress(position, summary.items)
        )
        with cache.transaction() as connection:
            for block in blocks:
                kept = _insert_items(cache, block, source, summary)
                names = [name for rows in kept for name in rows.names]
                partial_names = [name for rows in kept for name in rows.partial_names]
                for table, values in zip(NAME_TABLES, (names, partial_names), strict=True):
                    connection.executemany(f"INSERT INTO unsorted.{table} VALUES (?, ?, ?)", values)
                summary.items += len(kept)
                summary.names += len(names)
            _require_names(source, summary)
            for table in NAME_TABLES:
                cache.query(
                    f"INSERT INTO main.{table} SELECT * FROM unsorted.{table} ORDER BY 1, 2, 3"
                )
            notable = f" with {min_sitelinks} or more sitelinks" if min_sitelinks else ""
            cache.note_source(source.name, _counted(summary.items, "item") + notable)
    return summary


def add_items(source: str | Path, path: str | Path) -> Summary:
    """Add all of a file's items to a cache, or none. Each replaces any that has its id."""
    source = Path(source)
    summary = Summary()
    seen = set()
    with closing(Cache(Path(path))) as cache, cache.transaction():
        for block in parse_source(source, workers=1, min_sitelinks=0, on_read=lambda _: None):
            summary.dropped += block.dropped
            for line, rows in block.rows:
                if rows.number in seen:
                    _note_repeat(block, source, line, rows, summary)
                    continue
                seen.add(rows.number)
                cache.put(rows)
                summary.items += 1
                summary.names += len(rows.names)
        _require_names(source, summary)
        cache.note_source(source.name, _counted(summary.items, "item"))
    return summary


def _insert_items(cache: Cache, block: Parsed, source: Path, summary: Summary) -> list[Rows]:
    summary.dropped += block.dropped
    kept = []
    for line, rows in block.rows:
        if cache.insert_new(rows):
            kept.append(rows)
        else:
            _note_repeat(block, source, line, rows, summary)
    return kept


def _note_repeat(block: Parsed, source: Path, line: int, rows: Rows, summary: Summary) -> None:
    """A repeat in a dump is not the user's to mend, and must not end hours of work."""
    if not block.is_dump:
        raise FgnerError(
            f"{source}, line {line}: the id {from_record(rows.record).id!r} is used twice; "
            "merge the two items or change one id"
        )
    summary.dropped["repeats"] += 1


def _require_names(source: Path, summary: Summary) -> None:
    if not summary.names:
        raise FgnerError(
            f"{source}: no usable item ({summary}); expected a Wikidata JSON dump, "
            'or lines such as {"id": "Q42", "label": "Douglas Adams"}'
        )


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
