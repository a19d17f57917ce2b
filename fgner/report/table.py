"""A table, written as tab-separated values for programs and as Markdown for people."""

import csv
import io
import re
from dataclasses import dataclass, field
from typing import NamedTuple


class Bounded(NamedTuple):
    """A figure with its 95% interval: three columns of a .tsv, and one of a .md."""

    value: float
    low: float
    high: float


class Verbatim(str):
    """A number that is already written out."""


Cell = str | int | float | Bounded | None
Row = dict[str, Cell]
SECTION = "section"
"""The key of a row's Markdown heading. Rows under one heading make one Markdown table."""


@dataclass
class Table:
    name: str
    title: str
    columns: dict[str, str]
    """From key to Markdown title. Those with no title are in the .tsv only."""
    rows: list[Row]
    notes: list[str] = field(default_factory=list)
    """In Markdown."""

    def tsv(self) -> str:
        bounded = {key for row in self.rows for key, c in row.items() if isinstance(c, Bounded)}
        ends = {key: ("", "_low", "_high") if key in bounded else ("",) for key in self.columns}
        text = io.StringIO()
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        writer.writerow(key + end for key in ends for end in ends[key])
        for row in self.rows:
            cells: list[Cell] = []
            for key in ends:
                cell = row.get(key)
                cells += cell if isinstance(cell, Bounded) else [cell, None, None][: len(ends[key])]
            writer.writerow(map(_for_spreadsheets, cells))
        return text.getvalue()

    def sections(self) -> dict[str, tuple[list[str], list[Row]]]:
        """By heading: the keys of the columns that people see and that are not empty, and rows."""
        grouped: dict[str, list[Row]] = {}
        for row in self.rows:
            grouped.setdefault(str(row.get(SECTION, "")), []).append(row)
        titled = [key for key, title in self.columns.items() if title]
        return {
            heading: ([k for k in titled if any(r.get(k) not in (None, "") for r in rows)], rows)
            for heading, rows in grouped.items()
        }

    def markdown(self, level: int = 1) -> str:
        blocks = [f"{'#' * level} {self.title}", *self.notes]
        for heading, (keys, rows) in self.sections().items():
            is_text = [any(type(row.get(key)) is str for row in rows) for key in keys]
            lines = [
                [self.columns[key] for key in keys],
                ["---" if text else "--:" for text in is_text],
                *([escape(for_people(row.get(key))) for key in keys] for row in rows),
            ]
            blocks += [f"{'#' * (level + 1)} {escape(heading)}"] if heading else []
            blocks.append("\n".join(f"| {' | '.join(line)} |" for line in lines))
        return "\n\n".join(blocks if self.rows else [*blocks, "This run has none."]) + "\n"


def escape(text: str) -> str:
    """Keep text from being read as Markdown. An underscore within a word is harmless."""
    return re.sub(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(text.split()))


def for_people(cell: Cell) -> str:
    if isinstance(cell, Bounded):
        return "{} ({} to {})".format(*map(_plain, cell))
    return f"{cell:,}" if isinstance(cell, int) else _plain(cell)


def _plain(cell: Cell) -> str:
    return "" if cell is None else f"{cell:z.1f}" if isinstance(cell, float) else str(cell)


def _for_spreadsheets(cell: Cell) -> str:
    if type(cell) is not str:
        return _plain(cell)
    text = " ".join(cell.split())
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
