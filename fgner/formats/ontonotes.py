"""The user's copy of OntoNotes 5, as `*_gold_conll` files (v4 or v12) or as BIO files."""

import re
from collections.abc import Iterable
from pathlib import Path

from fgner.document import (
    COARSE_TYPES,
    Document,
    entity_at,
    from_sentences,
    split_sentences,
    tokens_of,
)
from fgner.errors import FgnerError
from fgner.files import read_text
from fgner.formats.columns import read_columns
from fgner.formats.ontonotes_tree import PUBLISHED_TEST, conll_files, has_splits, split_files

_NEVER_ANNOTATED = re.compile(r"pt/|wb/sel/|\w+/dev_09_c2e/|nw/p2\.5_c2e/")
_WORD, _ENTITY = 3, 10
_SENTENCES_A_DOCUMENT = 50


def is_annotated(document: Document) -> bool:
    """Whether the document's section was labelled. Elsewhere, every name reads as no entity."""
    return not _NEVER_ANNOTATED.match(str(document.id))


def check_tree(root: Path) -> None:
    """Fail unless the folder holds the three splits. No file is opened."""
    for split in ("train", "development", "test"):
        split_files(root, split)


def read_split(root: Path, split: str) -> list[Document]:
    """All of train, development, test or conll-2012-test, with the sections never annotated."""
    paths = split_files(root, split)
    return read_files(paths) if paths[0].name.endswith("gold_conll") else _read_bio(paths[0])


def read_test(folder: Path) -> list[Document]:
    """The usual test split of a whole copy; of any other folder, the files that it holds."""
    paths = [] if has_splits(folder) else conll_files(folder)
    return read_files(paths) if paths else read_split(folder, PUBLISHED_TEST)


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


def _read_bio(path: Path) -> list[Document]:
    documents = read_columns(read_text(path), path).documents
    for entity in (entity for document in documents for entity in document.entities):
        label = ",".join(entity.types)
        if label not in COARSE_TYPES:
            raise FgnerError(f"{path}: {label!r} is none of OntoNotes' 18 types; is it OntoNotes?")
        entity.coarse, entity.types = label, []
    if len(documents) > 1:
        return documents
    # A file that marks no documents would be too long a text for a model to take.
    sentences, size = split_sentences(documents[0]), _SENTENCES_A_DOCUMENT
    return [
        _joined(sentences[first : first + size], f"{path.stem}/{first // size + 1}")
        for first in range(0, len(sentences), size)
    ]


def _joined(sentences: list[Document], name: str) -> Document:
    document = from_sentences((tokens_of(sentence).words for sentence in sentences), name)
    for sentence, (first, _) in zip(sentences, tokens_of(document).sentence_spans(), strict=True):
        for entity in sentence.entities:
            start, end = entity._span
            document.entities.append(
                entity_at(document, first + start, first + end, coarse=entity.coarse)
            )
    return document
