"""Progress on standard error: a bar on a terminal, and a few plain lines in a log."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from rich import progress
from rich.console import Console

Item = TypeVar("Item")
console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)


def track(items: Sequence[Item], description: str) -> Iterator[Item]:
    if console.is_terminal:
        yield from progress.track(items, description, console=console, transient=True)
        return
    for done, item in enumerate(items, 1):
        yield item
        tenths = 10 * done // len(items)
        if len(items) >= 10 and tenths > 10 * (done - 1) // len(items):
            console.print(f"{description} [{'#' * tenths:<10}] {done}/{len(items)}")
