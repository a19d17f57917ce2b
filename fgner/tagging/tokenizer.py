"""Raw text to words and sentences, split as OntoNotes splits them, in linear time."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate

from fgner.document import Tokens


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


# Abbreviations that lead into a name, and so never end a sentence.
_TITLES = """mr mrs ms messrs dr drs prof sen sens rep reps gov gen col lt maj capt sgt cpl pvt adm
    cmdr brig rev hon pres supt atty det fr mt vs v e.g i.e cf"""
_ABBREVIATIONS = """inc corp co cos ltd pty bros jr sr st ste ft ave blvd rd dept univ assn etc
    approx ph.d jan feb apr aug sep sept oct nov dec ariz calif colo conn fla ga kan ky md mich minn
    neb nev okla tenn va w.va vt wis wyo"""
# These are plain words too, unless they have a capital, or a number follows.
_CAPITALISED = "Ala Ark Del Ill Ind La Mass Miss Mo Mont Ore Pa Tex Wash"
_NUMBERING = "no nos vol fig pp p ch sec art prop mar jun jul c ca"
_OPENERS = """The A An It Its He She They We I You His Her Their Our My This That These Those There
    But And Yet So However In On At As For If When While After Before Although Then Now What Why
    How Some Many Most Both Meanwhile"""
_PREFIXES = """anti bi bio co counter cross de e ex extra inter intra macro mega micro mid mini
    multi neo non pan post pre pro pseudo quasi re semi sub super trans tri u uh ultra un vice x"""

_INVISIBLE = r"\xad\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff"
_GAP = rf"\s\x00-\x1f\x7f-\x9f{_INVISIBLE}"
# Defined by what it is not, as \w leaves out the combining marks of accents and many scripts.
_LETTER = (
    r"[^\x00-/:-@\[-`{-\xa9\xab-\xb4\xb6-\xb9\xbb\xbf\xd7\xf7\u02bc\u1680\u2000-\u2bff\u3000-\u3003"
    r"\u3008-\u301f\u30fb\ufe00-\ufeff\uff01-\uff0f\uff1a-\uff1f\uffe0-\uffff\U0001f000-\U0001faff]"
)
_APOSTROPHE = "['’ʼ]"
_CLITIC = rf"(?i:{_APOSTROPHE}(?:s|re|ve|ll|d|m|em|\d0s|\d\d)|n{_APOSTROPHE}t)\b"
_WITHIN_WORD = rf"""
    [{_INVISIBLE}_]{{1,4}} | \.(?=[a-z0-9]|[A-Z]{{2,4}}\b) | (?<=[A-Z])&(?=[A-Z])
    | (?!{_CLITIC}){_APOSTROPHE} | (?<=\d)(?:[:/](?=\d)|,(?=\d{{3}}(?!\d)))
