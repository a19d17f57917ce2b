"""From OntoNotes' spans, which take in "the" and "'s", to FIGER's, which do not."""

from collections.abc import Sequence
from dataclasses import replace

from fgner.document import Document, moved, tokens_of

_POSSESSIVES = frozenset(["'s", "’s", "'", "’"])
_QUOTES = frozenset(['"', "“", "”", "``", "''"])


def trim_span(words: Sequence[str], start: int, end: int) -> tuple[int, int]:
    """The span less a leading article and a closing possessive. It never becomes empty."""
    if end - start > 1 and words[end - 1].lower() in _POSSESSIVES:
        end -= 1
    if end - start > 1 and _is_article(words[start], words[start + 1]):
        start += 1
    return start, end


def without_outer_quotes(words: Sequence[str], start: int, end: int) -> tuple[int, int]:
    """The span less quotation marks that enclose all of it, or one at an end with no partner."""
    opens, closes = words[start] in _QUOTES, words[end - 1] in _QUOTES
    if (opens or closes) and end - start > opens + closes:
        count = sum(word in _QUOTES for word in words[start:end])
        if opens and closes and count == 2:
            return start + 1, end - 1
        if count % 2:
            return (start + 1, end) if opens else (start, end - 1)
    return start, end


def trim_document(document: Document) -> Document:
    words = tokens_of(document).words
    trimmed = [moved(e, document, *trim_span(words, *e._span)) for e in document.entities]
    return replace(document, entities=trimmed)


def _is_article(word: str, following: str) -> bool:
    # A capital "A" or "An" before a capital is more often part of the name: "A Coruña".
    if word.lower() in ("a", "an"):
        return following[0].isalnum() and (word.islower() or following.islower())
    return word.lower() == "the"
