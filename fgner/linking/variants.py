"""Other forms of a mention under which its item may be known."""

import re
from typing import Literal

Form = Literal["singular", "place", "partial", "shortened"]

# fmt: off
_IRREGULAR_DEMONYMS = {
    "Afghan": "Afghanistan", "American": "United States of America", "Argentine": "Argentina",
    "Belgian": "Belgium", "British": "United Kingdom", "Briton": "United Kingdom",
    "Cypriot": "Cyprus", "Czech": "Czech Republic", "Dane": "Denmark", "Danish": "Denmark",
    "Dutch": "Netherlands", "Emirati": "United Arab Emirates", "English": "England",
    "Filipino": "Philippines", "Finn": "Finland", "Finnish": "Finland", "Flemish": "Flanders",
    "French": "France", "Greek": "Greece", "Irish": "Ireland", "Norwegian": "Norway",
    "Peruvian": "Peru", "Philippine": "Philippines", "Pole": "Poland", "Polish": "Poland",
    "Portuguese": "Portugal", "Saudi": "Saudi Arabia", "Scot": "Scotland", "Scottish": "Scotland",
    "Slovak": "Slovakia", "Soviet": "Soviet Union", "Spaniard": "Spain", "Spanish": "Spain",
    "Swede": "Sweden", "Swiss": "Switzerland", "Thai": "Thailand", "Turk": "Turkey",
    "Venetian": "Venice", "Welsh": "Wales",
}
_DEMONYM_ENDINGS = {
    "ian": ("ia", "", "y", "a", "e"), "an": ("a", "", "o", "e", "any", "as"),
    "ese": ("", "a", "on", "e"), "ish": ("en", "ey"), "i": ("", "ia"), "ic": ("",), "er": ("",),
}
_LEFT_UNSAID = {
    "GPE": ("{} District", "{} County", "{} Province", "{} City", "Kingdom of {}"),
    "LOC": ("{} River", "{} Sea", "{} Ocean", "{} Islands", "{} Mountains", "Lake {}", "Mount {}"),
    "ORG": ("{} University", "University of {}", "{} College", "{} Party", "{} Airlines"),
    "NORP": ("{} people", "{} Party"),
    "FAC": ("{} Airport", "{} Stadium", "{} station"),
    "LANGUAGE": ("{} language",),
}
# fmt: on
PLACES = ("GPE", "LOC", "NORP")
_MOST_WORDS = 8
_ARTICLE = re.compile(r"^the ", re.IGNORECASE)
_QUALIFIER = re.compile(r" ?[,(].*| (?:Inc|Corp|Co|Ltd|LLC|Jr|Sr)\.?$")
_OWNER_OR_TITLE = re.compile(
    r"^(?:.*['’]s |(?:(?:King|Queen|Prince|Princess|Emperor|Pope|President|General|Sir|Lord|Lady"
    r"|Saint|Dr|Mr|Mrs|Ms)\.? )+)"
)
_DIVISION = re.compile(r"^(?:city|state|province|district) (?:of )?| (?:state|province)\b.*", re.I)


def without_article(name: str) -> str:
    return _ARTICLE.sub("", name)


def inflections(name: str, coarse: str | None) -> list[tuple[str, Form]]:
    """Forms that are worth a look even if some item has the name as it stands."""
    singulars = [] if coarse in ("PERSON", "GPE") else _singulars(name)
    found: list[tuple[str, Form]] = [(singular, "singular") for singular in singulars]
    if coarse == "NORP":
        found += [(place, "place") for word in (name, *singulars) for place in places(word)]
    return found


def rewordings(name: str, coarse: str | None) -> list[tuple[str, Form]]:
    """Shorter and longer forms, for a name that is no item's label."""
    words = name.split()
    shorter = [_QUALIFIER.sub("", name), _OWNER_OR_TITLE.sub("", name)]
    if coarse == "PERSON" and 2 < len(words) <= _MOST_WORDS:
        shorter += [f"{words[0]} {words[-1]}", " ".join(words[-2:]), " ".join(words[1:])]
    if coarse in ("GPE", "LOC"):
        shorter.append(_DIVISION.sub("", name))
    patterns = _LEFT_UNSAID.get(coarse or "", ()) if len(words) <= 2 else ()
    found: list[tuple[str, Form]] = [(pattern.format(name), "partial") for pattern in patterns]
    found += [(form, "shortened") for form in dict.fromkeys(shorter) if form and form != name]
    return found


def _singulars(name: str) -> list[str]:
    if not name.endswith("s") or name.endswith("ss") or len(name) < 4:
        return []
    if name.endswith("ies"):
        return [name[:-3] + "y", name[:-1]]
    return [name[:-1], name[:-2]] if name.endswith(("ses", "xes", "hes", "oes")) else [name[:-1]]


def places(demonym: str) -> list[str]:
    if place := _IRREGULAR_DEMONYMS.get(demonym.title()):
        return [place]
    return [
        demonym.removesuffix(ending) + replacement
        for ending, replacements in _DEMONYM_ENDINGS.items()
        if demonym.endswith(ending) and len(demonym) > len(ending) + 1
        for replacement in replacements
    ]
