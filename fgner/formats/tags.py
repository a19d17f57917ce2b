"""From a tag a token to mentions: IO, IOB1, BIO, BIOES and BILOU, with one label or several."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from fgner.errors import FgnerError
from fgner.formats.labelled import split_labels

OUTSIDE = ("O", "o")
_PREFIXED = re.compile(r"(?P<role>[BIESLUMbieslu])[-_](?P<labels>.*[^,].*)")
_SUFFIXED = re.compile(r"(?P<labels>.+)-(?P<role>[BIESLU])")
_UNTYPED = re.compile(r"(?P<role>[BIESLU])(?P<labels>)")
_OPENING, _CLOSING = "BSU", "ELSU"

Span = tuple[int, int, list[str]]


class _Tag(NamedTuple):
    role: str
    labels: list[str]
    label_set: frozenset[str]


def is_tag(cell: str) -> bool:
    """Whether it can only be a tag. A bare label, as IO files may have, can be anything."""
    return cell in OUTSIDE or _with_role(cell) is not None


def decode_tags(
    tags: Sequence[str], sentence_ends: Sequence[int], place_of: Callable[[int], str]
) -> tuple[list[Span], list[str]]:
    """The mentions, found as conlleval finds them, and notes on what had to be repaired."""
    table = _parse(tags, place_of)
    roles = {tag.role for tag in table.values()}
    spans: list[Span] = []
    unopened: list[int] = []
    unclosed: list[int] = []
    breaks = set(sentence_ends)
    previous, last = None, -1
    for index in [i for i, tag in enumerate(tags) if tag in table]:
        tag = table[tags[index]]
        if (
            previous
            and index == last + 1
            and index not in breaks
            and tag.role not in _OPENING
            and tag.label_set == previous.label_set
        ):
            spans[-1] = spans[-1][0], index + 1, spans[-1][2]
        else:
            if previous:
                unclosed.append(last)
            if tag.role not in _OPENING:
                unopened.append(index)
            spans.append((index, index + 1, list(tag.labels)))
        previous, last = None if tag.role in _CLOSING else tag, index
    if previous:
        unclosed.append(last)
    notes = []
    if roles == {"I"}:
        notes.append(f"{place_of(spans[0][0])}: IO tags; a run of one label is one mention")
    elif unopened:
        notes.append(
            f"{place_of(unopened[0])}: an I- or E- tag continues no mention of its type"
            f" ({len(unopened):,} in all); repaired by starting a mention there, as in IOB1"
        )
    if unclosed and roles.intersection(_CLOSING):
        notes.append(
            f"{place_of(unclosed[0])}: a mention has no closing tag ({len(unclosed):,} in all);"
            " repaired by ending it at its last token"
        )
    return spans, notes


def _with_role(cell: str) -> re.Match[str] | None:
    return _PREFIXED.fullmatch(cell) or _SUFFIXED.fullmatch(cell) or _UNTYPED.fullmatch(cell)


def _parse(tags: Sequence[str], place_of: Callable[[int], str]) -> dict[str, _Tag]:
    matches = {cell: _with_role(cell) for cell in dict.fromkeys(tags) if cell not in OUTSIDE}
    any_role = any(matches.values())
    table = {}
    for cell, match in matches.items():
        if not match and (any_role or not any(map(str.isalpha, cell))):
            raise FgnerError(
                f"{place_of(tags.index(cell))}: {cell[:40]!r} is not a tag;"
                " expected O, or a label after B-, I-, E-, S-, L- or U-"
            )
        labels = split_labels(match["labels"] or "ENTITY" if match else cell)
        table[cell] = _Tag(match["role"].upper() if match else "I", labels, frozenset(labels))
    return table
