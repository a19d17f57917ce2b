"""Turning a source file into rows, on many cores and in flat memory."""

import multiprocessing
import os
import signal
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from pathlib import Path
from typing import NamedTuple

from fgner.errors import FgnerError
from fgner.files import decode
from fgner.kb.item import Item
from fgner.kb.lines import Block, read_blocks
from fgner.kb.records import parse_line
from fgner.kb.schema import Rows, to_rows


class Parsed(NamedTuple):
    rows: list[tuple[int, Rows]]
    """Each with the number of its line."""
    dropped: Counter[str]
    is_dump: bool


def parse_source(
    source: Path, workers: int, min_sitelinks: int, on_read: Callable[[int], None]
) -> Iterator[Parsed]:
    """The file's blocks, in order."""
    parse = partial(_parse_block, source=source, min_sitelinks=min_sitelinks)
    blocks = read_blocks(source, on_read)
    if workers == 1:
        yield from map(parse, blocks)
        return
    # `Executor.map` would read the whole file ahead.
    pending: deque[Future[Parsed]] = deque()
    try:
        with ProcessPoolExecutor(workers, initializer=_follow_parent) as pool:
            for block in blocks:
                pending.append(pool.submit(parse, block))
                if len(pending) > 2 * workers:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
    except BrokenProcessPool:
        raise FgnerError(f"{source}: a parsing process was killed; try fewer workers") from None


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""

    def exit_after_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_after_parent, daemon=True).start()


def _parse_block(block: Block, source: Path, min_sitelinks: int) -> Parsed:
    rows = []
    dropped: Counter[str] = Counter()
    is_dump = False
    for number, raw in enumerate(block.content.split(b"\n"), block.first_line):
        line = decode(raw, source, number)
        try:
            item, from_dump = parse_line(line)
        except FgnerError as error:
            raise FgnerError(f"{source}, line {number}: {error}") from None
        if item is None:
            continue
        is_dump |= from_dump
        notable = _known_sitelinks(item) >= min_sitelinks
        if item.is_wikimedia_page:
            dropped["Wikimedia pages"] += 1
        elif item.subclass_of:
            # Other items' types are found through classes, however obscure.
            rows.append((number, to_rows(item, linkable=notable)))
        elif not notable:
            dropped["with too few sitelinks"] += 1
        elif from_dump and not (item.label or item.aliases or item.enwiki):
            dropped["with no English name"] += 1
        else:
            rows.append((number, to_rows(item)))
    return Parsed(rows, dropped, is_dump)


def _known_sitelinks(item: Item) -> int:
    return item.sitelinks or int(item.enwiki is not None)
