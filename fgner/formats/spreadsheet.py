"""CSV and TSV as spreadsheets save them: a document a row."""

import csv
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from fgner.document import Document
from fgner.errors import FgnerError
from fgner.files import decode

_SEPARATORS = ",\t;|"
_TITLE_LINES = 20
_REMEDY = "put quotes around a cell that holds the separator, and double the quotes in it"


def read_rows(
    lines: Iterator[bytes], name: str, text_field: str, max_bytes: int
) -> Iterator[tuple[str, Document | FgnerError]]:
    """Each row's place, and its document or its fault. Columns but text and id go to `meta`."""
    csv.field_size_limit(max(max_bytes - 1, csv.field_size_limit()))
    header_line, separator, header = _find_header(lines, name, text_field)
    headings = _named(header, f"{name}, line {header_line}")
    text_heading = _heading(headings, text_field)
    id_heading = _heading([heading for heading in headings if heading != text_heading], "id")
    # Cells are decoded one by one, so that a bad byte spoils its own row only.
    rows = csv.reader(
        (line.decode("latin-1") for line in lines),
        delimiter=separator,
        strict=True,
        skipinitialspace=header[-1].startswith(" "),
    )
    while True:
        number = header_line + rows.line_num + 1
        place = f"{name}, line {number}"
        try:
            cells = [decode(cell.encode("latin-1"), name, number) for cell in next(rows)]
        except StopIteration:
            return
        except csv.Error as error:
            last = header_line + rows.line_num
            extent = f" in the row that runs to line {last}" if last > number else ""
            yield place, FgnerError(f"{place}: {error}{extent}; {_REMEDY}")
            continue
        except FgnerError as error:
            yield place, error
            continue
        if not "".join(cells).strip():
            continue
        if len(cells) < len(headings) or "".join(cells[len(headings) :]).strip():
            counts = f"{len(cells)} cells, but the header has {len(headings)}"
            yield place, FgnerError(f"{place}: {counts}; {_REMEDY}")
        else:
            meta = dict(zip(headings, cells, strict=False))
            text, id = meta.pop(text_heading or ""), meta.pop(id_heading or "", None)
            yield place, Document(text, id=id or None, meta=meta)


def _find_header(lines: Iterator[bytes], name: str, text_field: str) -> tuple[int, str, list[str]]:
    """The first line with a cell that names the text. What stands above it is a title."""
    widest: list[str] = []
    for number, raw in enumerate(islice(lines, _TITLE_LINES), 1):
        line = decode(raw, name, number)[:100_000]
        splits = {mark: next(csv.reader([line], delimiter=mark), []) for mark in _SEPARATORS}
        fitting = [mark for mark in _SEPARATORS if _heading(splits[mark], text_field)]
        if fitting:
            separator = max(fitting, key=lambda mark: len(splits[mark]))
            if len(splits[separator]) == 1 and name.lower().removesuffix(".gz").endswith(".tsv"):
                separator = "\t"
            return number, separator, splits[separator]
        if len(widest) < 2:
            widest = max(widest, *splits.values(), key=len)
    found = ", ".join(repr(cell[:30]) for cell in widest[:12]) or "nothing"
    raise FgnerError(
        f"{name}, line 1: no column {text_field!r} among {found}; name it with --text-field"
    )


def _named(cells: list[str], place: str) -> list[str]:
    while not cells[-1].strip():
        cells = cells[:-1]
    headings = [cell.strip() or f"column {number}" for number, cell in enumerate(cells, 1)]
    heading, count = Counter(headings).most_common(1)[0]
    if count > 1:
        raise FgnerError(f"{place}: {count} columns are named {heading!r}; rename all but one")
    return headings


def _heading(headings: list[str], wanted: str) -> str | None:
    """The heading as the file spells it, whatever its letter case."""
    alike = [heading for heading in headings if heading.strip().lower() == wanted.strip().lower()]
    return wanted if wanted in alike else next(iter(alike), None)
