"""The corpora that teach fine types, in one shape.

Each is a list of sentences. An entity's `types` are not its labels but a choice: one of them is
its deepest FIGER type. Its `reason["gloss"]` says in words what its corpus took it for.
"""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from ruamel.yaml import YAML

from fgner.document import (
    Document,
    entity_at,
    from_sentences,
    moved,
    split_sentences,
    tokens_of,
)
from fgner.errors import FgnerError
from fgner.files import read_text
from fgner.formats.corpus import read_corpus
from fgner.kb import Item
from fgner.kb.parsing import parse_source
from fgner.kb.schema import from_record
from fgner.tagging.tokenizer import tokenize
from fgner.tagging.trim import trim_document
from fgner.taxonomy import load_taxonomy, plain_name

_MARKUP = re.compile(r"\[([^][|]+)\|([a-z_]+)\]")


@dataclass
class Source:
    name: str
    sentences: list[Document]
    marks: Literal["everything", "its_types", "some"]
    """What is known of a word outside the marked mentions: that it is in no mention, that it is in
    none of the types that the corpus uses, or nothing."""


def label_map(name: str) -> dict[str, Any]:
    path = Path(__file__).parent / "label_maps" / f"{name}.yaml"
    return dict(YAML(typ="safe").load(read_text(path)))


def read_items(path: Path) -> Iterator[Item]:
    for block in parse_source(path, workers=1, min_sitelinks=0, on_read=lambda _: None):
        yield from (from_record(rows.record) for _, rows in block.rows)


def read_written(path: Path) -> list[Document]:
    """A sentence a line, with mentions as `[Oslo|city]`."""
    sentences = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        text, *parts = _MARKUP.split(line)
        marked = []
        for mention, label, after in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            marked.append((len(text), len(text) + len(mention), label))
            text += mention + after
        tokens = tokenize(text)
        spans = []
        for start, end, label in marked:
            places = zip(tokens.starts, tokens.words, strict=True)
            inside = [n for n, (at, word) in enumerate(places) if start - len(word) < at < end]
            spans.append((inside[0], inside[-1] + 1, label))
        if tokens.words:
            sentence = from_sentences([tokens.words])
            sentences.append(labelled(sentence, spans, f"{path}, line {number}"))
    return sentences


def labelled(sentence: Document, spans: Iterable[tuple[int, int, str]], place: str) -> Document:
    """The sentence with these mentions, each labelled with the last part of a FIGER type."""
    for start, end, label in spans:
        if not (path := _types_by_last_part().get(label)):
            raise FgnerError(f"{place}: {label} ends no FIGER type")
        fields = {"types": [path], "reason": {"gloss": plain_name(path)}}
        sentence.entities.append(entity_at(sentence, start, end, **fields))
    return trim_document(sentence)


@cache
def _types_by_last_part() -> dict[str, str]:
    return {path.rpartition("/")[2]: path for path in load_taxonomy().types}


def read_mapped(path: Path, map_name: str) -> list[Document]:
    """A public corpus's distinct sentences. A mention whose label is not mapped has no types."""
    labels = {name.replace("-", "_", 1): entry for name, entry in label_map(map_name).items()}
    sentences = {s.text: s for document in read_corpus(path) for s in split_sentences(document)}
    for sentence in sentences.values():
        for entity in sentence.entities:
            gloss, *entity.types = labels.get(entity.types[0].replace("-", "_", 1), [""])
            entity.reason = {"gloss": gloss}
    return [trim_document(sentence) for sentence in sentences.values()]


def balanced(sentences: Sequence[Document], most: int) -> tuple[list[Document], list[Document]]:
    """Enough sentences for `most` mentions of each label, or all that it has; and the rest."""
    counts: Counter[str] = Counter()
    chosen, rest = [], []
    for sentence in random.Random(0).sample(sentences, len(sentences)):
        glosses = [entity.reason["gloss"] for entity in sentence.entities if entity.types]
        if any(counts[gloss] < most for gloss in glosses):
            chosen.append(sentence)
            counts.update(glosses)
        else:
            rest.append(sentence)
    return chosen, rest


def lower_cased(documents: Iterable[Document]) -> list[Document]:
    """Copies without capitals, which is also how an encoder reads text that is all capitals."""
    copies = []
    for document in documents:
        copy = from_sentences(
            [w.lower() for w in words] for words in tokens_of(document).sentences()
        )
        copy.entities = [moved(entity, copy, *entity._span) for entity in document.entities]
        copies.append(copy)
    return copies