"""
_TOKEN = re.compile(
    rf"""(?=[^{_GAP}])(
      [A-Za-z]++(?=[ ,\n])(?<![Cc]annot) | [,(")]                # nine tokens in ten
    | [a-z]{{7,}}+(?=\.\s)
    | (?:https?://|www\.)[^\s<>"“”]*[\w/=]
    | \w[\w.+-]{{0,63}}+@[\w-]{{1,63}}+(?:\.[\w-]+)+
    | {_CLITIC} | [A-Za-z]+?(?=(?i:n{_APOSTROPHE}t)\b) | [Cc]an(?=not\b)
    | (?=[\w.]{{1,6}}\.|non-)(?:
          (?:non-)?(?:[A-Za-z]\.){{2,}}+(?![a-z]) | [A-Z](?:\.[A-Z])++\b
        | (?i:{_any_of(f"{_TITLES} {_ABBREVIATIONS}".replace(".", "[.]"))})\.(?![a-z]|\.\.)
        | {_any_of(_CAPITALISED)}\.(?!\w) | (?i:{_any_of(_NUMBERING)})\.(?=\s?\d)
        | (?<=et\ )al\. | S\.p\.A\.?
        | [A-ZÀ-Þ]\.(?=\s{{0,9}}+(?!{_any_of(_OPENERS)}\s)[^\W\d]|,)(?<![°&/]..)
        | [a-hj-tv-z]\.(?=\ [a-z])(?<!\S..))
    | [A-Z]{{1,2}}\$ | C\+\+ | [CF]\#
    | (?:(?=[A-Za-z]{{1,7}}[-‐‑])(?i:{_any_of(_PREFIXES)})[-‐‑])?(?:(?<!\S)\.(?=\d))?
      {_LETTER}++(?:(?:{_WITHIN_WORD}){_LETTER}++)*+
    | \.++ | [?!]++ | -++ | `` | '' | \*++ | =++ | _++ | ~++
    | [\U0001f1e6-\U0001f1ff]{{2}}                                # a flag
    | .(?:[\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]|\u200d[^\w\s])*+
    )""",
    re.VERBOSE,
)

_STOP = re.compile(r"""[.?!…。！？][.?!…]*+["'”’»)\]]*+(?:\[\d+\])*+""")
_TITLE_WORDS = frozenset(f"{title}." for title in _TITLES.split())
_OPENING_WORDS = frozenset(_OPENERS.split())
_LEADS_ON = frozenset("a an the of in on at to for from by with and or , - ( &".split())  # noqa: SIM905
_BULLET = re.compile(r"\s*+(?:[-*•‣▪#>|]++|\d{1,3}[.)])\s")
# Shorter lines than these were not wrapped. Without mixed case, only length tells prose from chat.
_NARROWEST_PROSE, _NARROWEST_UNCASED = 20, 55


def tokenize(text: str) -> Tokens:
    """Split a text. Only white space and invisible characters are left out of its words."""
    pieces = _TOKEN.split(text)
    words = pieces[1::2]
    starts = list(accumulate(map(len, pieces)))[:-1:2]
    breaks = [0, *_line_ends(text, words, starts)]
    ends = {*breaks, *_punctuated_ends(text, words, starts, breaks), len(words)}
    return Tokens(words, starts, sorted(ends - {0}))


def _punctuated_ends(
    text: str, words: list[str], starts: list[int], breaks: list[int]
) -> Iterator[int]:
    first = 0
    for stop in _STOP.finditer(text):
        end = bisect_left(starts, stop.end())
        if end == len(words):
            return
        holder = bisect_right(starts, stop.start()) - 1
        first = max(first, breaks[bisect_right(breaks, holder) - 1])
        mark, following = words[holder], words[end]
        if starts[end] == stop.end() and not (mark in "。！？" or _is_run_on(mark, following)):
            continue
        if starts[holder] < stop.start():  # the full stop is part of a word
            ends = (
                mark.endswith(".")
                and following in _OPENING_WORDS
                and mark.lower() not in _TITLE_WORDS
            )
        elif following.islower():
            ends = words[first].islower() and mark in (".", "?", "!")
        else:
            is_list_number = holder == first + 1 and words[first].isdigit()
            ends = following not in ",;:.)" and not is_list_number
        if ends:
            first = end
            yield end


def _is_run_on(mark: str, following: str) -> bool:
    """Whether the space between two sentences was lost, as it often is in scraped text."""
    return mark in (".", "?", "!") and following.istitle()


def _line_ends(text: str, words: list[str], starts: list[int]) -> Iterator[int]:
    """Where a line end closes a paragraph, a headline or a message, and is no mere wrapping."""
    lines = text.splitlines(keepends=True)
    offset = 0
    for number, line in enumerate(lines[:-1]):
        offset += len(line)
        end = bisect_left(starts, offset)
        if not 0 < end < len(words):
            continue
        below = lines[number + 1]
        if line.isspace() or line.endswith("\u2029") or _BULLET.match(below):
            yield end
        elif words[end - 1] not in _LEADS_ON:
            width = max(len(below), len(lines[number - 1]) if number else 0)
            if not _is_wrapped(line, below, width):
                yield end


def _is_wrapped(line: str, below: str, width: int) -> bool:
    next_word = "".join(below.split(maxsplit=1)[:1])
    uncased = line.islower() or line.isupper()
    if next_word.islower() and not uncased:
        return True
    is_full = len(line) + len(next_word) >= 0.85 * width
    if uncased and (below.islower() or below.isupper()):
        return is_full and len(line) >= _NARROWEST_UNCASED
    is_headline = not any(word.islower() and len(word) > 3 for word in line.split())
    return is_full and len(line) >= (_NARROWEST_UNCASED if is_headline else _NARROWEST_PROSE)
