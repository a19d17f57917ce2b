"""What every linker shares: which mentions can be linked, and how a link is explained."""

from collections.abc import Iterable
from itertools import islice

from fgner.document import Document, Entity
from fgner.errors import FgnerError
from fgner.kb import Match
from fgner.kb.item import id_number

_NUMERIC = frozenset(("DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL", "CARDINAL"))
_CANDIDATES_SHOWN = 5


def linkable(document: Document) -> list[Entity]:
    return [entity for entity in document.entities if entity.coarse not in _NUMERIC]


def name_of(entity: Entity) -> str:
    """The mention on one line, as a name may be wrapped."""
    return " ".join(entity.text.split())


def by_lowest_qid(match: Match) -> tuple[int, int]:
    """A sort key: labels before aliases before partial names, then the Q-id as a number."""
    return ("label", "alias", "partial").index(match.kind), id_number(match.item.id)


def record_link(
    entity: Entity, chosen: Match | None, ranked: Iterable[tuple[Match, float | None]]
) -> None:
    entity.kb_id = chosen.item.id if chosen else None
    entity.reason["matched_name"] = chosen.name if chosen else None
    entity.reason["candidates"] = [
        {"id": match.item.id, "label": match.item.label, "name": match.name, "score": score}
        for match, score in islice(ranked, _CANDIDATES_SHOWN)
    ]


def check_choice(option: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise FgnerError(f"the option {option} is {value!r}; choose from {', '.join(choices)}")
