"""`model.json`: what a model folder holds, and how its stages are set."""

import json
import shutil
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from fgner.errors import FgnerError
from fgner.files import atomic, read_text

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent / "models"
Options = dict[str, Any]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class TaggerSpec(_Strict):
    classes: list[str]
    """OntoNotes' types in capitals; in lower case, the kinds of mention that it never marks."""
    keep_extra: bool = True
    word_by_word: bool = False
    """Whether the network reads each vector alone, and so can take many sentences at once."""


class TyperSpec(_Strict):
    types: list[str]
    """What the network's outputs stand for, in order. One more output stands for no type."""
    by_name: dict[str, float]
    """The weights with which it types under any other taxonomy."""


class Manifest(_Strict):
    format_version: int = FORMAT_VERSION
    name: str
    encoder: Options
    """`name`, the encoder's own options, and `files`: its files, by role, within the folder."""
    tagger: TaggerSpec
    context_typer: TyperSpec | None = None
    stages: dict[str, Options] = {}
    """The linkers and typers that follow, in order, each with its options."""

    def save(self, folder: Path) -> None:
        (folder / "model.json").write_text(self.model_dump_json(indent=1) + "\n", encoding="utf-8")


def model_folder(model: str | PathLike[str]) -> Path:
    """A shipped model's folder, or the folder that is named."""
    return SHIPPED / str(model) if model in ("fast", "accurate") else Path(model)


def read_manifest(folder: Path) -> Manifest:
    path = folder / "model.json"
    if not path.is_file():
        raise FgnerError(f"{folder}: no model.json here; give fast, accurate or a model folder")
    try:
        fields = json.loads(read_text(path))
        version = fields.get("format_version") if isinstance(fields, dict) else None
        if version != FORMAT_VERSION:
            raise FgnerError(
                f"{path}: format version {version}, but this fgner reads {FORMAT_VERSION};"
                " upgrade fgner"
            )
        return Manifest.model_validate(fields)
    except json.JSONDecodeError as error:
        raise FgnerError(f"{path}, line {error.lineno}: {error.msg}") from None
    except ValidationError as error:
        first = error.errors()[0]
        raise FgnerError(f"{path}: {'.'.join(map(str, first['loc']))}: {first['msg']}") from None


def derive(
    source: Path, target: Path, changes: Options, files: Mapping[str, Path] | None = None
) -> None:
    """Copy a model folder, with `files` added by name and `changes` merged into its manifest.

    Maps merge key by key, and a null removes a key: `{"stages": {"structure": None}}`.
    """
    manifest = Manifest.model_validate(_merged(read_manifest(source).model_dump(), changes))
    with atomic(target) as draft:
        shutil.copytree(source, draft)
        for name, path in (files or {}).items():
            (shutil.copytree if path.is_dir() else shutil.copyfile)(path, draft / name)
        manifest.save(draft)


def _merged(base: Options, changes: Options) -> Options:
    result = dict(base)
    for key, change in changes.items():
        if change is None:
            result.pop(key, None)
        elif isinstance(change, dict):
            result[key] = _merged(result.get(key) or {}, change)
        else:
            result[key] = change
    return result
