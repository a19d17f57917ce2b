"""Short names that stand for a fuller one earlier in the text."""

from functools import lru_cache

from fgner.document import Entity
from fgner.linking.links import name_of
from fgner.linking.variants import PLACES, without_article

_MOST_WORDS = 12


class Antecedents:
    """The names that one document has used so far."""

    def __init__(self) -> None:
        self._latest: dict[tuple[str, str | None], Entity] = {}

    def add(self, entity: Entity) -> None:
        for short in _short_forms(name_of(entity), entity.coarse):
            self._latest[short, entity.coarse] = entity

    def find(self, entity: Entity) -> Entity | None:
        """The latest mention of the same coarse type that this one is short for."""
        return self._latest.get((_key(name_of(entity)), entity.coarse))


@lru_cache(10_000)
def _key(name: str) -> str:
    return without_article(name).lower().replace(".", "")


@lru_cache(10_000)
def _short_forms(name: str, coarse: str | None) -> frozenset[str]:
    written = without_article(name).split()
    if not 1 < len(written) <= _MOST_WORDS:
        return frozenset()
    initials = "".join(word[0] for word in written if word[0].isupper()).lower()
    forms = {initials} if len(initials) > 1 and coarse != "PERSON" else set()
    words = _key(name).split()
    if coarse == "PERSON":
        words = [word.rstrip(",") for word in words if word not in ("jr", "sr", "ii", "iii", ",")]
        forms.add(" ".join(words[:1] + words[-1:]))
        forms.add(" ".join(words))
    # Kansas is not Kansas City, nor Virginia West Virginia.
    if coarse not in PLACES:
        for cut in range(1, len(words)):
            forms.add(" ".join(words[:cut]))
            if coarse == "PERSON" or "of" not in words:
                forms.add(" ".join(words[cut:]))
    return frozenset(forms - {_key(name)})
