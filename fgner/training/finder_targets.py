"""Which tags each word of a partly labelled sentence may have.

No corpus marks every kind of mention, so the finder is not taught one tag a word but a set of
them. The OntoNotes tagger fills in what a corpus leaves open, where it is sure.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from fgner.document import COARSE_TYPES, Document, Entity, Floats, tokens_of
from fgner.tagging import scheme
from fgner.tagging.trim import trim_span
from fgner.taxonomy import load_taxonomy
from fgner.training.sources import Source, label_map

Allowed = NDArray[np.bool_]
KINDS = label_map("kinds")
CLASSES = [*COARSE_TYPES, *KINDS]
TAGS = scheme.tag_count(len(CLASSES))
# fmt: off
NOT_NAMES = frozenset(
    ["NORP", "DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL", "CARDINAL"]
)
# fmt: on
"""OntoNotes marks these where a fine-typed corpus may mark nothing."""
_SURE = 0.9


def of_ontonotes(sentence: Document) -> Allowed:
    words = tokens_of(sentence).words
    allowed = _outside(len(words), KINDS)
    for entity in sentence.entities:
        _mark(allowed, *trim_span(words, *entity._span), [str(entity.coarse)])
    return allowed


def of_source(source: Source, tagger_scores: Iterable[Floats]) -> list[Allowed]:
    choices = {
        tuple(e.types) for sentence in source.sentences for e in sentence.entities if e.types
    }
    marked = {kind for kind, types in KINDS.items() for c in choices if set(c) <= set(types)}
    unmarked = {
        "everything": set(),
        "its_types": set(KINDS) - (marked - {"other"}),
        "some": set(KINDS),
    }[source.marks]
    pairs = zip(source.sentences, tagger_scores, strict=True)
    return [_of_sentence(*pair, unmarked, source.marks == "everything") for pair in pairs]


def tagger_spans(sentence: Document, scores: Floats) -> dict[tuple[int, int], tuple[str, bool]]:
    """The OntoNotes tagger's trimmed spans, each with its type and whether it is sure."""
    words, sure = tokens_of(sentence).words, scores.max(axis=1) > np.log(_SURE)
    return {
        trim_span(words, start, end): (COARSE_TYPES[number], bool(sure[start:end].all()))
        for start, end, number in scheme.decode(scores)
    }


def _of_sentence(sentence: Document, scores: Floats, unmarked: set[str], complete: bool) -> Allowed:
    allowed = _outside(len(scores), unmarked)
    found = tagger_spans(sentence, scores)
    taken = np.zeros(len(scores), bool)
    for entity in sentence.entities:
        taken[slice(*entity._span)] = True
    if not complete:
        allowed[scores[:, 0] < np.log(_SURE)] = True
    for (start, end), (coarse, sure) in found.items():
        if taken[start:end].any():
            continue
        if coarse in NOT_NAMES if complete else sure:
            # The tagger takes many a drug or species for a product or a place.
            _mark(allowed, start, end, [coarse, *([] if coarse in NOT_NAMES else unmarked)])
    for entity in sentence.entities:
        start, end = entity._span
        coarse, _ = found.get(entity._span, ("", False))
        if not entity.types or (not complete and _is_doubtful(entity, coarse)):
            allowed[max(start - 1, 0) : end + 1] = True
        else:
            _mark(allowed, start, end, _classes(tuple(entity.types), coarse))
        if not complete and coarse == "NORP":
            _mark(allowed, start, end, [coarse])
    return allowed


def _is_doubtful(entity: Entity, coarse: str) -> bool:
    """Few-NERD runs "Dayton , Ohio" together, and takes "American" for a place."""
    return not coarse and (
        "," in entity.text or "(" in entity.text or "GPE" in _classes(tuple(entity.types), "")
    )


@cache
def _classes(types: tuple[str, ...], found_as: str) -> list[str]:
    taxonomy = load_taxonomy()
    if any(found_as in taxonomy.refines(path) for path in types):
        return [found_as]
    classes: set[str] = set()
    for path in types:
        classes.update([k for k in KINDS if path in KINDS[k]] or taxonomy.refines(path))
    return sorted(classes)


def _outside(length: int, kinds: Iterable[str]) -> Allowed:
    allowed = np.zeros((length, TAGS), bool)
    allowed[:, 0] = True
    for kind in kinds:
        first = scheme.tag_count(CLASSES.index(kind))
        allowed[:, first : first + 4] = True
    return allowed


def _mark(allowed: Allowed, start: int, end: int, classes: Iterable[str]) -> None:
    allowed[start:end] = False
    for name in classes:
        tags = scheme.to_tags([(0, end - start, CLASSES.index(name))], end - start)
        allowed[np.arange(start, end), tags] = True
