"""Any labelled file, whatever its format."""

import re
from pathlib import Path

from fgner.document import Document
from fgner.errors import FgnerError
from fgner.files import read_text
from fgner.formats import ontonotes
from fgner.formats.columns import read_columns
from fgner.formats.labelled import Corpus
from fgner.formats.labelled_jsonl import read_records
from fgner.formats.predictions import is_predictions

_JSON = re.compile(r'\s*(\[\s*)?\{\s*"\w')


def read_corpus(path: Path) -> list[Document]:
    """The documents, with their labels in `types`. Raw text comes without tokens."""
    return load_corpus(path).documents


def load_corpus(path: Path) -> Corpus:
    if path.is_dir() or path.name.endswith("gold_conll"):
        return _load_ontonotes(path)
    return parse_corpus(read_text(path), path)


def parse_corpus(text: str, path: Path) -> Corpus:
    if is_predictions(text):
        raise FgnerError(f"{path}: a predictions file holds no text; give the gold file first")
    return read_records(text, path) if _JSON.match(text) else read_columns(text, path)


def _load_ontonotes(path: Path) -> Corpus:
    found = ontonotes.read_test(path) if path.is_dir() else ontonotes.read_files([path])
    documents = list(filter(ontonotes.is_annotated, found)) or found
    for document in documents:
        for entity in document.entities:
            entity.types = [str(entity.coarse)]
    left_out = len(found) - len(documents)
    note = f"{path}: left out {left_out} documents of sections that were never annotated"
    return Corpus(path, documents, notes=[note] if left_out else [])
