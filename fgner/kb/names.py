"""How a mention meets an item's name: by a loose key, as a literal, or as a part of it."""

import re
import unicodedata
from functools import lru_cache

from fgner.kb.item import Item

HUMAN = "Q5"

_BRACKET_TOKENS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}
_BRACKET_TOKEN = re.compile("|".join(_BRACKET_TOKENS))
_IGNORED_ASCII = b" \t\r\n.,-'\"`"
# Spaces, Latin accents, dashes, quotes, invisible characters and lone surrogates.
_IGNORED = re.compile(
    r"[\s.,\-'\"`\u0300-\u036f\u2010-\u2015\u2018-\u201f\u02bb\u02bc"
    r"\u00ad\u200b-\u200f\u2060\ufeff\ud800-\udfff]"
)
_SPACE_FROM_TOKENISING = re.compile(r" (?=[,.:;!?)\]%]|['’]s?(?: |$)|n['’]t\b)|(?<=[(\[$#]) ")
_SPACED_JOINER = re.compile(r" ([-–/&]) ")
_RUN_ON_INITIAL = re.compile(r"(?<=\b[A-Z])\.(?=[A-Z]\. [A-Z])")
_QUOTES_AND_SPACE = "\"'`“”‘’ "
_WORD = re.compile(r"\w[\w'’]*")
_MINOR_WORDS = frozenset({"a", "an", "and", "at", "de", "for", "in", "of", "on", "the", "to"})

_QUALIFIER = re.compile(r" \(.*\)$|, .*$")
_COMPANY_SUFFIX = re.compile(
    r"(?: (?:& Co|Inc|Incorporated|Corp|Corporation|Co|Company|Ltd|Limited|LLC|[Pp]lc|PLC|GmbH|AG"
    r"|S\.?A|N\.?V|Group|Holdings|A?\.?F\.?C)\.?){1,3}$"
)
_GENERATION = re.compile(r" (?:Jr|Sr|II|III|IV)\.?$")


def name_key(name: str) -> str:
    """The name less its case, accents, spaces, full stops, commas, dashes and quotes."""
    if "B-" in name:
        name = _with_brackets(name)
    if name.isascii():
        return name.lower().encode().translate(None, _IGNORED_ASCII).decode()
    return _IGNORED.sub("", unicodedata.normalize("NFKD", name).casefold())


@lru_cache(maxsize=4096)
def spellings(name: str) -> frozenset[str]:
    """The literals that stand for a mention where names can only be compared exactly.

    All share the mention's key, so a cache finds whatever a query service finds.
    """
    written = " ".join(unicodedata.normalize("NFC", _with_brackets(name)).split())
    joined = _SPACE_FROM_TOKENISING.sub("", written)
    forms = {joined, joined.strip(_QUOTES_AND_SPACE), _RUN_ON_INITIAL.sub(". ", joined)}
    forms |= {_SPACED_JOINER.sub(r"\1", form) for form in forms}
    forms |= {form.replace("’", "'") for form in forms}
    forms |= {form.replace("-", "–") for form in forms}
    cased = {variant for form in forms for variant in _casings(form)}
    key = name_key(name)
    return frozenset(form for form in {name, written, *cased} if name_key(form) == key)


def partial_keys(item: Item) -> set[str]:
    """The keys of shorter names that text may use. An acronym's key is in capitals."""
    names = set()
    acronym = ""
    for full in {item.label, item.enwiki}:
        if full:
            names |= {full, _QUALIFIER.sub("", full)}
    if main := item.label or item.enwiki or next(iter(item.aliases), None):
        bare = _QUALIFIER.sub("", main)
        if HUMAN in item.instance_of or item.occupation:
            names |= _short_personal_names(bare)
        elif " " in bare:
            names.add(_COMPANY_SUFFIX.sub("", bare))
            acronym = _acronym(bare)
    names.discard(item.label or "")
    return {*map(name_key, names), acronym} - {""}


def partial_query_keys(name: str) -> set[str]:
    """The key of a mention, and its key as an acronym if it is written like one."""
    key = name_key(name)
    return {key, key.upper()} if name.isupper() else {key}


def _with_brackets(name: str) -> str:
    return _BRACKET_TOKEN.sub(lambda token: _BRACKET_TOKENS[token[0]], name)


def _casings(name: str) -> set[str]:
    lower = name.lower()
    title = _WORD.sub(
        lambda word: word[0] if word[0] in _MINOR_WORDS else word[0].capitalize(), lower
    )
    casings = {name, lower, *(form[:1].upper() + form[1:] for form in (name, lower, title))}
    return casings if " " in name else casings | {name.upper()}


def _short_personal_names(name: str) -> set[str]:
    words = _GENERATION.sub("", name).split()
    if len(words) < 2 or "of" in words:
        return set()
    return {words[-1], " ".join(words[-2:]), f"{words[0]} {words[-1]}"}


def _acronym(name: str) -> str:
    initials = "".join(word[0] for word in name.split() if word not in _MINOR_WORDS)
    is_acronym = 3 <= len(initials) <= 6 and initials.isalpha() and initials.isupper()
    return name_key(initials).upper() if is_acronym else ""
