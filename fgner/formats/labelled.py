"""What every reader of labelled text returns."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from pathlib import Path

from fgner.document import Document, Tokens


@dataclass
class Corpus:
    path: Path
    documents: list[Document]
    lines: list[int] = field(default_factory=list)
    """Where each sentence begins in the file, if known. Raw text counts as one sentence."""
    notes: list[str] = field(default_factory=list)
    """What the reader repaired or had to choose."""


def lines_of(text: str) -> list[str]:
    """Unlike `str.splitlines`, this keeps form feeds and Unicode's separators within a line."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def token_cover(tokens: Tokens, start: int, end: int) -> tuple[int, int]:
    """The tokens that a range of characters touches."""
    first = max(bisect_right(tokens.starts, start) - 1, 0)
    return first, max(bisect_left(tokens.starts, end), first + 1)


def set_tokens(document: Document, tokens: Tokens) -> None:
    """Split a document anew. Each entity gains the range of the tokens that it touches."""
    document._tokens = tokens
    for entity in document.entities:
        entity.token_start, entity.token_end = token_cover(tokens, entity.start, entity.end)


def split_labels(cell: str) -> list[str]:
    """Labels joined by commas, in their order and without repeats."""
    return list(dict.fromkeys(filter(None, map(str.strip, cell.split(",")))))
