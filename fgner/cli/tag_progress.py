"""How far a run has come: a bar on a terminal, and now and then a line in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_LOG_SECONDS = 30


@contextmanager
def progress_of(size: int | None, hidden: bool) -> Iterator[Callable[[int, int], None]]:
    """Yield a function to call with the bytes and the documents that are done."""
    if hidden:
        yield lambda bytes_read, documents: None
    elif sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task("tagging", total=size)
            yield lambda bytes_read, documents: bar.update(
                task, completed=bytes_read, description=f"{documents:,} documents"
            )
    else:
        last_line = time.monotonic()

        def log(bytes_read: int, documents: int) -> None:
            nonlocal last_line
            if time.monotonic() - last_line >= _LOG_SECONDS:
                last_line = time.monotonic()
                share = f" ({bytes_read / size:.0%})" if size else ""
                print(f"fgner: {documents:,} documents{share}", file=sys.stderr)

        yield log
