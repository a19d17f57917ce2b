"""A set of types, read from YAML: their paths, meanings, Wikidata classes and hierarchy."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from fgner.document import COARSE_TYPES
from fgner.errors import FgnerError
from fgner.files import read_text

FIGER = Path(__file__).parent / "taxonomies" / "figer.yaml"
_TYPE_NAME = re.compile(r"/?[^/,]+(/[^/,]+)*")


@dataclass(frozen=True, slots=True)
class TypeSpec:
    description: str = ""
    wikidata: tuple[str, ...] = ()
    """Classes or occupations. Their subclasses count too."""
    refines: tuple[str, ...] = ()
    """The OntoNotes types that it can refine; if empty, those of the type above it."""
    group: str | None = None
    """A root that it is filed under, but that is never emitted with it."""


@dataclass(frozen=True)
class Taxonomy:
    name: str
    types: dict[str, TypeSpec]

    @cached_property
    def index(self) -> dict[str, int]:
        """Each type's place in a belief."""
        return {path: number for number, path in enumerate(self.types)}

    def parent(self, path: str) -> str | None:
        """The nearest type that the path shows above this one."""
        while path := path.rpartition("/")[0]:
            if path in self.types:
                return path
        return None

    def with_parents(self, path: str) -> list[str]:
        """What is emitted for a type, root first."""
        parent = self.parent(path)
        return [*self.with_parents(parent), path] if parent else [path]

    def filed_under(self, path: str) -> str | None:
        """The type above this one: its group, or else its parent."""
        spec = self.types.get(path)
        return (spec and spec.group) or self.parent(path)

    def lineage(self, path: str) -> list[str]:
        """The type and all that it is filed under, root first."""
        above = self.filed_under(path)
        return [*self.lineage(above), path] if above else [path]

    def root_of(self, path: str) -> str:
        return self.lineage(path)[0]

    def subtypes(self, path: str) -> list[str]:
        """All that is filed under a type, at any depth."""
        return self._subtypes[path]

    @cached_property
    def _subtypes(self) -> dict[str, list[str]]:
        below: dict[str, list[str]] = {path: [] for path in self.types}
        for path in self.types:
            for above in self.lineage(path)[:-1]:
                below[above].append(path)
        return below

    def refines(self, path: str) -> tuple[str, ...]:
        above = self.filed_under(path)
        return self.types[path].refines or (self.refines(above) if above else ())

    def refined_from(self, coarse: str | None) -> list[str]:
        """The types that can refine an OntoNotes type, in file order."""
        return [path for path in self.types if coarse in self.refines(path)]


def plain_name(path: str) -> str:
    """A type's own name as plain words: `/a/body_of_water` gives `body of water`."""
    return path.rpartition("/")[2].replace("_", " ").replace("-", " ")


def load_taxonomy(path: Path | str | None = None) -> Taxonomy:
    """Read a taxonomy file, or with None the shipped FIGER types."""
    return _shipped() if path is None else _read(Path(path))


@cache
def _shipped() -> Taxonomy:
    return _read(FIGER)


def _read(path: Path) -> Taxonomy:
    # The file is composed, not loaded: nodes know their line, and `no` or `1984` stay text.
    from ruamel.yaml import YAML
    from ruamel.yaml.error import MarkedYAMLError
    from ruamel.yaml.reader import ReaderError

    text = read_text(path)
    try:
        return _parse(YAML(typ="safe").compose(text), path.stem)
    except _Fault as fault:
        line, cause = fault.args
    except MarkedYAMLError as error:
        line = (error.problem_mark or error.context_mark).line + 1
        cause = f"not valid YAML: {error.problem}; indent with spaces, and quote text with a colon"
    except ReaderError as error:
        line, cause = text.count("\n", 0, error.position) + 1, "a control character; remove it"
    except RecursionError:
        line, cause = 1, "nested too deeply to be a taxonomy"
    raise FgnerError(f"{path}, line {line}: {cause}")


class _Fault(Exception):
    def __init__(self, node: Any, cause: str) -> None:
        super().__init__(node.start_mark.line + 1 if node else 1, cause)


def _parse(top: Any, default_name: str) -> Taxonomy:
    sections = _fields(top, ("name", "types")) if top else {}
    entries = _entries(sections["types"]) if "types" in sections else []
    if not entries:
        raise _Fault(top, "no types; list them under `types:`, as in `/band: {}`")
    types: dict[str, TypeSpec] = {}
    for key, value in entries:
        path = _text(key)
        if not _TYPE_NAME.fullmatch(path):
            raise _Fault(key, f"{path!r} is no type name; write it as /a or /a/b, without commas")
        if path in types:
            raise _Fault(key, f"{path} is listed twice; keep one")
        types[path] = _spec(value)
    taxonomy = Taxonomy(_text(sections.get("name")) or default_name, types)
    for (key, _), (path, spec) in zip(entries, types.items(), strict=True):
        if spec.group and (spec.group not in types or taxonomy.filed_under(spec.group)):
            raise _Fault(key, f"the group {spec.group} is no root; name a top-level type")
        if spec.group and taxonomy.parent(path):
            raise _Fault(key, f"{path} has a parent in its path; remove its group")
    return taxonomy


def _spec(node: Any) -> TypeSpec:
    if node is None or node.id == "scalar":
        return TypeSpec(_text(node))
    fields = _fields(node, ("description", "wikidata", "refines", "group"))
    return TypeSpec(
        _text(fields.get("description")),
        _codes(fields.get("wikidata"), r"Q[1-9][0-9]*", "a Wikidata id such as Q482994"),
        _codes(fields.get("refines"), "|".join(COARSE_TYPES), f"one of {', '.join(COARSE_TYPES)}"),
        _text(fields.get("group")) or None,
    )


def _entries(node: Any) -> list[tuple[Any, Any]]:
    """A map's pairs. A list may stand for a map: its items are bare keys, or pairs."""
    if node.id == "mapping":
        return list(node.value)
    if node.id == "scalar":
        return []
    pairs = (item.value if item.id == "mapping" else [(item, None)] for item in node.value)
    return [pair for some in pairs for pair in some]


def _fields(node: Any, known: tuple[str, ...]) -> dict[str, Any]:
    keys = ", ".join(known)
    if node.id != "mapping":
        raise _Fault(node, f"expected a map with the keys {keys}")
    fields = {}
    for key, value in node.value:
        name = _text(key).lower()
        if name not in known:
            hint = "; within braces, quote text that has a comma" if node.flow_style else ""
            raise _Fault(key, f"unknown key {_text(key)!r}; the keys are {keys}{hint}")
        if name in fields:
            raise _Fault(key, f"{name} is given twice; keep one")
        fields[name] = value
    return fields


def _is_null(node: Any) -> bool:
    return node is None or str(node.tag).endswith(":null")


def _text(node: Any) -> str:
    if _is_null(node):
        return ""
    if node.id != "scalar":
        raise _Fault(node, "expected text here, not a list or a map")
    return " ".join(node.value.split())


def _codes(node: Any, pattern: str, expected: str) -> tuple[str, ...]:
    items = [] if _is_null(node) else node.value if node.id == "sequence" else [node]
    for item in items:
        if not re.fullmatch(pattern, _text(item).upper()):
            raise _Fault(item, f"{_text(item)!r} should be {expected}; put several in [ ]")
    return tuple(_text(item).upper() for item in items)
