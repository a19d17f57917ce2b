"""An entry of the knowledge base, as every source yields it."""

import re
from collections.abc import Iterable
from hashlib import blake2b
from typing import Literal, NamedTuple

QID = re.compile(r"Q[1-9][0-9]{0,17}")

LANGUAGES = ("en", "mul")
"""`mul` holds the names that are the same in many languages; many items have no other."""

WIKIMEDIA_PAGE_CLASSES = frozenset(
    {
        "Q4167410",  # disambiguation page
        "Q22808320",  # human name disambiguation page
        "Q15623926",  # set index article
        "Q4167836",  # category
        "Q15647814",  # administration category
        "Q23894233",  # templates category
        "Q11266439",  # template
        "Q11753321",  # navigational template
        "Q19887878",  # infobox template
        "Q13406463",  # list article
        "Q17099416",  # list of songs
        "Q19692233",  # list of persons
        "Q33532284",  # list of lists
        "Q15184295",  # module
        "Q14204246",  # project page
        "Q4663903",  # portal
        "Q17362920",  # duplicated page
        "Q21286738",  # permanent duplicate item
        "Q21528878",  # redirect page
        "Q17442446",  # internal item
    }
)


class Item(NamedTuple):
    id: str
    label: str | None = None
    aliases: tuple[str, ...] = ()
    description: str | None = None
    instance_of: tuple[str, ...] = ()
    occupation: tuple[str, ...] = ()
    subclass_of: tuple[str, ...] = ()
    sitelinks: int | None = None
    enwiki: str | None = None

    @property
    def classes(self) -> tuple[str, ...]:
        return self.instance_of + self.occupation + self.subclass_of

    @property
    def is_wikimedia_page(self) -> bool:
        """And nothing else: real things pick up a page's class through merges."""
        return bool(self.instance_of) and WIKIMEDIA_PAGE_CLASSES.issuperset(self.instance_of)


class Match(NamedTuple):
    item: Item
    name: str
    """The item's own spelling."""
    kind: Literal["label", "alias", "partial"]


def id_number(id: str) -> int:
    """A Q-id's number. Any other id gets a negative one, so a user's own entities sort first."""
    if QID.fullmatch(id):
        return int(id[1:])
    return -1 - (int.from_bytes(blake2b(id.encode(), digest_size=8).digest()) >> 2)


def make_item(
    id: str,
    labels: Iterable[str | None],
    aliases: Iterable[str],
    description: str | None,
    instance_of: Iterable[str],
    occupation: Iterable[str],
    subclass_of: Iterable[str],
    sitelinks: int | None,
    enwiki: str | None,
) -> Item:
    """The first label is the label, and any other an alias.

    Lists are sorted: RDF keeps no order, and every source must give the same item.
    """
    label, *other_labels = [label for label in labels if label] or [""]
    return Item(
        id,
        label or None,
        tuple(sorted({*other_labels, *aliases} - {label, ""})),
        description or None,
        _sorted_ids(instance_of),
        _sorted_ids(occupation),
        _sorted_ids(subclass_of),
        sitelinks,
        enwiki or None,
    )


def _sorted_ids(ids: Iterable[str]) -> tuple[str, ...]:
    unique = set(ids)
    return tuple(sorted(unique, key=id_number) if len(unique) > 1 else unique)
