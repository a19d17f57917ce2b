"""Other forms of a mention under which its item may be known."""

import re
from typing import Literal

Form = Literal["singular", "place", "shortened"]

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
# fmt: on
_ARTICLE = re.compile(r"^the ", re.IGNORECASE)
_QUALIFIER = re.compile(r" ?[,(].*| (?:Inc|Corp|Co|Ltd|LLC|Jr|Sr)\.?$")


def without_article(name: str) -> str:
    return _ARTICLE.sub("", name)


def variants(name: str, coarse: str | None) -> list[tuple[str, Form]]:
    name = without_article(name)
    found: list[tuple[str, Form]] = []
    singulars = [] if coarse in ("PERSON", "GPE") else _singulars(name)
    found += [(singular, "singular") for singular in singulars]
    if coarse == "NORP":
        found += [(place, "place") for word in (name, *singulars) for place in _places(word)]
    found.append((_QUALIFIER.sub("", name), "shortened"))
    words = name.split()
    if coarse == "PERSON" and len(words) > 2:
        found += [(f"{words[0]} {words[-1]}", "shortened"), (" ".join(words[1:]), "shortened")]
    return [(variant, form) for variant, form in found if variant and variant != name]


def _singulars(name: str) -> list[str]:
    if not name.endswith("s") or name.endswith("ss") or len(name) < 4:
        return []
    if name.endswith("ies"):
        return [name[:-3] + "y", name[:-1]]
    return [name[:-1], name[:-2]] if name.endswith(("ses", "xes", "hes", "oes")) else [name[:-1]]


def _places(demonym: str) -> list[str]:
    if place := _IRREGULAR_DEMONYMS.get(demonym.title()):
        return [place]
    return [
        demonym.removesuffix(ending) + replacement
        for ending, replacements in _DEMONYM_ENDINGS.items()
        if demonym.endswith(ending) and len(demonym) > len(ending) + 1
        for replacement in replacements
    ]
