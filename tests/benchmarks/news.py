"""The news of OntoNotes' development split, which the benchmarks use as real text."""

import os
from pathlib import Path

import pytest

from fgner.document import tokens_of
from fgner.encoders.spelling import respell, spaced
from fgner.formats.ontonotes import read_split


def read_news():
    root = os.environ.get("FGNER_ONTONOTES") or pytest.skip("set FGNER_ONTONOTES to your copy")
    documents = read_split(Path(root), "development")
    return [document for document in documents if document.id[:2] in ("nw", "bn", "mz")]


def as_prose(document):
    """The words, with the spaces that prose would have, on one line."""
    sentences = tokens_of(document).sentences()
    return " ".join("".join(spaced([respell(word) for word in s])).strip() for s in sentences)
