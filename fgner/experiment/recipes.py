"""What each system is made of, and which systems a run builds."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import ValidationError

from fgner.errors import FgnerError
from fgner.experiment.config import Config, System
from fgner.experiment.presets import explain, overlaid
from fgner.manifest import SHIPPED, Options
from fgner.training.settings import TaggerSettings

MAIN_TAGGER = "main"
_SWEPT = "paper"


@dataclass(frozen=True)
class Tagger:
    name: str
    encoder: Options
    training: TaggerSettings


@dataclass(frozen=True)
class Recipe:
    """A tagger or a finished model, and the changes that turn it into a system."""

    tagger: Tagger | None = None
    model: Path | None = None
    changes: Options = field(default_factory=dict)
    kb: bool = True

    @property
    def similarity(self) -> Options | None:
        """The options of the stage that needs word vectors, if it has that stage."""
        options: Options | None = (self.changes.get("stages") or {}).get("similarity")
        return options


def only_threshold(threshold: float) -> Options:
    return {"stages": {"similarity": {"threshold": threshold}}}


def all_systems(config: Config) -> dict[str, System]:
    """The config's systems and those of the threshold sweep."""
    systems = dict(config.systems)
    for threshold in config.sweep if _SWEPT in systems else ():
        if threshold != config.threshold:
            systems[f"threshold_{threshold:g}"] = System(
                base=_SWEPT,
                description=f"threshold {threshold:g}",
                changes=only_threshold(threshold),
            )
    return systems


def lineage(name: str, systems: dict[str, System]) -> list[str]:
    """The system, then those that it builds on."""
    names = [name]
    while above := systems[names[-1]].base or systems[names[-1]].classifier:
        if above in names or above not in systems:
            raise FgnerError(
                f"config: the system {names[-1]} builds on {above}, which is itself or no system;"
                " to leave systems out, use `skip`"
            )
        names.append(above)
    return names


def chosen(config: Config, systems: dict[str, System]) -> list[str]:
    """The systems that `all` builds, in the config's order."""
    for key, names in (("also", config.also), ("skip", config.skip)):
        for name in set(names) - set(systems):
            raise FgnerError(f"config: {key} names {name}; the systems are {', '.join(systems)}")
    asked = {above for name in config.also for above in lineage(name, systems)}
    if config.spacy_python:
        asked |= {name for name, system in systems.items() if system.spacy}
    wanted = {name for name in systems if name in asked or not systems[name].optional}
    wanted -= set(config.skip)
    return [name for name in systems if wanted.issuperset(lineage(name, systems))]


def recipe_of(name: str, systems: dict[str, System], config: Config) -> Recipe:
    recipe = Recipe(Tagger(MAIN_TAGGER, config.encoder, config.training))
    for step in reversed(lineage(name, systems)):
        recipe = _changed(recipe, step, systems[step])
    if recipe.similarity is not None:
        defaults = {"similarity": {"threshold": config.threshold} | recipe.similarity}
        recipe = replace(recipe, changes=overlaid(recipe.changes, {"stages": defaults}))
    return recipe


def first_of_each(names: Iterable[str], recipes: dict[str, Recipe]) -> list[str]:
    """One system for each tagger or finished model: the others find the same mentions."""
    firsts: dict[object, str] = {}
    for name in filter(recipes.__contains__, names):
        tagger = recipes[name].tagger
        firsts.setdefault(tagger.name if tagger else recipes[name].model, name)
    return list(firsts.values())


def _changed(recipe: Recipe, name: str, system: System) -> Recipe:
    if not system.is_ours:
        raise FgnerError(f"config: {name} is not a model, so no ablation can have it as `base`")
    if system.model:
        is_shipped = system.model in ("fast", "accurate")
        recipe = Recipe(model=SHIPPED / system.model if is_shipped else Path(system.model))
    if system.encoder or system.training:
        if recipe.tagger is None:
            raise FgnerError(f"config: {name} starts from a finished model, so it cannot train")
        try:
            training = TaggerSettings(**recipe.tagger.training.model_dump() | system.training)
        except ValidationError as error:
            raise FgnerError(f"config: {explain(error, ('systems', name, 'training'))}") from None
        tagger = Tagger(name, system.encoder or recipe.tagger.encoder, training)
        recipe = replace(recipe, tagger=tagger)
    kb = recipe.kb if system.kb is None else system.kb
    return replace(recipe, changes=overlaid(recipe.changes, system.changes), kb=kb)
