"""A test set: where it lies, and what of it is scored."""

from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from fgner.document import Document
from fgner.errors import FgnerError
from fgner.evaluation import wfb
from fgner.evaluation.labels import coarse_as_types, other_wikigold
from fgner.evaluation.tokens import add_tokens
from fgner.formats import ontonotes
from fgner.formats.corpus import load_corpus
from fgner.formats.labelled import Corpus
from fgner.formats.predictions import read_predictions


class Dataset(BaseModel):
    """Any labelled file; with `split`, part of OntoNotes; with `patch`, part of 1k-WFB-g."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str
    """As in the names of predictions files. Published figures stand beside `wikigold`,
    `ontonotes` (conll-2012-test), `ontonotes_v12` (test) and `ontonotes_train`."""
    path: Path
    title: str = ""
    split: str | None = None
    patch: Path | None = None
    part: wfb.Part = "all"
    document: str | None = None
    """The id for a file that is one document, in place of the file's name less its suffix."""

    @property
    def labels(self) -> Literal["fine", "coarse"]:
        return "coarse" if self.split else "fine"

    def read(self) -> Corpus:
        """The gold documents, split into tokens, with the labels to be scored in `types`."""
        if self.split:
            documents = filter(ontonotes.is_annotated, ontonotes.read_split(self.path, self.split))
            return Corpus(self.path, coarse_as_types(documents))
        if self.patch:
            return Corpus(self.path, wfb.read_wfb(self.path, self.patch, self.part))
        corpus = load_corpus(self.path)
        if mistake := other_wikigold(corpus):
            raise FgnerError(mistake)
        add_tokens(corpus.documents)
        if self.document and len(corpus.documents) == 1:
            corpus.documents = [replace(corpus.documents[0], id=self.document)]
        return corpus

    def read_predictions(self, path: Path, gold: list[Document]) -> list[Document]:
        return self.comparable(read_predictions(path, gold))

    def comparable(self, predicted: list[Document]) -> list[Document]:
        """Less the labels that this dataset's annotators never gave."""
        return wfb.comparable(predicted) if self.patch else predicted
