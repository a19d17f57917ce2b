"""Predictions as a table of token offsets. It holds no corpus text, so it can be shared."""

import csv
import io
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from fgner.document import Document, Entity, entity_at, tokens_of
from fgner.errors import FgnerError
from fgner.files import atomic, read_text
from fgner.formats.labelled import split_labels

HEADER = ("document", "sentence", "start", "end", "types", "kb_id", "score")
_NAME = r'[ "]*(?:document|sentence|start|end|types|kb.?id|score)[ "]*?'
_HEADER = re.compile(rf"^{_NAME}([\t,; ])(?:{_NAME}\1){{3}}", re.IGNORECASE | re.MULTILINE)
_HEADER_WITHIN = 2000


def is_predictions(text: str) -> bool:
    return _find_header(text) is not None


def write_predictions(path: Path, documents: Iterable[Document]) -> None:
    """A row for each entity that has types."""
    with atomic(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(HEADER)
        for document in documents:
            writer.writerows(_row(document, e) for e in document.entities if e.types)


def read_predictions(path: Path, gold: list[Document]) -> list[Document]:
    """Copies of the gold documents, with the file's entities in place of theirs."""
    return parse_predictions(read_text(path), path, gold)


def parse_predictions(text: str, path: Path, gold: list[Document]) -> list[Document]:
    documents = [replace(document, entities=[]) for document in gold]
    by_id = {str(document.id): document for document in documents}
    if len(by_id) < len(documents):
        raise FgnerError(f"{path}: the gold file repeats a document id; give each its own")
    rows = list(_rows(text, path))
    names = {row["document"] for _, row in rows}
    if len(documents) == len(names) == 1:
        # A lone document is named after its file, which users rename.
        by_id[names.pop()] = documents[0]
    for place, row in rows:
        if row["document"] not in by_id:
            raise FgnerError(
                f"{place}: no document {row['document']!r} among the gold's {len(gold):,} (these"
                f" predictions name {len(names):,}); were they made for another corpus?"
            )
        document = by_id[row["document"]]
        document.entities.append(_entity(document, row, place))
    return documents


def _row(document: Document, entity: Entity) -> list[object]:
    ends = tokens_of(document).sentence_ends
    start, end = entity._span
    sentence = bisect_right(ends, start)
    first = ends[sentence - 1] if sentence else 0
    score = "" if entity.score is None else f"{entity.score:.4f}"
    types = ",".join(entity.types)
    return [document.id, sentence, start - first, end - first, types, entity.kb_id, score]


def _find_header(text: str) -> re.Match[str] | None:
    return _HEADER.search(text[:_HEADER_WITHIN].replace("\r", "\n"))


def _rows(text: str, path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    header = _find_header(text)
    if not header:
        raise FgnerError(f"{path}, line 1: expected the header `{' '.join(HEADER)}`")
    skipped = len(text[: header.start()].splitlines())
    reader = csv.reader(io.StringIO(text[header.start() :], newline=""), delimiter=header[1])
    try:
        names = [re.sub("kb.?id", "kb_id", name.strip().lower()) for name in next(reader)]
        required = HEADER[:5]
        if missing := [name for name in required if name not in names]:
            raise FgnerError(f"{path}, line {skipped + 1}: the header has no `{missing[0]}`")
        for cells in reader:
            place = f"{path}, line {skipped + reader.line_num}"
            row = dict(zip(names, map(str.strip, cells), strict=False))
            if not any(row.values()):
                continue
            if any(name not in row for name in required) or any(cells[len(names) :]):
                raise FgnerError(f"{place}: {len(cells)} columns, but the header has {len(names)}")
            yield place, row
    except csv.Error as error:
        raise FgnerError(f"{path}, line {skipped + reader.line_num}: {error}") from None


def _entity(document: Document, row: dict[str, str], place: str) -> Entity:
    try:
        sentence, start, end = (int(row[key].removesuffix(".0")) for key in HEADER[1:4])
        score = float(row["score"].replace(",", ".")) if row.get("score") else None
    except ValueError:
        raise FgnerError(
            f"{place}: sentence, start and end must be whole numbers, and score a number or empty"
        ) from None
    ends = tokens_of(document).sentence_ends
    if not 0 <= sentence < len(ends):
        raise FgnerError(
            f"{place}: sentence {sentence}, but the gold document has {len(ends):,}, counted from 0"
        )
    first = ends[sentence - 1] if sentence else 0
    if not 0 <= start < end <= ends[sentence] - first:
        raise FgnerError(
            f"{place}: tokens {start} to {end}, but sentence {sentence} of the gold has"
            f" {ends[sentence] - first}; offsets count from 0, and the end is exclusive"
        )
    types, kb_id = split_labels(row["types"]), row.get("kb_id") or None
    return entity_at(document, first + start, first + end, types=types, kb_id=kb_id, score=score)
