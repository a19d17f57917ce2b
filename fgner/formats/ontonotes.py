"""The user's copy of OntoNotes 5, as `*_gold_conll` files."""

import re
from collections.abc import Iterable
from pathlib import Path

from fgner.document import COARSE_TYPES, Document, entity_at, from_sentences
from fgner.errors import FgnerError
from fgner.files import read_text

_NEVER_ANNOTATED = re.compile(r"pt/|wb/sel/|\w+/dev_09_c2e/|nw/p2\.5_c2e/")
_WORD, _ENTITY = 3, 10


def is_annotated(document: Document) -> bool:
    """Whether the document's section was labelled. Elsewhere, every name reads as no entity."""
    return not _NEVER_ANNOTATED.match(str(document.id))


def read_files(paths: Iterable[Path]) -> list[Document]:
    """A document a file, its parts joined, in order of name."""
    return [_read_file(path) for path in sorted(paths)]


def _read_file(path: Path) -> Document:
    sentences: list[list[str]] = [[]]
    spans: list[tuple[int, int, str]] = []
    opened: tuple[int, str] | None = None
    name = path.stem
    count = 0
    for number, line in enumerate([*read_text(path).split("\n"), ""], 1):
        columns = line.split()
        if not columns or line.startswith("#"):
            if opened:
                raise FgnerError(f"{path}, line {number}: a {opened[1]} mention is never closed")
            sentences.append([])
            continue
        if len(columns) <= _ENTITY:
            raise FgnerError(
                f"{path}, line {number}: {len(columns)} columns, but the entity is column 11"
            )
        name, tag = columns[0], columns[_ENTITY]
        sentences[-1].append(columns[_WORD])
        if tag.startswith("(") and not opened and tag.strip("(*)") in COARSE_TYPES:
            opened = count, tag.strip("(*)")
        elif tag != "*" and not (tag == "*)" and opened):
            raise FgnerError(f"{path}, line {number}: {tag!r} is not a valid entity tag here")
        count += 1
        if opened and tag.endswith(")"):
            spans.append((opened[0], count, opened[1]))
            opened = None
    document = from_sentences(sentences, name)
    document.entities = [entity_at(document, s, e, coarse=label) for s, e, label in spans]
    return document
