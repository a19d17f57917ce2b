"""Finding how a file with a token a line is laid out."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path

from fgner.errors import FgnerError
from fgner.formats.tags import OUTSIDE, is_tag

DOCUMENT_START = "-DOCSTART-"
TAG_HEADINGS = {"tag", "tags", "label", "labels", "ner", "ne", "ner_tag", "ner_tags", "entity"}
_CHUNK = re.compile(r"O|[BIESLU]-(NP|VP|PP|ADJP|ADVP|SBAR|PRT|CONJP|INTJ|LST|UCP)")
_SAMPLE = 2000


@dataclass(frozen=True)
class Layout:
    separator: str | None
    """A comma or a semicolon; None for tabs or spaces."""
    width: int
    word: int
    tag: int
    rival: int | None
    """Another column that holds entity tags."""


def cells_of(line: str, separator: str | None) -> list[str]:
    if separator:
        try:
            row = next(csv.reader([line], delimiter=separator, strict=True), [])
        except csv.Error:
            row = line.split(separator)  # A quotation mark that is a token, and not quoted.
        return [cell.strip() for cell in row]
    cells = (cell.strip(" ") for cell in line.split("\t" if "\t" in line.strip() else " "))
    return [_unquoted(cell.strip("\t")) for cell in cells if cell.strip("\t")]


def find_layout(lines: list[str], path: Path) -> Layout:
    filled = (line for line in lines if line.strip(" \t,;") and DOCUMENT_START not in line)
    sample = list(islice((line for line in filled if not line.startswith("#")), _SAMPLE))
    if not sample:
        raise FgnerError(f"{path}: no tokens here; expected a token and its tag on each line")
    separator = _find_separator(sample)
    rows = [cells_of(line, separator) for line in sample]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    tagged = [i for i in range(1, width) if 2 * sum(map(is_tag, columns[i])) >= len(columns[i])]
    tagged = [i for i in tagged if not _holds_chunks(columns[i])] or tagged
    tagged = tagged or [i for i in range(1, width) if _holds_bare_labels(columns[i])][-1:]
    if not tagged and width == 2 and all(map(is_tag, columns[0])):
        return Layout(separator, width, word=1, tag=0, rival=None)
    if not tagged:
        raise FgnerError(
            f"{path}, line {lines.index(sample[0]) + 1}: no column of entity tags;"
            " expected a token and its tag (O, B-..., I-...) on each line, or JSON Lines"
        )
    numbered = tagged[-1] > 1 and _counts_up(columns[0])
    # Files that number their tokens put nested mentions after the outer ones.
    tag = _declared_column(lines, width) or (tagged[0] if numbered else tagged[-1])
    rival = next((i for i in tagged if i != tag and set(columns[i]) - set(OUTSIDE)), None)
    return Layout(separator, width, int(numbered), tag, rival)


def _unquoted(cell: str) -> str:
    """Spreadsheets put quotes around a cell that holds a comma or a quote."""
    quoted = len(cell) > 2 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('""', '"') if quoted else cell


def _find_separator(sample: list[str]) -> str | None:
    def rows_with_a_tag(separator: str | None) -> int:
        rows = (cells_of(line[:1000], separator) for line in sample[:100])
        return sum(len(row) > 1 and any(map(is_tag, row)) for row in rows)

    return max([None, ",", ";"], key=rows_with_a_tag)


def _holds_chunks(column: tuple[str, ...]) -> bool:
    return set(column) != {"O"} and all(map(_CHUNK.fullmatch, column))


def _holds_bare_labels(column: tuple[str, ...]) -> bool:
    return "O" in column or all(cell.startswith("/") for cell in column)


def _counts_up(column: tuple[str, ...]) -> bool:
    numbers = [int(cell) for cell in column if cell.isdecimal() and len(cell) < 10]
    steps = all(after in (0, 1, before + 1) for before, after in pairwise(numbers))
    return steps and 2 * len(numbers) > len(column)


def _declared_column(lines: list[str], width: int) -> int | None:
    """The tag column that a CoNLL-U Plus header names."""
    if not lines[0].startswith("# global.columns"):
        return None
    names = lines[0].partition("=")[2].lower().split()[:width]
    return next((i for i, name in enumerate(names) if name.split(":")[-1] in TAG_HEADINGS), None)
