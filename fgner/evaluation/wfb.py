"""1k-WFB-g in FIGER's types, as a part to tune on and a part to report on."""

from functools import cache
from pathlib import Path
from typing import Any, Literal

from ruamel.yaml import YAML

from fgner.document import Document
from fgner.errors import FgnerError
from fgner.evaluation.labels import relabelled
from fgner.files import read_text
from fgner.formats.corpus import read_corpus
from fgner.taxonomy import load_taxonomy

Part = Literal["tuning", "held_out", "all"]
"""Articles with an even `fileid` are for tuning, and those with an odd one are held out."""
_Patch = dict[frozenset[str], str]


def read_wfb(path: Path, patch: Path, part: Part) -> list[Document]:
    """A document a sentence, its labels respelled as FIGER's and made `comparable`."""
    rules = _read_patch(patch)
    documents = [d for d in read_corpus(path) if part in ("all", _part_of(d, path))]
    return comparable(relabelled(documents, lambda entity: _patched(entity.types, rules)))


def comparable(documents: list[Document]) -> list[Document]:
    """Drop the labels that only one side can give. Predictions need this as the gold does."""
    shared = set(load_taxonomy(None).types) - set(_rules()["never_marked"])
    return relabelled(documents, lambda entity: [t for t in entity.types if t in shared])


@cache
def _rules() -> Any:
    return YAML(typ="safe").load(read_text(Path(__file__).with_suffix(".yaml")))


def _part_of(document: Document, path: Path) -> Part:
    article = str(document.meta.get("fileid", ""))
    if not article.isdecimal():
        raise FgnerError(f"{path}: a sentence has no numeric fileid; is this 1k-WFB-g?")
    return "held_out" if int(article) % 2 else "tuning"


def _read_patch(path: Path) -> _Patch:
    patch = {frozenset([old]): new for old, new in _rules()["respell"].items()}
    for number, line in enumerate(read_text(path).splitlines(), 1):
        fields = line.split()
        if not fields or fields[0].startswith("#"):
            continue
        if len(fields) != 2:
            raise FgnerError(f"{path}, line {number}: expected `labels-to-replace new-label`")
        patch[frozenset(fields[0].split(","))] = fields[1]
    return patch


def _patched(labels: list[str], patch: _Patch) -> list[str]:
    matches = [old for old in patch if old.issubset(labels)]
    return sorted(set(labels).difference(*matches) | {patch[old] for old in matches})
