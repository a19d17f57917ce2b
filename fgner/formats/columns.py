"""CoNLL-style files: a token a line, or a sentence a line as `token|tag`."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from fgner.document import Document, entity_at, from_sentences
from fgner.errors import FgnerError
from fgner.formats.labelled import Corpus, lines_of
from fgner.formats.layout import DOCUMENT_START, TAG_HEADINGS, Layout, cells_of, find_layout
from fgner.formats.tags import decode_tags, is_tag

_WORD_RANGE = re.compile(r"\d+[-.]\d+")


@dataclass
class _Rows:
    words: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    sentence_starts: list[int] = field(default_factory=lambda: [0])
    document_starts: list[int] = field(default_factory=lambda: [0])


def read_columns(text: str, path: Path) -> Corpus:
    lines = lines_of(text)
    notes = []
    if _is_a_sentence_a_line(lines):
        rows = _read_piped(lines, path)
    else:
        layout = find_layout(lines, path)
        rows = _read_rows(lines, layout, path)
        if layout.rival:
            notes.append(
                f"{path}: tags read from column {layout.tag + 1}; column {layout.rival + 1}"
                " also holds tags, and is ignored"
            )
    edges = sorted({*rows.sentence_starts, len(rows.words)})
    spans, repairs = decode_tags(rows.tags, edges, lambda i: f"{path}, line {rows.lines[i]}")
    span_starts = [span[0] for span in spans]
    parts = list(pairwise(sorted({*rows.document_starts, len(rows.words)})))
    documents: list[Document] = []
    for number, (first, last) in enumerate(parts, 1):
        own_edges = edges[bisect_left(edges, first) : bisect_right(edges, last)]
        document = from_sentences(
            (rows.words[start:end] for start, end in pairwise(own_edges)),
            path.stem if len(parts) == 1 else f"{path.stem}/{number}",
        )
        own_spans = spans[bisect_left(span_starts, first) : bisect_left(span_starts, last)]
        document.entities = [
            entity_at(document, start - first, end - first, types=labels)
            for start, end, labels in own_spans
        ]
        documents.append(document)
    return Corpus(path, documents, [rows.lines[start] for start in edges[:-1]], notes + repairs)


def _read_rows(lines: list[str], layout: Layout, path: Path) -> _Rows:
    rows = _Rows()
    words, tags, numbers = rows.words, rows.tags, rows.lines
    width, word, tag = layout.width, layout.word, layout.tag
    known: dict[str, str] = {}
    for number, line in enumerate(lines, 1):
        cells = line.split()
        # Nearly every line is a plain row with a tag that has been seen before.
        if len(cells) != width or cells[tag] not in known or line[0] in '#-"' or layout.separator:
            cells = cells_of(line, layout.separator) if cells else []
            if not any(cells) or cells[0].startswith(DOCUMENT_START):
                rows.sentence_starts.append(len(words))
                if any(cells):
                    rows.document_starts.append(len(words))
                continue
            fits = len(cells) > max(tag, word) and (is_tag(cells[tag]) or cells[tag] in known)
            if line.lstrip().startswith("#") and not (fits and len(cells) == width):
                if line.startswith("# newdoc") and rows.sentence_starts[-1] == len(words):
                    rows.document_starts.append(len(words))
                continue
            if tag > word > 0 and _WORD_RANGE.fullmatch(cells[0]):
                continue
            if not fits and len(cells) != width:
                raise FgnerError(
                    f"{path}, line {number}: {len(cells)} columns, but other lines have {width}"
                    f" with the tag in column {tag + 1}; mend the line, or start it with #"
                )
            if not words and cells[tag].lower() in TAG_HEADINGS:
                continue
            if not cells[word]:
                raise FgnerError(f"{path}, line {number}: the token is empty; remove the line")
            known.setdefault(cells[tag], cells[tag])
        words.append(cells[word])
        tags.append(known[cells[tag]])
        numbers.append(number)
    return rows


def _is_a_sentence_a_line(lines: list[str]) -> bool:
    first = next((line for line in lines if line.strip() and line[0] not in "#-"), "")
    return bool(first) and all(
        "|" in cell and is_tag(cell.rpartition("|")[2]) for cell in first.split()[:2]
    )


def _read_piped(lines: list[str], path: Path) -> _Rows:
    rows = _Rows()
    fields = 0
    for number, line in enumerate(lines, 1):
        rows.sentence_starts.append(len(rows.words))
        if line.startswith(DOCUMENT_START):
            rows.document_starts.append(len(rows.words))
        elif "|" in line or not line.startswith("#"):
            for cell in line.split():
                fields = fields or cell.count("|")
                word, *rest = cell.rsplit("|", fields)
                if not rest:
                    raise FgnerError(f"{path}, line {number}: {cell[:40]!r} is not token|tag")
                rows.words.append(word)
                rows.tags.append(rest[-1])
                rows.lines.append(number)
    return rows
