"""From a user's few settings to a whole, checked config."""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import reduce
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from ruamel.yaml import YAML

from fgner.errors import FgnerError
from fgner.experiment.config import Config, System
from fgner.experiment.downloads import Download, in_mirror
from fgner.files import read_text
from fgner.training.settings import TaggerSettings

_PRESETS = ("sample", "laptop", "full")
_KEYS = {"": Config, "training": TaggerSettings, "systems": System, "downloads": Download}


def load_config(own: Mapping[str, Any], workflow: Path) -> Config:
    """The user's settings, over the preset's, over those that all presets share."""
    own = {key: value for key, value in own.items() if value is not None}
    preset = own.setdefault("preset", _PRESETS[0])
    if preset not in _PRESETS:
        raise FgnerError(f"config: no preset {preset!r}; choose from {', '.join(_PRESETS)}")
    files = [workflow / "presets" / f"{name}.yaml" for name in ("downloads", "common", preset)]
    layers = [_located(YAML(typ="safe").load(read_text(path)), workflow) for path in files]
    fields = reduce(overlaid, [*layers, own])
    if isinstance(fields["systems"], dict):
        systems = fields["systems"].items()
        fields["systems"] = {name: entry for name, entry in systems if entry not in (None, "null")}
    try:
        config = Config.model_validate(fields)
    except ValidationError as error:
        raise FgnerError(f"config: {explain(error)}") from None
    for key, name in config.stand_ins.items():
        if key not in own and in_mirror(name, config.mirror):
            setattr(config, key, name)
    return config


def overlaid(base: Mapping[str, Any], top: Mapping[str, Any]) -> dict[str, Any]:
    """Maps merge key by key, but an encoder that is named anew keeps no option of the old one."""
    result = dict(base)
    for key, value in top.items():
        old = result.get(key)
        is_merged = isinstance(old, dict) and isinstance(value, dict)
        result[key] = value
        if is_merged and not (key == "encoder" and "name" in value):
            result[key] = overlaid(base[key], value)
    return result


def explain(error: ValidationError, within: tuple[str, ...] = ()) -> str:
    faults = error.errors()
    # A misspelt key also causes other faults, such as a missing one.
    fault = next((f for f in faults if f["type"] == "extra_forbidden"), faults[0])
    *above, key = place = [*within, *(str(part) for part in fault["loc"] if part != "[key]")]
    if fault["type"] != "extra_forbidden":
        cause = fault["msg"].removeprefix("Value error, ")
        return f"{'.'.join(place)} is {fault['input']!r:.60}: {cause}"
    section = "training" if above[-1:] == ["training"] else "".join(above[:1])
    known = list(_KEYS[section].model_fields)  # type: ignore[attr-defined]
    close = get_close_matches(key.lower(), known, n=1)
    remedy = f"did you mean `{close[0]}`?" if close else f"the keys are {', '.join(known)}"
    return f"unknown key `{'.'.join(place)}`; {remedy}"


def _located(layer: dict[str, Any], workflow: Path) -> dict[str, Any]:
    """A preset's `./` is the workflow's folder, wherever the run takes place."""
    return {
        key: str(workflow / value) if isinstance(value, str) and value.startswith("./") else value
        for key, value in layer.items()
    }
