"""One line of a source as an item: an entity of Wikidata's JSON dump, or a JSON Lines item."""

from typing import Annotated, Any

import orjson
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from fgner.errors import FgnerError
from fgner.kb.item import LANGUAGES, QID, Item, make_item

_DUMP_KEYS = frozenset({"labels", "claims", "lemmas"})
_Id = Annotated[str, Field(pattern=r"^\S(.*\S)?$")]
_ID_LIST = 'a list of ids, such as ["Q5"]'


class _JsonLinesItem(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: _Id = Field(description='a string with no space around it, such as "Q42" or "staff:17"')
    label: str | None = Field(None, description="a string")
    aliases: list[str] | None = Field(None, description="a list of strings")
    description: str | None = Field(None, description="a string")
    instance_of: list[_Id] | None = Field(None, description=_ID_LIST)
    occupation: list[_Id] | None = Field(None, description=_ID_LIST)
    subclass_of: list[_Id] | None = Field(None, description=_ID_LIST)
    sitelinks: int | None = Field(None, description="a whole number", ge=0, lt=2**31)
    enwiki: str | None = Field(None, description="a string")


def parse_line(line: str) -> tuple[Item | None, bool]:
    """The line's item, if it has one, and whether it is in the dump's format."""
    line = line.strip().removesuffix(",")
    if line in ("", "[", "]"):
        return None, False
    try:
        record = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        ends_early = "end of data" in error.msg
        cause = "cut short, or spread over lines" if ends_early else f"column {error.colno}"
        raise FgnerError(f"not valid JSON ({cause}); each line must hold one whole item") from None
    if not isinstance(record, dict):
        raise FgnerError("not a JSON object; each line must hold one item")
    if _DUMP_KEYS.isdisjoint(record):
        return _from_json_lines(record), False
    try:
        return _from_dump(record), True
    except (AttributeError, KeyError, TypeError):
        raise FgnerError(
            "has `labels` or `claims`, but not as Wikidata's JSON dump writes them; "
            "use the dump as it is published, or items with `label` and `instance_of`"
        ) from None


def _from_json_lines(record: dict[str, Any]) -> Item:
    try:
        given = _JsonLinesItem.model_validate(record)
    except ValidationError as error:
        raise FgnerError(_explain(error)) from None
    return make_item(
        given.id,
        [given.label],
        given.aliases or (),
        given.description,
        given.instance_of or (),
        given.occupation or (),
        given.subclass_of or (),
        given.sitelinks,
        given.enwiki,
    )


def _explain(error: ValidationError) -> str:
    fields = _JsonLinesItem.model_fields
    keys = [str(fault["loc"][0]) for fault in error.errors()]
    for key in keys:
        if key not in fields:
            return f"unknown key {key!r}; the keys are {', '.join(fields)}"
    return f"`{keys[0]}` must be {fields[keys[0]].description}"


def _from_dump(entity: dict[str, Any]) -> Item | None:
    if not QID.fullmatch(entity["id"]):
        return None
    # The dump writes an empty map as [].
    labels, aliases, descriptions, claims, sitelinks = (
        entity.get(key) or {}
        for key in ("labels", "aliases", "descriptions", "claims", "sitelinks")
    )
    return make_item(
        entity["id"],
        [labels[language]["value"] for language in LANGUAGES if language in labels],
        [alias["value"] for language in LANGUAGES for alias in aliases.get(language, ())],
        descriptions.get("en", {}).get("value"),
        _best_values(claims.get("P31", [])),
        _best_values(claims.get("P106", [])),
        _best_values(claims.get("P279", [])),
        len(sitelinks),
        sitelinks.get("enwiki", {}).get("title"),
    )


def _best_values(statements: list[dict[str, Any]]) -> list[str]:
    """As `wdt:` gives them: the preferred statements if there are any, else the normal ones."""
    ranks = [statement.get("rank", "normal") for statement in statements]
    best = "preferred" if "preferred" in ranks else "normal"
    values = [
        statement["mainsnak"]["datavalue"]["value"]
        for statement, rank in zip(statements, ranks, strict=True)
        if rank == best and "datavalue" in statement["mainsnak"]
    ]
    # Older dumps give the number alone.
    return [value.get("id") or f"Q{value['numeric-id']}" for value in values]
