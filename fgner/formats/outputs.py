"""Tagged documents as text, a document at a time."""

import re
from enum import StrEnum
from pathlib import Path
from typing import Any

from fgner.document import Document, Entity, tokens_of
from fgner.errors import FgnerError
from fgner.formats import html
from fgner.formats.jsonl import to_line
from fgner.formats.reasons import reasons_of

_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
_NO_VALUE = "_"


class OutputFormat(StrEnum):
    JSONL = "jsonl"
    CONLL = "conll"
    TABLE = "table"
    HTML = "html"

    @classmethod
    def for_file(cls, path: Path) -> "OutputFormat":
        by_suffix = {".conll": cls.CONLL, ".html": cls.HTML, ".htm": cls.HTML}
        return by_suffix.get(path.suffix.lower(), cls.JSONL)

    def frame(self) -> tuple[str, str]:
        """What stands before the first document, and after the last."""
        return html.page_frame() if self == OutputFormat.HTML else ("", "")

    def render(self, document: Document, explain: bool) -> str:
        match self:
            case OutputFormat.JSONL:
                return to_line(document, explain)
            case OutputFormat.CONLL:
                return _conll(document)
            case OutputFormat.TABLE:
                return _table(document, explain)
            case OutputFormat.HTML:
                return html.section(document, explain)


def _conll(document: Document) -> str:
    """Token, OntoNotes tag, id and fine tag. The last is written as FIGER's corpora write it."""
    tokens = tokens_of(document)
    outside = f"O\t{_NO_VALUE}\tO"
    labels = [outside] * len(tokens.words)
    sentence_ends = set(tokens.sentence_ends)
    for entity in document.entities:
        start, end = entity._span
        if any(label is not outside for label in labels[start:end]):
            raise FgnerError(
                f"{entity.text!r:.60} overlaps another mention, which CoNLL cannot show;"
                " use --format jsonl"
            )
        coarse, types = entity.coarse, ",".join(entity.types)
        for index in range(start, end):
            role = "B" if index == start else "I"
            cells = [coarse and f"{role}-{coarse}", entity.kb_id or _NO_VALUE]
            cells += [types and f"{role}-{types}"]
            labels[index] = "\t".join(_cell(cell or "O") for cell in cells)
        sentence_ends.difference_update(range(start + 1, end))
    lines = [f"-DOCSTART-\tO\t{_cell(document.id)}\tO\n\n"]
    for index, (word, label) in enumerate(zip(tokens.words, labels, strict=True), 1):
        lines.append(f"{_cell(word)}\t{label}\n" + "\n" * (index in sentence_ends))
    return "".join(lines)


def _cell(value: str | int | None) -> str:
    return _UNPRINTABLE.sub(_NO_VALUE, _NO_VALUE if value is None else str(value))


def _table(document: Document, explain: bool) -> str:
    from rich.cells import cell_len

    lines = [] if document.id is None else [_printable(document.id)]
    if not document.entities:
        return "\n".join([*lines, "(no entities)", "", ""])
    rows = [["mention", "span", "coarse", "types", "score", "link"], *map(_row, document.entities)]
    filled = [i for i in range(len(rows[0])) if any(row[i] for row in rows[1:])]
    widths = {i: min(60, max(cell_len(row[i]) for row in rows)) for i in filled}

    def aligned(row: list[str]) -> str:
        return "  ".join(row[i] + " " * (widths[i] - cell_len(row[i])) for i in filled).rstrip()

    lines += [aligned(rows[0]), "  ".join("─" * width for width in widths.values())]
    for entity, row in zip(document.entities, rows[1:], strict=True):
        lines.append(aligned(row))
        if explain:
            lines += [f"    {_printable(reason)}" for reason in reasons_of(entity)]
    return "\n".join([*lines, "", ""])


def _row(entity: Entity) -> list[str]:
    score = None if entity.score is None else f"{entity.score:.2f}"
    cells = [entity.text, f"{entity.start}-{entity.end}", entity.coarse, " ".join(entity.types)]
    return [_printable(cell or "") for cell in [*cells, score, entity.kb_id]]


def _printable(value: Any) -> str:
    """On one line, and with nothing that a terminal would obey."""
    return _UNPRINTABLE.sub(" ", str(value))
