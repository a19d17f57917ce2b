"""One spelling for the many ways in which corpora and keyboards write the same token."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

_TREEBANK = {
    "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}",
    "``": '"', "''": '"', "`": "'", "/.": ".", "/?": "?", "/-": "--",
}  # fmt: skip
_MARKS = str.maketrans(
    {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "ʼ": "'", "–": "--", "—": "--", "‐": "-"}
)
_JOINS_PREVIOUS = re.compile(r"[.,;:!?%)\]}-]|'|'(s|re|ve|ll|d|m)|n't", re.IGNORECASE)
_JOINS_NEXT = frozenset("([{$-")
_LONGEST_WORD = 48


@lru_cache(maxsize=1 << 16)
def respell(word: str) -> str:
    """The form that an encoder reads: never empty, and never long enough to fill a window."""
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word).translate(_MARKS)
        word = "".join(c for c in word if unicodedata.category(c) not in ("Cf", "Cs"))
    return _TREEBANK.get(word, word)[:_LONGEST_WORD] or "_"


def readable(sentence: Sequence[str]) -> list[str]:
    """A sentence's words, respelt. One all in capitals has no case to go by, and reads lower."""
    words = list(map(respell, sentence))
    joined = "".join(words)
    if joined.isupper() and sum(len(word) > 1 and word.isalpha() for word in words) > 2:
        return [word.lower() for word in words]
    return words


def spaced(words: Sequence[str]) -> list[str]:
    """The words, each with the space that prose would have before it."""
    result = []
    joined = in_quote = False
    for word in words:
        closes = word == '"' and in_quote
        result.append(word if joined or closes or _JOINS_PREVIOUS.fullmatch(word) else f" {word}")
        in_quote ^= word == '"'
        joined = word in _JOINS_NEXT or (word == '"' and in_quote)
    return result
